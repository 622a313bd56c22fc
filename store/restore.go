package store

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/internal/rules"
)

// Source describes what a restore brings: a backup, or what the archive has that Redis lacks.
type Source struct {
	// ID is one word. A restore with the ID of an unfinished one goes on where that stopped, so it must make the same calls.
	ID      string
	Origins []string
	Secret  string // to hash visitors and tickets with from now on; empty keeps the site's
	Replace bool   // drop all that the site has
	// Rules returns the site's rules together with the source's. It may be nil.
	Rules func(*rules.Rules) (*rules.Rules, error)
}

// Progress is how far a restore has come.
type Progress struct {
	ID   string
	Done bool
	step int64
}

// IsUnfinished reports whether the restore is running or was interrupted.
func (p Progress) IsUnfinished() bool { return p.ID != "" && !p.Done }

func parseProgress(text string) Progress {
	id, step, _ := strings.Cut(text, " ")
	return Progress{ID: id, Done: step == "done", step: number(step)}
}

// Restore adds a source's numbers to a site, while readers go on counting.
// Redis notes each step together with its numbers, so none is taken twice.
type Restore struct {
	site  *Site
	id    string
	step  int64
	taken int64 // by an earlier run
}

// BeginRestore puts the secret and the rules in place first, so that readers who come meanwhile count under them.
func (s *Site) BeginRestore(ctx context.Context, from Source) (*Restore, error) {
	status, err := s.Status(ctx)
	if err != nil {
		return nil, err
	}
	r := &Restore{site: s, id: from.ID}
	if last := status.LastRestore; last.ID == from.ID && !last.Done {
		r.taken = last.step
	} else if err := s.begin(ctx, from, status); err != nil {
		return nil, err
	}
	if from.Rules == nil || r.isCatchingUp() {
		return r, nil
	}
	if err := s.ChangeRules(ctx, from.Rules); err != nil {
		return nil, err
	}
	_, err = s.Settle(ctx)
	return r, err
}

func (s *Site) begin(ctx context.Context, from Source, status Status) error {
	defer s.edited()
	keys, origins := []string{s.keys.counts()}, status.Restored
	// With its mark, the archive takes a replacement for a correction. A Redis that only a restore has marked may be a rehearsal.
	keepMark := !from.Replace || !status.Mark.IsFromRestore()
	if from.Replace {
		others, err := s.dropListedKeys(ctx)
		if err != nil {
			return err
		}
		keys, origins = append(keys, others...), nil
	} else if from.Secret != "" && status.Pages > 0 {
		origins = status.Origins() // with that of the secret that goes
	}
	return s.withSecret(ctx, func(setup *setup) error {
		args := []any{setup.stamp, newEpoch(), from.ID, cmp.Or(from.Secret, setup.secret), strings.Join(union(origins, from.Origins), " "), keepMark, s.store.now().UnixMilli()}
		begun, err := writeFor(ctx, s.store.link, func(ctx context.Context, c redis.Cmdable) (bool, error) {
			return beginScript.Run(ctx, c, keys, args...).Bool()
		})
		if err == nil && !begun {
			return errStale
		}
		return err
	})
}

// dropListedKeys drops the keys of each page and import, and returns the site's other keys but the counts hash.
func (s *Site) dropListedKeys(ctx context.Context) (others []string, err error) {
	paths, err := s.Paths(ctx, func(string) bool { return true })
	if err != nil {
		return nil, err
	}
	imports, err := s.Imports(ctx)
	if err != nil {
		return nil, err
	}
	others = []string{s.keys.allTime(Views), s.keys.allTime(Reactions), s.keys.visitors(SiteEntry), s.keys.titles(), s.keys.imports()}
	for _, day := range s.store.keptDays() {
		others = append(others, s.keys.day(Views, day), s.keys.day(Reactions, day))
	}
	return others, s.store.link.dropKeys(ctx, append(mapped(paths, s.keys.visitors), mapped(imports, s.sharesKey)...)...)
}

// isCatchingUp reports whether an earlier run got past this point.
func (r *Restore) isCatchingUp() bool { return r.step < r.taken }

// takeStep runs a script that follows lua/step.lua, unless an earlier run did.
func (r *Restore) takeStep(ctx context.Context, script *redis.Script, build func(*rules.Rules) edit) error {
	skip := r.isCatchingUp()
	if r.step++; skip {
		return nil
	}
	return r.site.edit(ctx, script, func(rules *rules.Rules) edit {
		e := build(rules)
		e.args = append(e.args, r.id, r.step)
		return e
	})
}

// Addition is numbers from elsewhere for a page, or for SiteEntry.
type Addition struct {
	Path   string
	Record Record // without a Sketch, its uniques must be in uniques:carried too
	Sketch []byte // a HyperLogLog as Redis stores it, if the store MovesSketches
}

// Add adds each record to its page, and the views and reactions in it to the site. No day changes.
func (r *Restore) Add(ctx context.Context, additions []Addition) error {
	keys := r.site.keys
	for additions := range slices.Chunk(additions, sketchChunk) {
		err := r.takeStep(ctx, addScript, func(rules *rules.Rules) edit {
			e := edit{keys: []string{keys.scratch()}}
			for _, addition := range additions {
				path := rules.Resolve(addition.Path)
				e.paths, e.keys = append(e.paths, path), append(e.keys, keys.visitors(path))
				e.args = append(e.args, string(addition.Record), addition.Sketch)
			}
			return e
		})
		if err != nil {
			return err
		}
	}
	return r.site.recheckSlugs(ctx, additions)
}

// AddDay adds to a day's total, and to its ranking unless that would have expired.
func (r *Restore) AddDay(ctx context.Context, day DayTotal, scores []Score) error {
	life := r.site.store.lifeLeft(day.Day)
	for first := true; first || len(scores) > 0; first = false {
		some := scores[:min(len(scores), 4*editChunk)]
		err := r.takeStep(ctx, dayScript, func(rules *rules.Rules) edit {
			sums := map[string]int64{}
			for _, score := range some {
				if score.Score != 0 {
					sums[rules.Resolve(score.Path)] += score.Score
				}
			}
			paths := slices.Collect(maps.Keys(sums))
			args := appendAll([]any{day.field(), day.Total, int64(life.Seconds())}, paths)
			return edit{
				keys: []string{r.site.keys.day(day.Metric, day.Day)},
				args: appendAll(args, mapped(paths, func(path string) int64 { return sums[path] })),
			}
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
	return r.site.store.link.putFields(ctx, r.site.keys.counts(), pairs)
}

// Finish ends the restore, and with it the alarm of a loss.
// A restore from the archive gives the archive's mark, and so ends the alarm of evicted days too.
func (r *Restore) Finish(ctx context.Context, mark Mark) error {
	defer r.site.edited()
	args := []any{r.id, r.step, mark.String(), fieldLost}
	if mark != (Mark{}) {
		args = appendAll(args, mapped(blankTotals(r.site.store.keptDays()), DayTotal.evictedField))
	}
	finished, err := writeFor(ctx, r.site.store.link, func(ctx context.Context, c redis.Cmdable) (bool, error) {
		return finishScript.Run(ctx, c, []string{r.site.keys.counts()}, args...).Bool()
	})
	if err == nil && !finished {
		return errors.New("another restore has begun, or Redis has lost this one")
	}
	return err
}

// Add is Restore.Add outside a restore, and so adds again each time that it is called.
func (s *Site) Add(ctx context.Context, additions []Addition) error {
	return (&Restore{site: s}).Add(ctx, additions)
}

// AddDay is Restore.AddDay in the same way.
func (s *Site) AddDay(ctx context.Context, day DayTotal, scores []Score) error {
	return (&Restore{site: s}).AddDay(ctx, day, scores)
}
