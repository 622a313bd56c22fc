package record

// NameBySlug notes that a page was named by a slug that no template turned into an address.
func (f Figures) NameBySlug() { f[namedBySlug] = 1 }
