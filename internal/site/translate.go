package site

import "strings"

// Google Translate spells a host as one label, with a dash for each dot and two for each dash.
var fromLabel = strings.NewReplacer("--", "-", "-", ".")

// untranslated returns the host whose pages Google Translate shows at a host
// such as my--blog-example.translate.goog. It returns any other host as it is.
func untranslated(host string) string {
	label, isTranslated := strings.CutSuffix(host, ".translate.goog")
	if !isTranslated || strings.Contains(label, ".") {
		return host
	}
	// Dashes in third and fourth place are reserved, so Google shifts them with "1-".
	if len(label) > 6 && label[:2] == "1-" && label[4:6] == "--" {
		label = label[2:]
	}
	if international, ok := strings.CutPrefix(label, "0-"); ok {
		return "xn--" + fromLabel.Replace(international)
	}
	return fromLabel.Replace(label)
}
