// Package themes tests the drop-in routes and the recipes in Chromium, with themes, clients and site
// generators as their makers publish them.
//
// NexT, Keep, Hugo and the small clients always run. For all the others too:
//
//	go test ./e2e/themes -all-themes
package themes

import (
	"flag"
	"testing"

	"github.com/tally/tally/internal/testenv/chromium"
)

var allThemes = flag.Bool("all-themes", false, "also test the themes and generators that are slow to install or build")

func TestMain(m *testing.M) { chromium.Main(m) }

func needsAllThemes(t *testing.T) {
	t.Helper()
	if !*allThemes {
		t.Skip("runs with -all-themes")
	}
}
