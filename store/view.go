package store

import "context"

// View is one reading of a page, or with the path SiteEntry, of a page that is not known.
type View struct {
	Page
	Visitor string
	// Stranger stands in for a missing Visitor, in the repeat window only. It
	// holds an address, so it is hashed with the daily salt.
	Stranger string
	// StrangerVisits makes today's hash of the Stranger a visitor too.
	StrangerVisits bool
}

// View counts a view, unless that reader's last one of the page is within the repeat window.
func (s *Site) View(ctx context.Context, view View) (Written, error) {
	return refusal(s.views.Do(ctx, view))
}

func (s *Site) sendViews(ctx context.Context, lane int, views []View) ([]Written, error) {
	results, _, err := s.send(ctx, viewScript, Views, lane, func(setup *setup) (*write, error) {
		return s.buildViews(ctx, setup, views)
	})
	return results, err
}

func (s *Site) buildViews(ctx context.Context, setup *setup, views []View) (w *write, err error) {
	window := s.store.options.RepeatWindow.Milliseconds()
	w = newWrite(len(views))
	w.args = append(make([]any, 0, 1+2*len(views)), window)
	marks := make([]string, 0, len(views))
	var salt *keyring

	for _, view := range views {
		position := w.addItem(setup, view.Page)
		key, reader, visitor := setup.ids, view.Visitor, ""
		if view.Visitor == "" && (window > 0 || view.StrangerVisits) {
			if salt == nil {
				if salt, err = s.store.todaysSalt(ctx); err != nil {
					return nil, err
				}
			}
			key, reader = salt, view.Stranger
		}
		if view.Visitor != "" || view.StrangerVisits {
			visitor = key.sum("visitor", reader)
		}
		w.args = append(w.args, position, visitor)
		if window > 0 {
			marks = append(marks, s.keys.seen(key.sum("seen", w.paths[position-1], reader)))
		}
	}

	w.keys = append(make([]string, 0, 1+len(w.paths)+len(marks)), s.keys.visitors(SiteEntry))
	for _, path := range w.paths {
		w.keys = append(w.keys, s.keys.visitors(path))
	}
	w.keys = append(w.keys, marks...)
	return w, nil
}
