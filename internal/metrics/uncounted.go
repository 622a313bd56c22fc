package metrics

import (
	"fmt"
	"io"
	"strings"

	"github.com/VictoriaMetrics/metrics"

	"github.com/tally/tally/store"
)

// labelText keeps a reader's text inside its label. A path has no line break.
var labelText = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// ShowUncounted adds what this instance has not counted today on some sites. The store bounds the pages in that.
func (m *Metrics) ShowUncounted(st *store.Store, sites []string) {
	m.set.RegisterMetricsWriter(func(w io.Writer) { writeUncounted(w, st, sites) })
}

func writeUncounted(w io.Writer, st *store.Store, sites []string) {
	gauges := metrics.NewSet()
	for _, site := range sites {
		today := st.Site(site).UncountedHere()
		for reason, writes := range today.Reasons {
			gauges.NewGauge(fmt.Sprintf(`tally_uncounted_today{reason=%q,site=%q}`, reason, site), nil).Set(float64(writes))
		}
		for _, page := range today.Pages {
			name := fmt.Sprintf(`tally_past_allowance_today{path="%s",site=%q}`, labelText.Replace(page.Path), site)
			gauges.NewGauge(name, nil).Set(float64(page.Score))
		}
	}
	gauges.WritePrometheus(w)
}
