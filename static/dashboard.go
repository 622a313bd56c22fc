package static

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
)

// Dashboard is the owner's page at /admin, with its one script and one style sheet inline.
//
//go:embed dist/dashboard.html
var Dashboard []byte

// DashboardPolicy returns the Content-Security-Policy to send with Dashboard.
// It names the script by its hash, because 'self' would also allow the JSONP that Tally serves.
func DashboardPolicy() string {
	return "default-src 'none'; script-src " + inlineHash("script") + "; style-src " + inlineHash("style") +
		"; connect-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
}

func inlineHash(tag string) string {
	_, rest, _ := bytes.Cut(Dashboard, []byte("<"+tag+">"))
	content, _, _ := bytes.Cut(rest, []byte("</"+tag+">"))
	sum := sha256.Sum256(content)
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
