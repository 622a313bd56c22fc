package store

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/store/conn"
)

// A day's ranking of Referrers has a member for each pair of host and page, such as "google.com /post/".

// mostReferrers is how many pairs a day keeps. A fold drops the smallest, whose views stay in the day's total.
const mostReferrers = 1000

// OtherHosts stands for the hosts that a day had no room for.
const OtherHosts = "other"

// Referrer is how many views a host has sent.
type Referrer struct {
	Host  string
	Views int64
}

// Member names a page in a day's ranking: by its path, after its host and a space if it has one.
func Member(host, path string) string {
	if host == "" {
		return path
	}
	return host + " " + path
}

// SplitMember undoes Member.
func SplitMember(member string) (host, path string) {
	if strings.HasPrefix(member, "/") {
		return "", member
	}
	host, path, _ = strings.Cut(member, " ")
	return host, path
}

// renamed returns a member under its page's present name.
func renamed(member string, resolve func(path string) string) string {
	host, path := SplitMember(member)
	if present := resolve(path); present != path {
		return Member(host, present)
	}
	return member
}

// Referrers returns the hosts that sent readers to a page on some days, the most first.
// For SiteEntry, the last may be OtherHosts.
func (n *Numbers) Referrers(ctx context.Context, days []Day, path string) ([]Referrer, error) {
	totals, err := n.DayTotals(ctx, days)
	if err != nil {
		return nil, err
	}
	rankings, err := n.referrerRankings(ctx, totals)
	views, other := map[string]int64{}, int64(0)
	for _, ranking := range rankings {
		other += ranking.Total
		for member, score := range ranking.Scores {
			if host, page := SplitMember(member); score > 0 && (page == path || isSite(path)) {
				views[host] += score
				other -= score
			}
		}
	}
	referrers := mapped(slices.Collect(maps.Keys(views)), func(host string) Referrer { return Referrer{host, views[host]} })
	slices.SortFunc(referrers, mostViewsFirst)
	if isSite(path) && other > 0 {
		referrers = append(referrers, Referrer{OtherHosts, other})
	}
	return referrers, err
}

func mostViewsFirst(a, b Referrer) int {
	return cmp.Or(cmp.Compare(b.Views, a.Views), cmp.Compare(a.Host, b.Host))
}

// referrerRankings is DayRankings for the referrers among some days. Those are small, so one round trip reads many.
func (n *Numbers) referrerRankings(ctx context.Context, days []DayTotal) ([]DayRanking, error) {
	days = slices.DeleteFunc(slices.Clone(days), func(day DayTotal) bool { return day.Metric != Referrers })
	if len(days) == 0 {
		return nil, nil
	}
	return n.withUnfolded(ctx, func() ([]DayRanking, error) {
		sets, err := conn.GetEach(ctx, n.redis, days, func(ctx context.Context, r redis.Cmdable, day DayTotal) conn.Reply[[]redis.Z] {
			return r.ZRangeWithScores(ctx, n.keys.day(day), 0, -1)
		})
		rankings := make([]DayRanking, len(sets))
		for i, set := range sets {
			rankings[i] = DayRanking{days[i], make(map[string]int64, len(set))}
			for _, member := range set {
				rankings[i].Scores[scoredOf(member).path] = int64(member.Score)
			}
		}
		return rankings, err
	})
}

// referredPages has the members that each page has in a day's ranking of Referrers.
type referredPages map[DayTotal]map[string][]string

func (n *Numbers) referredPages(ctx context.Context, days []DayTotal) (referredPages, error) {
	rankings, err := n.referrerRankings(ctx, days)
	referred := referredPages{}
	for _, ranking := range rankings {
		pages := map[string][]string{}
		for member := range ranking.Scores {
			if host, path := SplitMember(member); host != "" {
				pages[path] = append(pages[path], member)
			}
		}
		referred[ranking.DayTotal] = pages
	}
	return referred, err
}

// cells returns all that some pages have in some days' rankings.
func (r referredPages) cells(days []DayTotal, paths []string) []dayCells {
	cells := pageCells(days, paths...)
	for day, pages := range r {
		if members := slices.Concat(mapped(paths, func(path string) []string { return pages[path] })...); len(members) > 0 {
			cells = append(cells, dayCells{day, members})
		}
	}
	return cells
}

// capReferrers leaves a page no more referrals on a day than the views that it was set to.
// They come off the largest first, since that is where a spike is.
func (e *edit) capReferrers(ctx context.Context, path string, changes []DayChange) error {
	rankings, err := e.numbers.referrerRankings(ctx, mapped(changes, func(c DayChange) DayTotal { return DayTotal{Day: c.Day, Metric: Referrers} }))
	for i, ranking := range rankings {
		var referrers []Referrer
		excess := -changes[i].To
		for member, score := range ranking.Scores {
			if host, page := SplitMember(member); host != "" && page == path {
				referrers, excess = append(referrers, Referrer{host, score}), excess+score
			}
		}
		slices.SortFunc(referrers, mostViewsFirst)
		cuts, total := map[string]int64{}, int64(0)
		for _, referrer := range referrers {
			if cut := min(referrer.Views, excess-total); cut > 0 {
				cuts[Member(referrer.Host, path)], total = -cut, total+cut
			}
		}
		e.changeScores(ranking.DayTotal, -total, cuts)
	}
	return err
}
