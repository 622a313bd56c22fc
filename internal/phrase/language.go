package phrase

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"strings"
	"sync"
)

// Language is a tag, as in Accept-Language.
type Language string

// The languages.
const (
	English Language = "en"
	Chinese Language = "zh" // Simplified
)

//go:embed zh.json
var chineseFile []byte

// chinese has a translation for each English format. It is read when it is first needed.
var chinese = sync.OnceValue(func() (catalog map[string]string) {
	_ = json.Unmarshal(chineseFile, &catalog) // a test reads the same file
	return catalog
})

// translate returns the format for fmt.Sprintf, which has no %w.
func (l Language) translate(english string) string {
	format := english
	if l == Chinese {
		format = cmp.Or(chinese()[english], english)
	}
	return strings.ReplaceAll(format, "%w", "%v")
}
