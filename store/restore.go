package store

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/store/hll"
	"github.com/tally/tally/store/record"
)

// RestorePlan describes what a restore brings: a backup, or what the archive has that Redis lacks.
type RestorePlan struct {
	// ID is one word. A restore with the ID of an unfinished one goes on where that stopped, so it must make the same calls.
	ID      string
	Origins []string
	Secret  string // to hash visitors and tickets with from now on; empty keeps the site's
	Syncs   int64  // how many the archive had made of these numbers, so that it knows which corrections came later
	Replace bool   // drop all that the site has
	// Overrides returns the site's merges and hidden pages together with those restored. It may be nil.
	Overrides func(*page.Overrides) (*page.Overrides, error)
}

// RestoreProgress is how far a restore has come.
type RestoreProgress struct {
	ID   string
	Done bool
	step int64
}

// IsUnfinished reports whether the restore is running or was interrupted.
func (p RestoreProgress) IsUnfinished() bool { return p.ID != "" && !p.Done }

func parseProgress(text string) RestoreProgress {
	id, step, _ := strings.Cut(text, " ")
	return RestoreProgress{ID: id, Done: step == "done", step: number(step)}
}

var (
	errRestoreLost = errors.New("another restore has begun, or Redis has lost this one")
	errStepTaken   = errors.New("the same restore is running elsewhere, and is ahead")
)

// Restore adds numbers to a site, while readers go on counting.
// Redis notes each step together with its numbers, so none is taken twice.
type Restore struct {
	numbers *Numbers
	id      string
	step    int64
	taken   int64 // by an earlier run
}

// BeginRestore puts the secret and the overrides in place first, so that readers who come meanwhile count under them.
func (n *Numbers) BeginRestore(ctx context.Context, plan RestorePlan) (*Restore, error) {
	status, err := n.Status(ctx)
	if err != nil {
		return nil, err
	}
	r := &Restore{numbers: n, id: plan.ID}
	if last := status.LastRestore; last.ID == plan.ID && !last.Done {
		r.taken = last.step
	} else if err := n.edit(ctx, nil, func(e *edit) error { return e.beginRestore(ctx, plan, status) }); err != nil {
		return nil, err
	}
	if plan.Overrides == nil || r.isCatchingUp() {
		return r, nil
	}
	if err := n.ChangeOverrides(ctx, plan.Overrides); err != nil {
		return nil, err
	}
	return r, n.MoveMerged(ctx)
}

func (e *edit) beginRestore(ctx context.Context, plan RestorePlan, status Status) (err error) {
	origins, mark := status.Restored, status.Mark
	if plan.Replace {
		origins, err = nil, e.dropSite(ctx)
	} else if plan.Secret != "" && status.Pages > 0 {
		origins = status.Origins() // with that of the secret that goes
	}
	if mark == (Mark{}) || (plan.Replace && mark.IsFromRestore()) { // this may be a rehearsal, which the archive must not follow
		mark = Mark{Syncs: plan.Syncs}
	} else if plan.Replace && mark.Token != "" { // by the token, the archive takes the replacement for a correction
		mark.Syncs = plan.Syncs
	}
	e.setState(fieldSecret, cmp.Or(plan.Secret, e.state.secret))
	e.fields = append(e.fields, fieldArchived, mark.String(), fieldRestore, plan.ID+" 0", fieldOrigins, strings.Join(union(origins, plan.Origins), " "))
	// The serial leaps past any that instances saw before the loss, or they would report that anew.
	e.leastSerial = e.numbers.store.Now().UnixMilli()
	return err
}

// dropSite drops the keys of each page and import at once, and has the edit drop the rest.
func (e *edit) dropSite(ctx context.Context) error {
	n := e.numbers
	paths, err := n.Paths(ctx, nil)
	if err != nil {
		return err
	}
	imports, err := n.Imports(ctx)
	if err != nil {
		return err
	}
	e.do("UNLINK", n.keys.counts(), append(mapped(blankTotals(n.store.keptDays()), n.keys.day),
		n.keys.allTime(Views), n.keys.allTime(Reactions), n.keys.visitors(SiteEntry), n.keys.titles(), n.keys.imports())...)
	e.dropsSite = true
	return n.redis.DropKeys(ctx, append(mapped(paths, n.keys.visitors), mapped(imports, func(i Import) string { return n.keys.shares(i.Name) })...)...)
}

// isCatchingUp reports whether an earlier run got past this point.
func (r *Restore) isCatchingUp() bool { return r.step < r.taken }

// takeStep makes an edit, unless an earlier run did.
func (r *Restore) takeStep(ctx context.Context, paths []string, plan func(*edit) error) error {
	if r.step++; r.step <= r.taken {
		return nil
	}
	err := r.numbers.edit(ctx, paths, func(e *edit) error {
		switch last := parseProgress(e.stored[fieldRestore]); {
		case last.ID == r.id && (last.Done || last.step >= r.step):
			return errStepTaken
		case last.ID != r.id || last.step != r.step-1:
			return errRestoreLost
		}
		e.fields = append(e.fields, fieldRestore, r.id+" "+strconv.FormatInt(r.step, 10))
		return plan(e)
	})
	if errors.Is(err, errStepTaken) {
		return nil
	}
	return err
}

// Addition is numbers from elsewhere for a page, or for SiteEntry.
type Addition struct {
	Path   string
	Record record.Record // without a Sketch, as Figures.WithoutSketch leaves it
	Sketch []byte        // a HyperLogLog as Redis stores it, if the store MovesSketches
}

// Add adds each record to its page, and the views and reactions in it to the site. No day changes.
func (r *Restore) Add(ctx context.Context, additions []Addition) error {
	for additions := range slices.Chunk(additions, sketchChunk) {
		paths := mapped(additions, func(a Addition) string { return a.Path })
		if err := r.takeStep(ctx, paths, func(e *edit) error { return e.addAll(ctx, additions) }); err != nil {
			return err
		}
	}
	return nil
}

func (e *edit) addAll(ctx context.Context, additions []Addition) error {
	var meeting []string // the pages that may have visitors on both sides
	for _, a := range additions {
		if a.Sketch != nil && e.before(e.resolve(a.Path)) != "" {
			meeting = append(meeting, e.resolve(a.Path))
		}
	}
	held, err := e.numbers.Sketches(ctx, meeting)
	if err != nil {
		return err
	}
	sketches := byName(meeting, mapped(held, func(sketch []byte) string { return string(sketch) }))
	var fresh []string // keys and sketches in turn
	for _, a := range additions {
		path := e.resolve(a.Path)
		mostVisitors := max(e.record(path)[record.Uniques], a.Record.Uniques())
		e.add(path, a.Record.Figures())
		if a.Record.NamedBySlug() && e.state.slugsMoved { // so that a server with TALLY_SLUG_PATH moves it
			e.setState(fieldSlugs, "")
		}
		if a.Sketch == nil {
			continue
		}
		if both, err := hll.Union(sketches[path], string(a.Sketch)); sketches[path] != "" && err == nil {
			e.record(path).Recount(int64(both.Count()), mostVisitors)
			a.Sketch = []byte(both.Encode())
		}
		sketches[path], fresh = string(a.Sketch), append(fresh, e.numbers.keys.visitors(path), string(a.Sketch))
	}
	if fresh != nil {
		e.do("MSET", fresh[0], fresh[1:]...)
	}
	return nil
}

// AddDay adds to a day's total, and to its ranking unless that would have expired. Each score is of a Member.
func (r *Restore) AddDay(ctx context.Context, day DayTotal, scores []Score) error {
	for first := true; first || len(scores) > 0; first = false {
		some := scores[:min(len(scores), foldSize)]
		err := r.takeStep(ctx, nil, func(e *edit) error {
			change := dayChange{day, map[string]int64{}}
			for _, score := range some {
				change.pages[renamed(score.Path, e.resolve)] += score.Score
			}
			e.days = append(e.days, change)
			return nil
		})
		if err != nil {
			return err
		}
		scores, day.Total = scores[len(some):], 0
	}
	return nil
}

// PutTickets stores tickets that were hashed with the site's secret. It changes no count.
func (r *Restore) PutTickets(ctx context.Context, tickets []Ticket) error {
	if r.isCatchingUp() { // readers may have used them since
		return nil
	}
	pairs := make([]string, 0, 2*len(tickets))
	for _, ticket := range tickets {
		pairs = append(pairs, ticketField(ticket.Hash, ticket.Path), string(ticket.Held))
	}
	return r.numbers.redis.PutFields(ctx, r.numbers.keys.counts(), pairs...)
}

// Finish ends the restore, and with it the alarm of a loss.
// A restore from the archive gives the archive's mark, and so ends the alarm of evicted days too.
func (r *Restore) Finish(ctx context.Context, mark Mark) error {
	return r.takeStep(ctx, nil, func(e *edit) error {
		e.fields = append(e.fields, fieldRestore, r.id+" done")
		ended := []string{fieldLost}
		if mark != (Mark{}) {
			e.fields = append(e.fields, fieldArchived, mark.String())
			ended = append(ended, mapped(blankTotals(r.numbers.store.keptDays()), DayTotal.evictedField)...)
		}
		e.do("HDEL", r.numbers.keys.counts(), ended...)
		return nil
	})
}
