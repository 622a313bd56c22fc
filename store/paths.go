package store

// ofPage is something that belongs to a page.
type ofPage interface{ path() string }

func (e Entry) path() string  { return e.Path }
func (r Ranked) path() string { return r.Path }
func (s Score) path() string  { return s.Path }

// PathsOf returns the path of each Entry, Ranked or Score.
func PathsOf[T ofPage](items []T) []string { return mapped(items, T.path) }
