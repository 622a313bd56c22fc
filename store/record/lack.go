package record

import (
	"slices"
	"strings"
)

// Overlap says whether a copy of a site has some of the counts that Redis holds.
type Overlap bool

// Lack is how much of a copy's count is missing from the one held.
func (o Overlap) Lack(copied, held int64) int64 {
	if !bool(o) || held == 0 {
		return copied
	}
	return max(0, copied-held)
}

// PageLack is Lack for each of a page's figures. One that the owner has set since the copy was made lacks nothing.
func (o Overlap) PageLack(copied, held Figures) Figures {
	stands, lack := held.SetSince(copied), Figures{}
	for name, value := range copied {
		if figure, _, _ := strings.Cut(name, ":"); isNote(name) {
			lack[name] = value
		} else if !slices.Contains(stands, figure) {
			lack[name] = max(0, o.Lack(value, held[name]))
		}
	}
	return lack.WithoutSketch()
}

// SiteLack is PageLack for a site's own figures, once its pages have got back so many views.
// Where the owner has set one, the later value holds.
func (o Overlap) SiteLack(copied, held Figures, viewsOfPages int64) Figures {
	lack := o.PageLack(copied, held).Only(IsSitesOwn)
	lack[Views] = o.Lack(copied[extraViews], held[extraViews])
	for _, figure := range copied.SetSince(held) {
		if name := strings.Replace(figure, Views, extraViews, 1); o {
			lack[figure] = copied[name] - held[name]
		}
	}
	if slices.Contains(held.SetSince(copied), Views) {
		lack[Views] = -viewsOfPages
	}
	return lack.WithoutSketch().OnNoPage()
}
