package manage

import (
	"cmp"
	"context"
	"slices"

	"github.com/tally/tally/internal/ranking/titles"
	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/store"
)

const (
	// PruneUpTo is the most views that pruning takes from a page, by default: what one address can give it in a day.
	PruneUpTo = 100
	// PruneSlice is the most pages that Missing takes, which is a few seconds' work.
	PruneSlice = 50
	// witnesses is how many real pages may be gone before the site is taken to be broken.
	witnesses = 3
)

// Suspects returns the pages that the site may not have, least viewed first. It leaves out those that
// have a title, those that the sitemap or the home page names, and those that have no address to ask at.
func (m Manager) Suspects(ctx context.Context, upTo int64) ([]Suspect, error) {
	survey, err := m.survey()
	if err != nil {
		return nil, err
	}
	isNamed, err := survey.Named(ctx)
	if err != nil {
		return nil, m.cannotTell(err)
	}
	titled, err := m.numbers().PathsByTitle(ctx, func(title store.Title) bool { return title.Text != "" })
	if err != nil {
		return nil, err
	}
	pages, err := m.numbers().Pages(ctx, nil)
	if err != nil {
		return nil, err
	}
	pages = slices.DeleteFunc(pages, func(page store.Entry) bool { return !m.hasAddress(page) })
	slices.SortStableFunc(pages, func(a, b store.Entry) int { return cmp.Compare(a.Record.Views(), b.Record.Views()) })

	var known []string
	pages = slices.DeleteFunc(pages, func(page store.Entry) bool {
		isKnown := titled[page.Path] || isNamed(page.Path)
		if isKnown {
			known = append(known, page.Path)
		}
		return isKnown
	})
	if err := m.requireWitness(ctx, survey, known[max(0, len(known)-witnesses):]); err != nil {
		return nil, err
	}
	return m.asSuspects(ctx, pages, upTo)
}

// requireWitness fails if the site serves none of some pages that it is known to have.
// A broken deploy may keep the home page and lose every post.
func (m Manager) requireWitness(ctx context.Context, survey *titles.Survey, known []string) error {
	answers, err := survey.Ask(ctx, known)
	if err != nil {
		return m.cannotTell(err)
	}
	if len(known) > 0 && !slices.Contains(answers, titles.Present) {
		return refusal.Mistake("%s does not even serve %s, so it cannot tell which pages are real: try again once it does",
			m.Site.URL.Host, known[len(known)-1])
	}
	return nil
}

// Missing asks the site about a slice of suspects. It returns those that the site lacks, and how many got no clear answer.
func (m Manager) Missing(ctx context.Context, paths []string) (missing []string, unclear int, err error) {
	survey, err := m.survey()
	if err != nil {
		return nil, 0, err
	}
	if len(paths) > PruneSlice {
		return nil, 0, refusal.Mistake("give at most %d paths at a time", PruneSlice)
	}
	pages, err := m.askable(ctx, paths)
	if err != nil {
		return nil, 0, err
	}
	answers, err := survey.Ask(ctx, store.PathsOf(pages))
	if err != nil {
		return nil, 0, m.cannotTell(err)
	}
	for i, answer := range answers {
		switch answer {
		case titles.Missing:
			missing = append(missing, pages[i].Path)
		case titles.Unclear:
			unclear++
		case titles.Present:
		}
	}
	return missing, unclear, nil
}

// Prune deletes pages that Missing returned, and says how many. It spares any that have a history or a title by now.
func (m Manager) Prune(ctx context.Context, paths []string, upTo int64) (deleted int, err error) {
	pages, err := m.askable(ctx, paths)
	if err != nil {
		return 0, err
	}
	suspects, err := m.asSuspects(ctx, pages, upTo)
	if err != nil {
		return 0, err
	}
	known, err := m.numbers().Titles(ctx, store.PathsOf(pages))
	if err != nil {
		return 0, err
	}
	var doomed []store.Entry
	for i, suspect := range suspects {
		if suspect.Kept == "" && known[i].Text == "" {
			doomed = append(doomed, suspect.Entry)
		}
	}
	if err := m.Delete(ctx, doomed); err != nil {
		return 0, err
	}
	return len(doomed), nil
}

func (m Manager) survey() (*titles.Survey, error) {
	if m.Site.URL == nil {
		return nil, refusal.Mistake("site %q has no address at which to ask for its pages: set TALLY_SITE_URL", m.Site.Name)
	}
	return titles.NewSurvey(m.Site, m.Config.Pages), nil
}

func (m Manager) cannotTell(err error) error {
	return refusal.Mistake("%s cannot tell which pages it has, so try again later (%v)", m.Site.URL.Host, err)
}
