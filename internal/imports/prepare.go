package imports

import (
	"context"
	"slices"
	"strings"

	"github.com/tally/tally/internal/imports/formats"
	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

// Prepare plans the import of source into a site. It only reads.
// A plan that needs a decision from the owner is no error: it has a Conflict.
func Prepare(ctx context.Context, numbers *store.Numbers, source *formats.Source, request Request) (*Plan, error) {
	pages, err := respelled(ctx, numbers, source.Pages)
	if err != nil {
		return nil, err
	}
	shares, summary, err := sharesOf(source, pages)
	if err != nil {
		return nil, err
	}
	previous, err := request.settleName(ctx, numbers, source, shares)
	if err != nil {
		return nil, err
	}
	recorded, err := numbers.Imports(ctx)
	if err != nil {
		return nil, err
	}
	if err := request.check(recorded); err != nil {
		return nil, err
	}
	overrides, err := numbers.Overrides(ctx)
	if err != nil {
		return nil, err
	}
	if request.TopUp {
		if shares, err = toppedUp(ctx, numbers, overrides, previous, shares); err != nil {
			return nil, err
		}
	}
	plan := &Plan{
		Name:    request.Name,
		Summary: summary,
		numbers: numbers,
		record:  store.Import{Name: request.Name, Format: summary.Format, BySlug: source.BySlug},
		writes:  differences(previous, shares),
		seenID:  request.Plan,
	}

	conflict := Conflict{Hosts: source.HostsUndecided}
	net := netChange{overrides: overrides, pages: map[string]record.Record{}, site: record.Figures{}}
	net.add(shares, 1)
	net.add(previous, -1)
	if len(previous) > 0 && !request.Lower {
		conflict.Lowering = findLowering(net.entries())
	}
	var others []string
	for _, other := range recorded {
		if slices.Contains(request.Replace, other.Name) {
			theirs, err := numbers.Shares(ctx, other.Name)
			if err != nil {
				return nil, err
			}
			net.add(theirs, -1)
			plan.Summary.Replaced = append(plan.Summary.Replaced, other.Name)
		} else if other.Name != request.Name {
			others = append(others, other.Name)
		}
	}
	if err := plan.foresee(ctx, net.entries()); err != nil {
		return nil, err
	}
	if err := plan.checkRoom(ctx, request.MaxPages); err != nil {
		return nil, err
	}

	switch {
	case request.Add || request.TopUp:
	case source.IsTally(): // it may hold what Tally counted itself, which no import can be withdrawn for
		conflict.Counted = plan.Summary.ChangedPages - plan.Summary.NewPages
	default:
		if conflict.Overlaps, err = findOverlaps(ctx, numbers, overrides, others, previous, shares); err != nil {
			return nil, err
		}
	}
	if conflict.exists() {
		plan.Conflict = &conflict
	}
	plan.ID = plan.digest(request.Site)
	return plan, nil
}

func (r Request) check(recorded []store.Import) error {
	if err := CheckName(r.Name); err != nil {
		return err
	}
	if r.TopUp && (r.Add || r.Lower || len(r.Replace) > 0) {
		return refusal.Mistake("an import that tops numbers up cannot also add, replace or lower them; choose one")
	}
	var names []string
	for _, record := range recorded {
		names = append(names, record.Name)
	}
	repeat := slices.Contains(names, r.Name) // the first run may have withdrawn what it replaces
	for _, name := range r.Replace {
		switch {
		case name == r.Name:
			return refusal.Mistake("%q is this import's own name: a repeat replaces its numbers without being asked", name)
		case !repeat && !slices.Contains(names, name):
			return refusal.Mistake("there is no import named %q to replace: the site has [%s]", name, strings.Join(names, ", "))
		}
	}
	return nil
}

// foresee fills in p.Changes: what the stored numbers would be once the deltas are added.
func (p *Plan) foresee(ctx context.Context, deltas []store.Entry) error {
	stored, err := p.numbers.Records(ctx, store.PathsOf(deltas))
	if err != nil {
		return err
	}
	p.Changes = make([]PageChange, 0, len(deltas))
	spared := record.Figures{} // what pages do not lose because they stop at 0, and so neither does the site
	for i, delta := range deltas {
		figures := shown(stored[i])
		before := figures.Record()
		change := delta.Record.Figures()
		if delta.Path == store.SiteEntry {
			delete(spared, "uniques")
			change.Add(spared, 1)
		}
		for name, count := range change {
			spared[name] += max(0, -(figures[name] + count))
			figures[name] = max(0, figures[name]+count)
		}
		after := figures.Record()
		if after == before {
			continue
		}
		p.Changes = append(p.Changes, PageChange{delta.Path, before, after})
		if delta.Path != store.SiteEntry {
			p.Summary.ChangedPages++
			if stored[i] == "" {
				p.Summary.NewPages++
			}
		}
	}
	return nil
}

func (p *Plan) checkRoom(ctx context.Context, maxPages int) error {
	if p.Summary.NewPages == 0 {
		return nil
	}
	held, err := p.numbers.PageCount(ctx)
	if err != nil {
		return err
	}
	if needed := held + p.Summary.NewPages; needed > maxPages {
		return refusal.Mistake("the site would have too many pages: this import would bring it to %d, so raise TALLY_MAX_PAGES from %d", needed, maxPages)
	}
	return nil
}
