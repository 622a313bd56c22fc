package formats

import "strings"

// umamiPageView is the event_type of a page view. Clicks and other custom events are 2.
const umamiPageView = 1

// readEvent reads a row of Umami's raw export.
func (t *table) readEvent(at place, r row, page address) error {
	column := t.named("eventtype")
	if r.cell(column) == "" {
		t.skip(at, skipNoCount)
	}
	if eventType, _ := t.count(at, t.label(column), r.cell(column)); eventType != umamiPageView {
		return nil
	}
	if query := r.cell(t.named("urlquery")); query != "" {
		// The query comes before a fragment, which Umami keeps in the path.
		path, fragment, _ := strings.Cut(page.text, "#")
		page.text = path + "?" + strings.TrimPrefix(query, "?") + "#" + fragment
	}
	return t.add(at, page, Totals{Views: 1})
}
