package config

import (
	"regexp"
	"strings"
	"testing"
)

const fuzzSecret = "s3cr3t0fTheOwner"

func FuzzAMistakeInDotenvShowsOnlyItsLineNumber(f *testing.F) {
	for _, seed := range []string{"A=1\r\nB='x", "\xEF\xBB\xBFexport A=\"$b\\\"\" # c", "\xFF\xFEA\x00=\x001\x00", "A= # note", "A: b", "=", "A=#"} {
		f.Add([]byte(seed))
	}
	onlyALine := regexp.MustCompile(`^line \d+: write NAME=value [ a-z,#]+$`)
	f.Fuzz(func(t *testing.T, data []byte) {
		env, err := parseDotenv(data)
		if err != nil && !onlyALine.MatchString(err.Error()) {
			t.Fatalf("the error is %q", err)
		}
		for name, value := range env {
			if name == "" || strings.ContainsAny(name, "\r\n") {
				t.Fatalf("%q=%q is not a variable", name, value)
			}
		}
	})
}

func FuzzAMistakeNamesItsSettingAndNoSecret(f *testing.F) {
	names := Names()
	for i, s := range new(draft).settings() {
		f.Add(uint8(i), s.fallback, "")
	}
	for i := range names {
		f.Add(uint8(i), "redis://default:", "@host:6379")
		f.Add(uint8(i), "https://example.com/{slug}", "/%zz")
		f.Add(uint8(i), "docs=*.example.com;", ",b")
	}
	isSecret := regexp.MustCompile(`^(REDIS|KV|UPSTASH)_|_(KEY|TOKEN|ARCHIVE_URL)$`)
	f.Fuzz(func(t *testing.T, which uint8, before, after string) {
		name, value := names[int(which)%len(names)], before+after
		if isSecret.MatchString(name) {
			value = before + fuzzSecret + after
		}
		cfg, err := Parse(map[string]string{name: value})
		switch {
		case err == nil && (cfg.Sites == nil || cfg.Pages == nil || cfg.Timezone == nil):
			t.Fatalf("%s=%q left the settings incomplete", name, value)
		case err != nil && !strings.Contains(err.Error(), name):
			t.Fatalf("%s=%q: %q does not name the setting", name, value, err)
		case err != nil && isSecret.MatchString(name) && strings.Contains(err.Error(), fuzzSecret):
			t.Fatalf("%s=%q: %q shows the secret", name, value, err)
		}
	})
}
