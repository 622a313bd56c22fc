package static

import _ "embed"

var (
	//go:embed theme.css
	theme string
	//go:embed status.css
	status string
)

// StatusStyle returns the style sheet of the page at /.
func StatusStyle() string { return theme + status }
