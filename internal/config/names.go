package config

// Names lists every variable that is a setting.
func Names() []string {
	var names []string
	for _, s := range new(draft).settings() {
		names = append(names, s.name)
	}
	return names
}
