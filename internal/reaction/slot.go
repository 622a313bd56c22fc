package reaction

// Slot gives the kind that Waline calls reaction0, reaction1 and so on: the
// kinds in the order of the settings.
func (k Kinds) Slot(n int) (Kind, bool) {
	if n < 0 || n >= len(k) {
		return Kind{}, false
	}
	return k[n], true
}
