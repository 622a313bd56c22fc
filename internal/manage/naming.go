package manage

import (
	"regexp"
	"strings"
)

// bareAddress matches an address as a browser shows it, such as example.com/post/.
var bareAddress = regexp.MustCompile(`^(?i)(localhost|([\pL\pN-]+\.)+\pL{2,}|[\d.]{7,15})(:\d+)?/`)

// asAddress reports whether text is a path or an address, and gives it as page.Namer takes it.
func (m Manager) asAddress(text string) (address string, isAddress bool) {
	host, _, _ := strings.Cut(text, "/")
	switch {
	case strings.HasPrefix(text, "/"), strings.HasPrefix(text[len(host):], "//") && strings.HasSuffix(host, ":"):
		return text, true
	case bareAddress.MatchString(text), m.Site.Has(host):
		return "https://" + text, true
	}
	return text, false
}
