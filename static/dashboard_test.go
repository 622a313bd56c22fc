package static

import (
	"bytes"
	"regexp"
	"testing"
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
