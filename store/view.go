package store

import "context"

// View is one reading of a page.
type View struct {
	Page
	Visitor string
	// Stranger stands in for a missing Visitor, in the repeat window only. It
	// holds an address, so it is hashed with the daily salt.
	Stranger string
}

// View counts a view, unless that reader's last one of the page is within the repeat window.
func (s *Site) View(ctx context.Context, view View) (Written, error) {
	return refuseIfFull(s.views.Do(ctx, view))
}

func (s *Site) sendViews(ctx context.Context, lane int, views []View) ([]Written, error) {
	results, _, err := s.send(ctx, viewScript, Views, lane, func(setup *setup) (*write, error) {
		return s.buildViews(ctx, setup, views)
	})
	return results, err
}

func (s *Site) buildViews(ctx context.Context, setup *setup, views []View) (*write, error) {
	window := s.store.options.RepeatWindow.Milliseconds()
	w := &write{args: append(make([]any, 0, 1+2*len(views)), window)}
	marks := make([]string, 0, len(views))
	ids := newHasher(setup.secret)
	var addresses *hasher

	for _, view := range views {
		position, visitor := w.addItem(setup, view.Page), ""
		path := w.paths[position-1]
		if view.Visitor != "" {
			visitor = ids.sum("visitor", view.Visitor)
		}
		w.args = append(w.args, position, visitor)

		switch {
		case window == 0:
		case view.Visitor != "":
			marks = append(marks, s.keys.seen(ids.sum("seen", path, view.Visitor)))
		default:
			if addresses == nil {
				salt, err := s.store.todaysSalt(ctx)
				if err != nil {
					return nil, err
				}
				addresses = newHasher(salt)
			}
			marks = append(marks, s.keys.seen(addresses.sum(path, view.Stranger)))
		}
	}

	w.keys = append(make([]string, 0, 1+len(w.paths)+len(marks)), s.keys.visitors(SiteEntry))
	for _, path := range w.paths {
		w.keys = append(w.keys, s.keys.visitors(path))
	}
	w.keys = append(w.keys, marks...)
	return w, nil
}
