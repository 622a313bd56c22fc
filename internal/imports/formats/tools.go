package formats

// format tells by its header which tool wrote a table.
func (l *layout) format() string {
	switch {
	case l.isGoatCounter():
		return formatGoatCounter
	case l.report, l.named(ga4PathHeaders...) != noColumn:
		return formatGA4
	case l.isTally():
		return formatTally
	case l.isMatomo():
		return formatMatomo
	case l.isVercel():
		return formatVercel
	case l.byEvent, l.has("name", "pageviews", "bounces"):
		return formatUmami
	case l.has("date", "hostname", "page", "visitors", "pageviews"), l.has("name", "visitors", "bouncerate"),
		l.has("name", "visitors", "pageviews") && l.named("visitors") < l.named("pageviews"):
		return formatPlausible
	case l.isUmamiShort(), l.has("name", "pageviews", "visitors"):
		return formatUmami
	}
	return formatTable
}

func (l *layout) isGoatCounter() bool { return l.has(goatPathHeader) }

func (l *layout) isTally() bool { return l.has(tallyHeaders...) }

func (l *layout) isVercel() bool { return l.has("page", "visitors", "total") }

func (l *layout) isUmamiShort() bool { return l.has("x", "y") }

func (l *layout) isMatomo() bool {
	return l.has("label", "nbhits") || l.has("label", "pageviews", "uniquepageviews")
}

// isUmamiEvents tells Umami's raw export from a table in which its events have been added up.
func (l *layout) isUmamiEvents() bool {
	return l.has("urlpath", "eventtype") && l.named(viewsHeaders...) == noColumn && l.named("count", "total", "events") == noColumn
}

// countHeaders finds the columns whose headers mean views and visitors, in this tool's words or in anyone's.
func (l *layout) countHeaders() (views, visitors int) {
	views, visitors = l.named(viewsHeaders...), l.named(visitorsHeaders...)
	switch {
	case l.isVercel() && views == noColumn:
		views = l.named("total")
	case l.isUmamiShort() && visitors == noColumn:
		visitors = l.named("y")
	}
	return views, visitors
}

// topLists are the downloads that hold only so many of the most read pages, and say nothing of the rest.
var topLists = map[string]struct {
	rows   int
	advice string
}{
	formatPlausible: {100, "Use the full export in the site's settings."},
	formatUmami:     {500, "Use the export of the raw events, website_event.csv."},
	formatMatomo:    {100, "Export it again with no limit on the rows."},
	formatVercel:    {250, "Filter the pages, and download them in parts."},
}

// warnOfTopList notes a file that ends just where its tool stops listing pages.
func (t *table) warnOfTopList() {
	isFullExport := t.byEvent || t.Format == formatPlausible && t.has("date")
	if top, ok := topLists[t.Format]; ok && t.Rows == top.rows && !isFullExport {
		t.note(noteTopOnly(top.advice).about(top.rows))
	}
}
