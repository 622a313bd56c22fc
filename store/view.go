package store

import (
	"context"

	"github.com/tally/tally/store/lua"
)

// recountEvery is how many new visitors are added one by one before their HyperLogLog is counted again.
// In between, the figure lags the estimate by 0.3% at most.
const recountEvery = 32

// View is one reading of a page, or with the path SiteEntry, of a page that is not known.
type View struct {
	Target
	Visitor string
	// Stranger stands in for a missing Visitor, in the repeat window only. It
	// holds an address, so it is hashed with the daily salt.
	Stranger string
	// StrangerVisits makes today's hash of the Stranger a visitor too.
	StrangerVisits bool
	// Referrer is the host that sent the reader, or empty. It has no space, and does not begin with a slash.
	Referrer string
}

// View counts a view, unless that reader's last one of the page is within the repeat window.
func (n *Numbers) View(ctx context.Context, view View) (Written, error) {
	return submit(ctx, n, n.views, view)
}

// sendViews is called by the queue, for the views that arrived together.
func (n *Numbers) sendViews(ctx context.Context, lane int, views []View) ([]Written, error) {
	state, err := n.writableState(ctx)
	if err != nil {
		return nil, err
	}
	w := n.newBatchCall(state, Views, lane, len(views))
	keys, args, err := w.addViews(ctx, views)
	if err != nil {
		return nil, err
	}
	results, _, err := w.send(ctx, lua.View, keys, args)
	return results, err
}

// addViews returns what lua/view.lua needs. Nothing that names a reader is in it unhashed.
func (w *batchCall) addViews(ctx context.Context, views []View) (keys, args lua.Named, err error) {
	n := w.numbers
	window := n.store.options.RepeatWindow.Milliseconds()
	visitors, seen := make([]string, len(views)), make([]string, 0, len(views))
	draws, referrers := make([]byte, 0, 3*len(views)), []string(nil)
	for i, view := range views {
		path := w.add(view.Target)
		hashes, reader := w.state.ids, view.Visitor
		if view.Visitor == "" && (window > 0 || view.StrangerVisits) {
			if hashes, err = n.store.todaysSalt(ctx); err != nil {
				return nil, nil, err
			}
			reader = view.Stranger
		}
		if view.Visitor != "" || view.StrangerVisits {
			visitors[i] = hashes.sum("visitor", reader)
		}
		draws = appendDraw(draws, visitors[i])
		if view.Referrer != "" && !isSite(path) {
			referrers = append(append(referrers, make([]string, i-len(referrers))...), Member(view.Referrer, path))
		}
		if window > 0 {
			seen = append(seen, n.keys.seen(hashes.sum("seen", path, reader)))
		}
	}
	keys = lua.Named{
		"siteVisitors": n.keys.visitors(SiteEntry), "pageVisitors": mapped(w.paths, n.keys.visitors), "seen": seen,
		"referrers": n.keys.day(DayTotal{Day: w.day, Metric: Referrers}),
	}
	return keys, lua.Named{"visitors": visitors, "draws": draws, "referrers": referrers, "window": window, "recountEvery": recountEvery}, nil
}
