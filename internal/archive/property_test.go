package archive

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tally/tally/internal/backup"
	"github.com/tally/tally/internal/reaction"
	"github.com/tally/tally/internal/testenv/sqltest"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

// count is one view or one like. A copy that has more than its counts has counted something twice.
type count struct{ id, figure string }

// ledger is the counts that a Redis, a backup or the archive may hold, each with its page.
type ledger map[count]string

func (l ledger) total(path, figure string) (n int64) {
	for c, at := range l {
		if at == path && c.figure == figure {
			n++
		}
	}
	return n
}

// place is a Redis, with what it may hold.
type place struct {
	*blog
	ledger ledger
}

type saved struct {
	ledger   ledger
	rollBack func()         // of a checkpoint
	file     *backup.Backup // of a backup
}

// story is a random series of things that happen to a blog with two Redis servers.
type story struct {
	t           *testing.T
	random      *rand.Rand
	here, there *place
	archived    ledger
	checkpoints map[*place][]saved
	backups     []saved
	told        []string
}

var (
	seeds      = flag.Int("seeds", 16, "how many random stories to play")
	storyPages = []string{"/a/", "/b/", "/c/", "/d/"}
	storyMoves = [][2]string{{"/a/", "/b/"}, {"/c/", "/d/"}}
)

func TestNoSeriesOfSlipsLosesACountOrDoublesOne(t *testing.T) {
	t.Parallel()
	for seed := range uint64(*seeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			create := sqltest.SQLite
			if seed%4 == 0 {
				create = sqltest.Postgres
			}
			b := newBlog(t, create(t))
			s := &story{
				t: t, random: rand.New(rand.NewPCG(seed, 1)), archived: ledger{}, checkpoints: map[*place][]saved{},
				here: &place{b, ledger{}}, there: &place{b.elsewhere(), ledger{}},
			}
			for step := 0; step < 120 && !t.Failed(); step++ {
				s.step(fmt.Sprint(step))
			}
			s.restore()
			s.sync()
			if _, err := s.here.Check(ctx); err != nil || t.Failed() {
				t.Errorf("%v after: %s", err, strings.Join(s.told, "; "))
			}
		})
	}
}

func pick[T any](s *story, items []T) T { return items[s.random.IntN(len(items))] }

func (s *story) tell(words ...any) {
	s.told = append(s.told, strings.TrimSpace(fmt.Sprintln(words...)))
}

func (s *story) step(id string) {
	p, path := s.here, s.resolve(pick(s, storyPages))
	p.elapsed.Add(1)
	switch n := s.random.IntN(100); {
	case n < 25:
		times := 1 + s.random.IntN(5)
		s.tell("view", path, times)
		p.view(path, times)
		s.add(id, path, "views", times)
	case n < 32:
		s.tell("like", path)
		p.like(path, 1, id)
		p.ledger[count{id, "like"}] = path
	case n < 35:
		s.takeBack(path)
	case n < 55:
		s.sync()
	case n < 59:
		s.tell("wipe")
		p.redis.Do("FLUSHALL")
		p.ledger = ledger{}
	case n < 64:
		s.tell("checkpoint", len(s.checkpoints[p]))
		s.checkpoints[p] = append(s.checkpoints[p], saved{ledger: maps.Clone(p.ledger), rollBack: p.checkpoint()})
	case n < 69 && s.checkpoints[p] != nil:
		i := s.random.IntN(len(s.checkpoints[p]))
		s.tell("roll back to", i)
		s.checkpoints[p][i].rollBack()
		p.ledger = maps.Clone(s.checkpoints[p][i].ledger)
	case n < 72:
		s.evict()
	case n < 76:
		s.tell("the other Redis")
		s.here, s.there = s.there, s.here
	case n < 79:
		s.tell("next day")
		p.passDays(1)
	case n < 85:
		s.correct(id, path)
	case n < 88:
		i := s.random.IntN(len(storyPages))
		s.imports(i)
	case n < 93:
		s.backUpOrLoad()
	default:
		s.restore()
	}
	s.holdsNothingTwice()
}

func (s *story) status() store.Status {
	status, err := s.here.site.Status(ctx)
	s.here.must(err)
	return status
}

func (s *story) resolve(path string) string { return s.status().Overrides.Resolve(path) }

func (s *story) record(path string) record.Record {
	records, err := s.here.site.Records(ctx, []string{path})
	s.here.must(err)
	return records[0]
}

func (s *story) add(id, path, figure string, times int) {
	for i := range times {
		s.here.ledger[count{fmt.Sprint(id, ".", i), figure}] = path
	}
}

// gain adds counts to the present Redis's, and moves them all by its merges.
func (s *story) gain(more ledger) {
	maps.Copy(s.here.ledger, more)
	overrides := s.status().Overrides
	for c, path := range s.here.ledger {
		s.here.ledger[c] = overrides.Resolve(path)
	}
}

func (s *story) takeBack(path string) {
	for _, c := range slices.SortedFunc(maps.Keys(s.here.ledger), func(a, b count) int { return strings.Compare(a.id, b.id) }) {
		if c.figure == "like" && s.here.ledger[c] == path {
			s.tell("take back", c.id)
			written, err := s.here.site.React(ctx, store.Reaction{Target: store.Target{Path: path}, Kind: reaction.Kind{Name: "like", Max: 1}, Delta: -1, Ticket: c.id})
			if s.here.must(err); written.Counted {
				delete(s.here.ledger, c)
			}
			return
		}
	}
}

func (s *story) sync() {
	before := s.archivedFigures()
	err := s.here.sync(ctx, "default", true)
	s.tell("sync:", err == nil)
	if err == nil && s.status().Secret != "" {
		s.archived = maps.Clone(s.here.ledger)
	} else if err != nil && (!errors.Is(err, Stopped{"default"}) || !maps.Equal(before, s.archivedFigures())) {
		s.t.Errorf("a sync gave %v, and left %v of %v", err, s.archivedFigures(), before)
	}
}

// evict drops what an eviction policy may drop while the counts hash is in use.
func (s *story) evict() {
	keys := slices.DeleteFunc(s.here.redis.Client.Keys(ctx, "tally:{*").Val(), func(key string) bool {
		return strings.HasSuffix(key, ":counts") || strings.Contains(key, ":imports")
	})
	for _, key := range slices.Sorted(slices.Values(keys)) {
		if s.random.IntN(3) == 0 {
			s.tell("evict", strings.TrimPrefix(key, "tally:{default}:"))
			s.here.redis.Do("DEL", key)
		}
	}
}

func (s *story) correct(id, path string) {
	p := s.here
	drop := func(figures ...string) {
		maps.DeleteFunc(p.ledger, func(c count, at string) bool { return at == path && slices.Contains(figures, c.figure) })
	}
	switch s.random.IntN(3) {
	case 0:
		views := s.random.IntN(12)
		s.tell("set", path, views)
		p.set(path, "views", int64(views))
		drop("views")
		s.add(id, path, "views", views)
	case 1:
		s.tell("delete", path)
		p.must(p.site.Delete(ctx, []string{path}))
		drop("views", "like")
	default:
		move := pick(s, storyMoves)
		s.tell("merge", move)
		p.merge(move[0], move[1])
		s.gain(nil)
	}
}

// imports runs one of a few imports, which gives the same views each time.
func (s *story) imports(i int) {
	name, views := fmt.Sprint("import", i), 20+i
	s.tell(name)
	shares, err := s.here.site.Shares(ctx, name)
	s.here.must(err)
	s.here.imports(name, storyPages[i], views)
	if len(shares) == 0 {
		s.add(name, s.resolve(storyPages[i]), "views", views)
	}
}

func (s *story) backUpOrLoad() {
	status := s.status()
	if s.backups == nil || s.random.IntN(3) == 0 {
		if status.Secret != "" {
			s.tell("backup", len(s.backups))
			s.backups = append(s.backups, saved{ledger: maps.Clone(s.here.ledger), file: s.here.export()})
		}
		return
	}
	i, mode := s.random.IntN(len(s.backups)), pick(s, []backup.Mode{backup.IntoEmpty, backup.Add, backup.Replace})
	results, err := s.backups[i].file.Restore(ctx, s.here.Store, mode)
	s.tell("load", i, "in mode", mode, err == nil)
	if errors.Is(err, backup.ErrInterrupted) {
		s.t.Error(err)
	} else if err == nil && !results[0].WasThere {
		if mode == backup.Replace {
			s.here.ledger = ledger{}
		}
		s.gain(s.backups[i].ledger)
	}
}

func (s *story) archivedFigures() map[string]record.Record {
	figures := map[string]record.Record{}
	rows, err := s.here.db.Query("SELECT path, figures FROM tally_pages")
	for err == nil && rows.Next() {
		var path, text string
		err = rows.Scan(&path, &text)
		figures[path] = record.Record(text)
	}
	return figures
}

// restore wants each page to have what the archive has, unless the owner has since set it.
func (s *story) restore() {
	s.tell("restore")
	stopped, err := s.here.Check(ctx)
	s.here.must(err)
	s.here.restore()
	if stopped == nil {
		s.sync() // as the restore may have
		return
	}
	s.gain(s.archived)
	wanted := map[string]record.Figures{}
	for path, archived := range s.archivedFigures() {
		if path = s.resolve(path); wanted[path] == nil {
			wanted[path] = record.Figures{}
		}
		wanted[path].Add(archived.Figures(), 1)
	}
	for path, want := range wanted {
		got := s.record(path).Figures()
		for _, figure := range []string{"views", "like"} {
			if got[figure] < want[figure] && !slices.Contains(got.SetSince(want), figure) {
				s.t.Errorf("%s has %v, and the archive %v", path, got, want)
			}
		}
	}
	if again := s.here.restore(); again[0] != (store.ToppedUp{Site: "default"}) {
		s.t.Errorf("a second restore brought %+v", again)
	}
	s.holdsNothingTwice()
}

func (s *story) holdsNothingTwice() {
	var views int64
	for _, path := range storyPages {
		record := s.record(path)
		views += record.Views()
		for _, figure := range []string{"views", "like"} {
			if most := s.here.ledger.total(path, figure); record.Get(figure) > most {
				s.t.Errorf("%s has %q, of %d that were counted", path, record, most)
			}
		}
	}
	if site := s.status().Site; site.Views() != views {
		s.t.Errorf("the site has %q, and its pages %d views", site, views)
	}
}
