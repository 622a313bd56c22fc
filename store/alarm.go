package store

import (
	"context"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/store/conn"
)

// Alarm is something about a site that its owner must hear of.
type Alarm int

// The alarms.
const (
	Lost       Alarm = iota // an instance saw Redis go back to an earlier state, or to none
	Evicted                 // a ranking is gone, or a part of one
	Unfinished              // a restore is running, or was interrupted
	ManyPages               // past 80% of Options.MaxPages
	LargeHash               // the counts hash is near the 100 MB that Upstash allows a key
)

const (
	// LossShownFor ends the alarm of a loss for an owner who has nothing to restore.
	LossShownFor = 7 * 24 * time.Hour
	// manyFields is 80 MB, since a page or a ticket takes about 100 bytes.
	manyFields = 800_000
)

func (s *Store) isManyPages(pages int64) bool { return 5*pages > 4*int64(s.options.MaxPages) }

// Alarms looks for everything that the owner must hear of.
func (n *Numbers) Alarms(ctx context.Context) (alarms []Alarm, err error) {
	status, err := n.Status(ctx, n.store.LastDays(DaysKept)...)
	if err != nil {
		return nil, err
	}
	days, err := n.evictedDays(ctx, status.Days)
	if err != nil {
		return nil, err
	}
	// Pages in the backlog may have yet to be ranked.
	var ranked, fields *redis.IntCmd
	var unfolded backlog
	err = n.withState(ctx, func(state *siteState) (err error) {
		unfolded, err = n.readBacklog(ctx, state, func(ctx context.Context, r redis.Cmdable) {
			ranked, fields = r.ZCard(ctx, n.keys.allTime(Views)), r.HLen(ctx, n.keys.counts())
		})
		return err
	})
	if err != nil {
		return nil, err
	}
	for alarm, isOn := range [...]bool{
		Lost:       n.store.Now().Sub(time.Unix(status.lostAt, 0)) < LossShownFor,
		Evicted:    len(days) > 0 || int(ranked.Val())+len(unfolded.changes().paths()) < status.Pages,
		Unfinished: status.LastRestore.IsUnfinished(),
		ManyPages:  n.store.isManyPages(int64(status.Pages)),
		LargeHash:  fields.Val() > manyFields,
	} {
		if isOn {
			alarms = append(alarms, Alarm(alarm))
		}
	}
	return alarms, nil
}

// evictedDays returns the days whose rankings Redis has evicted. It takes one command if there are none.
func (n *Numbers) evictedDays(ctx context.Context, days []DayTotal) (evicted []DayTotal, err error) {
	if days = slices.DeleteFunc(slices.Clone(days), func(day DayTotal) bool { return !day.Metric.HasRanking() }); len(days) == 0 {
		return nil, nil
	}
	keys := mapped(days, n.keys.day)
	found, err := conn.Get(ctx, n.redis, func(ctx context.Context, r redis.Cmdable) conn.Reply[int64] { return r.Exists(ctx, keys...) })
	exists := slices.Repeat([]int64{1}, len(days))
	if err == nil && int(found) < len(days) {
		exists, err = conn.GetEach(ctx, n.redis, keys, func(ctx context.Context, r redis.Cmdable, key string) conn.Reply[int64] { return r.Exists(ctx, key) })
	}
	for i, exists := range exists {
		if exists == 0 || days[i].Evicted {
			evicted = append(evicted, days[i])
		}
	}
	return evicted, err
}
