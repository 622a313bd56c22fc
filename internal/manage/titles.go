package manage

import (
	"cmp"
	"context"
	"slices"

	"github.com/tally/tally/internal/ranking/titles"
	"github.com/tally/tally/store"
)

// TitleProgress is how many pages the site has answered about, of those that can have a title.
type TitleProgress struct {
	Read  int        `json:"read"`
	Total int        `json:"total"`
	State TitleState `json:"state,omitempty"` // only from ReadTitles
}

// TitleState says whether ReadTitles is worth calling again.
type TitleState string

// The states.
const (
	TitlesReading     TitleState = "reading"
	TitlesDone        TitleState = "done"
	TitlesUnreachable TitleState = "unreachable" // the site is down, or has asked for a rest
	TitlesNoAddress   TitleState = "no_address"
)

func (m Manager) progressOf(pages []store.Ranked) (progress TitleProgress) {
	for _, page := range pages {
		if titles.CanAsk(page, m.Config.Pages) {
			if progress.Total++; page.Title.IsRead() {
				progress.Read++
			}
		}
	}
	return progress
}

// ReadTitles spends a few seconds on the pages whose titles have not been read. Any instance can take the next slice.
func (m Manager) ReadTitles(ctx context.Context) (TitleProgress, error) {
	pages, err := m.pagesWithTitles(ctx)
	if err != nil {
		return TitleProgress{}, err
	}
	progress, unread := m.progressOf(pages), m.unread(pages)
	progress.State = TitlesNoAddress
	if len(unread) > 0 {
		source := m.Config.SourceOf(m.Site, unread[0])
		unread = slices.DeleteFunc(unread, func(path string) bool { return m.Config.SourceOf(m.Site, path) != source })
		found, mayGoOn := titles.ReadSlice(ctx, source, m.Config.Pages, unread, m.Store.Now)
		for _, title := range found {
			if title.IsRead() {
				progress.Read++
			}
		}
		if progress.State = TitlesUnreachable; mayGoOn {
			progress.State = TitlesReading
		}
		err = m.numbers().PutTitles(ctx, found)
	}
	if progress.Read == progress.Total {
		progress.State = TitlesDone
	}
	return progress, err
}

// unread returns the pages that are left to ask about, the most viewed first.
// Those that were asked about in vain come last, so that they hold up no others.
func (m Manager) unread(pages []store.Ranked) []string {
	pages = slices.DeleteFunc(slices.Clone(pages), func(page store.Ranked) bool {
		return page.Title.IsRead() || !titles.CanAsk(page, m.Config.Pages) || m.Config.SourceOf(m.Site, page.Path).URL == nil
	})
	for i, page := range pages {
		pages[i].Score = float64(page.Record.Views())
	}
	slices.SortFunc(pages, func(a, b store.Ranked) int {
		return cmp.Or(a.Title.Due.Compare(b.Title.Due), cmp.Compare(b.Score, a.Score))
	})
	return store.PathsOf(pages)
}
