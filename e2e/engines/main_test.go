// Package engines tests the main paths of the widget and the drop-ins in the engines other than Chromium's.
//
// It uses Firefox without a window, unless told otherwise:
//
//	CI=true xvfb-run go test ./e2e/engines -browser=firefox
//	CI=true xvfb-run go test ./e2e/engines -browser=webkit
package engines

import (
	"flag"
	"testing"

	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/internal/testenv/webdriver"
)

var browserName = flag.String("browser", "headless-firefox", "headless-firefox, or firefox or webkit in a window")

var browsers = map[string]func(testing.TB) *webdriver.Browser{
	"headless-firefox": webdriver.StartHeadlessFirefox,
	"firefox":          webdriver.StartFirefox,
	"webkit":           webdriver.StartWebKit,
}

func TestMain(m *testing.M) { testenv.Main(m) }

// running is the one browser that the tests take turns with, because it is slow to start.
var running *webdriver.Browser

func browser(t *testing.T) *webdriver.Browser {
	t.Helper()
	testenv.OnlyInCI(t)
	if running == nil {
		start, known := browsers[*browserName]
		if !known {
			t.Fatalf("-browser cannot be %q", *browserName)
		}
		running = start(testenv.Lasting(t))
	}
	return running
}
