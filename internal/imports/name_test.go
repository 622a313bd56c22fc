package imports

import (
	"strings"
	"testing"

	"github.com/tally/tally/internal/imports/formats"
)

func TestDefaultNamesAreACountersFormatOrAFitFileName(t *testing.T) {
	for _, c := range []struct{ format, file, want string }{
		{"waline", "backup.json", "waline"},
		{"umami", "umami-2025.csv", "umami-2025.csv"},
		{"umami", "", "umami"},
		{"table", "old/views.csv", "views.csv"},
		{"table", "访问量.csv", "访问量.csv"},
		{"table", "--my {blog}: 2024 (1)", "my-blog-2024-1"},
		{"table", "???", "table"},
		{"table", strings.Repeat("é", 100), strings.Repeat("é", 64)},
	} {
		got := defaultName(&formats.Source{Format: c.format}, c.file)
		if err := CheckName(got); got != c.want || err != nil {
			t.Errorf("%q is named %q (%v), want %q", c.file, got, err, c.want)
		}
	}
}

func TestNamesThatWouldUpsetAKeyOrAShellAreRefused(t *testing.T) {
	for _, name := range []string{"", "a:b", "{a}", "a*", "a b", "a\n", "-a", "a,b", "a\xff", strings.Repeat("a", 65)} {
		if CheckName(name) == nil {
			t.Errorf("%q was accepted", name)
		}
	}
}
