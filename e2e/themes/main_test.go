// Package themes tests the drop-in routes in Chromium, with themes and clients as npm publishes them.
//
// NexT and the small clients always run. For every theme:
//
//	go test ./e2e/themes -all-themes
package themes

import (
	"flag"
	"testing"

	"github.com/tally/tally/internal/testenv/chromium"
)

var allThemes = flag.Bool("all-themes", false, "test Butterfly and Fluid as well as NexT")

func TestMain(m *testing.M) { chromium.Main(m) }
