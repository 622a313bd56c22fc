// Package themes tests the drop-in routes and the recipes in Chromium, with themes, clients and site
// generators as their makers publish them.
package themes

import (
	"testing"

	"github.com/tally/tally/internal/testenv/chromium"
)

func TestMain(m *testing.M) { chromium.Main(m) }
