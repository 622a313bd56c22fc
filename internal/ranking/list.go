package ranking

import "sync"

// Entry is one line of a list.
type Entry struct {
	Path       string
	Score      float64
	Slug       string // if the page has one
	Title, URL string // if the site gave them
}

// List is a stretch of a ranking. Many readers share one, so it must not be changed.
type List struct {
	Entries []Entry

	encoding sync.Once
	encoded  []byte
}

// Encoded calls encode for the list's first reader, and gives the others the same bytes.
func (l *List) Encoded(encode func([]Entry) []byte) []byte {
	l.encoding.Do(func() { l.encoded = encode(l.Entries) })
	return l.encoded
}

// size is about how many bytes the list takes, once encoded.
func (l *List) size() (bytes int) {
	const overhead = 200
	for _, entry := range l.Entries {
		bytes += overhead + 2*(len(entry.Path)+len(entry.Slug)+len(entry.Title)+len(entry.URL))
	}
	return overhead + bytes
}
