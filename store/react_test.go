package store

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"
)

// model is reactions done the obvious way: what each ticket holds, by page. The ticket "" is the pool.
type model map[[2]string]map[string]int64

func (m model) apply(r Reaction) (counted bool) {
	holder := [2]string{r.Path, r.Ticket}
	if m[holder] == nil {
		m[holder] = map[string]int64{}
	}
	held := m[holder]
	if r.Mine != nil {
		for kind, count := range r.Mine {
			counted = counted || held[kind] != int64(count)
			held[kind] = int64(count)
		}
		return counted
	}
	next := max(0, held[r.Kind.Name]+int64(r.Delta))
	if r.Ticket != "" {
		next = min(next, int64(r.Kind.Max))
	}
	if next == held[r.Kind.Name] {
		return false
	}
	held[r.Kind.Name] = next
	if r.Ticket != "" && r.Delta > 0 {
		for _, rival := range r.Kind.Rivals {
			held[rival] = 0
		}
	}
	return true
}

// count adds up a kind on one page, or on all with the path "".
func (m model) count(path, kind string) (sum int64) {
	for holder, held := range m {
		if path == "" || holder[0] == path {
			sum += held[kind]
		}
	}
	return sum
}

func TestAnyRunOfReactionsMatchesASimpleModel(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		random, want := rand.New(rand.NewPCG(2027, 1)), model{}
		paths, tickets := []string{"/a/", "/b/"}, []string{"", "t1", "t2", "t3"}
		for range 150 {
			clicks := make([]Reaction, 1+random.IntN(8))
			for i := range clicks {
				clicks[i] = Reaction{
					Target: Target{Path: paths[random.IntN(2)]}, Ticket: tickets[random.IntN(4)],
					Kind: kinds[random.IntN(len(kinds))], Delta: 1 - 2*random.IntN(2),
				}
				if click := &clicks[i]; click.Ticket != "" && random.IntN(4) == 0 {
					click.Delta, click.Mine = 0, kinds.Allowed(map[string]int{click.Kind.Name: 1, "clap": random.IntN(4)})
				} else if click.Ticket != "" {
					click.Delta *= 1 + random.IntN(click.Kind.Max)
				}
			}
			results := must(f.sendReactions(t.Context(), 0, clicks))
			for i, click := range clicks {
				if counted := want.apply(click); results[i].Counted != counted {
					t.Fatalf("%+v: counted is %v", click, results[i].Counted)
				}
			}
			for i, click := range clicks {
				for _, kind := range kinds.Names() {
					got, mine := results[i], want[[2]string{click.Path, click.Ticket}][kind]
					if got.Page.Get(kind) != want.count(click.Path, kind) || got.Site.Get(kind) != want.count("", kind) ||
						(click.Ticket != "" && got.Mine.Get(kind) != mine) {
						t.Fatalf("%s: got %+v, want %v", kind, got, want)
					}
				}
			}
		}

		scores := map[string]float64{}
		for _, path := range paths {
			if score := want.count(path, "like") + want.count(path, "❤️") + want.count(path, "clap"); score > 0 {
				scores[path] = float64(score)
			}
		}
		if all, today := f.scores(Reactions), f.scores(Reactions, 1); !maps.Equal(all, scores) || !maps.Equal(today, scores) {
			t.Errorf("ranked %v, and today %v; want %v", all, today, scores)
		}
	})
}

func TestAReactionTakenBackLeavesNoTicket(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		tickets := func() string {
			found, _, err := f.server.HScan(t.Context(), f.keys.counts(), 0, "ticket:*", 100).Result()
			return fmt.Sprint(len(found)/2, err)
		}
		f.react("/a/", "like", 1, "t1")
		before := tickets()
		f.react("/a/", "like", -1, "t1")
		if after := tickets(); before != "1 <nil>" || after != "0 <nil>" {
			t.Errorf("tickets: %s, then %s", before, after)
		}
	})
}
