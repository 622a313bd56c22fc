package static

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestDashboardPolicyAllowsCodeOnlyByHash(t *testing.T) {
	const hash = `'sha256-[A-Za-z0-9+/]{43}='`
	want := regexp.MustCompile(`^default-src 'none'; script-src ` + hash + `; style-src ` + hash +
		`; connect-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'$`)
	if policy := DashboardPolicy(); !want.MatchString(policy) {
		t.Errorf("the policy is %s", policy)
	}
}

func TestDashboardNeverParsesTextAsMarkup(t *testing.T) {
	if sink := regexp.MustCompile(`(inner|outer|insertAdjacent)HTML|document\.write`).Find(Dashboard); sink != nil {
		t.Errorf("the dashboard uses %s", sink)
	}
}

func TestDashboardKeepsTheLicenceOfItsChartLibrary(t *testing.T) {
	if !bytes.Contains(Dashboard, []byte("Leon Sorokin")) || !bytes.Contains(Dashboard, []byte("Permission is hereby granted")) {
		t.Error("uPlot's notice is missing")
	}
}

// Each line of a file in dashboard/words that begins a phrase, or a group of them.
var phraseName = regexp.MustCompile(`(?m)^( {2}| {4})(\w+):`)

// phrases returns the names of a language's phrases, as "name" or "group.name".
func phrases(t *testing.T, language string) (names []string) {
	t.Helper()
	source, err := os.ReadFile("dashboard/words/" + language + ".js")
	if err != nil {
		t.Fatal(err)
	}
	var group string
	for _, match := range phraseName.FindAllStringSubmatch(string(source), -1) {
		if name := match[2]; len(match[1]) == 2 {
			names, group = append(names, name), name
		} else {
			names = append(names, group+"."+name)
		}
	}
	return names
}

func TestDashboardHasEveryPhraseInBothLanguagesAndUsesEach(t *testing.T) {
	english := phrases(t, "en")
	if diff := cmp.Diff(english, phrases(t, "zh")); diff != "" {
		t.Errorf("phrases (-English +Chinese):\n%s", diff)
	}

	var used []string
	use := regexp.MustCompile(`(?:\bsay\.|data-say[\w-]*=")(\w+)`)
	for _, pattern := range []string{"dashboard/index.html", "dashboard/*.js", "dashboard/*/*.js"} {
		files, _ := filepath.Glob(pattern)
		for _, file := range files {
			source, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			for _, match := range use.FindAllStringSubmatch(string(source), -1) {
				used = append(used, match[1])
			}
		}
	}
	slices.Sort(used)
	english = slices.DeleteFunc(english, func(name string) bool { return strings.Contains(name, ".") })
	if diff := cmp.Diff(slices.Sorted(slices.Values(english)), slices.Compact(used)); diff != "" {
		t.Errorf("phrases (-unused +missing):\n%s", diff)
	}
}
