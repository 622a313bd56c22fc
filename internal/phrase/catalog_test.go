package phrase

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestEverySentenceForTheDashboardIsTranslated(t *testing.T) {
	var catalog map[string]string
	if err := json.Unmarshal(chineseFile, &catalog); err != nil {
		t.Fatal("zh.json:", err)
	}
	formats := readSource(t).formats(t)
	for format, at := range formats {
		if catalog[format] == "" {
			t.Errorf("%s: add to internal/phrase/zh.json:\n%q: \"\",", at, format)
		}
	}
	for english, translation := range catalog {
		if _, used := formats[english]; !used {
			t.Errorf("zh.json has a sentence that the code has not: %q", english)
		}
		count := len(verb.FindAllString(strings.ReplaceAll(english, "%%", ""), -1))
		if want, got := uses(english, count), uses(translation, count); !slices.Equal(got, want) {
			t.Errorf("%q fills in %q, and its English %q", translation, got, want)
		}
	}
}

var (
	verb = regexp.MustCompile(`%[^a-z]*[a-z]`)
	use  = regexp.MustCompile(`<\d %.*?>|%!.`)
)

// uses lists how a format prints each of its arguments, and any complaint of fmt's.
func uses(format string, count int) []string {
	args := make([]any, count)
	for i := range args {
		args[i] = probe(i + 1)
	}
	found := use.FindAllString(fmt.Sprintf(strings.ReplaceAll(format, "%w", "%v"), args...), -1)
	slices.Sort(found)
	return found
}

// probe prints its number and the verb that it was given to.
type probe int

func (p probe) Format(state fmt.State, verb rune) {
	fmt.Fprintf(state, "<%d %s>", int(p), fmt.FormatString(state, verb))
}
