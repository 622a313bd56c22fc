package store

import (
	"context"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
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
func (s *Site) Alarms(ctx context.Context) (alarms []Alarm, err error) {
	status, err := s.Status(ctx, s.store.RankedDays()...)
	if err != nil {
		return nil, err
	}
	days, err := s.evictedDays(ctx, status.Days)
	if err != nil {
		return nil, err
	}
	var pages *redis.StringCmd
	var ranked, fields *redis.IntCmd
	err = s.store.link.do(ctx, func(ctx context.Context, c redis.Cmdable) error {
		pipeline := c.Pipeline()
		pages = pipeline.HGet(ctx, s.keys.counts(), fieldPages)
		ranked, fields = pipeline.ZCard(ctx, s.keys.allTime(Views)), pipeline.HLen(ctx, s.keys.counts())
		_, _ = pipeline.Exec(ctx) // a site with no pages makes the first command fail
		return fields.Err()
	})
	for alarm, isOn := range [...]bool{
		Lost:       s.store.now().Sub(time.Unix(status.lostAt, 0)) < LossShownFor,
		Evicted:    len(days) > 0 || (err == nil && ranked.Val() < number(pages.Val())),
		Unfinished: status.LastRestore.IsUnfinished(),
		ManyPages:  s.store.isManyPages(int64(status.Pages)),
		LargeHash:  err == nil && fields.Val() > manyFields,
	} {
		if isOn {
			alarms = append(alarms, Alarm(alarm))
		}
	}
	return alarms, err
}

// evictedDays returns the days whose rankings Redis has evicted. It takes one command if there are none.
func (s *Site) evictedDays(ctx context.Context, days []DayTotal) (evicted []DayTotal, err error) {
	if len(days) == 0 {
		return nil, nil
	}
	keys := mapped(days, func(day DayTotal) string { return s.keys.day(day.Metric, day.Day) })
	found, err := readFor(ctx, s.store.link, func(ctx context.Context, c redis.Cmdable) (int64, error) {
		return c.Exists(ctx, keys...).Result()
	})
	exists := slices.Repeat([]int64{1}, len(days))
	if err == nil && int(found) < len(days) {
		exists, err = each(ctx, s.store.link, keys, func(ctx context.Context, p redis.Pipeliner, key string) reply[int64] {
			return p.Exists(ctx, key)
		})
	}
	for i, exists := range exists {
		if exists == 0 || days[i].Evicted {
			evicted = append(evicted, days[i])
		}
	}
	return evicted, err
}

// lookout raises the alarms that the replies to writes show, at no cost while all is well.
type lookout struct {
	mu       sync.Mutex
	serial   int64 // the highest in any reply
	raisedOn map[Alarm]Day
}

// vitals are the parts of a write's reply that the lookout reads.
type vitals struct {
	serial, pages int64
	fields        int64 // of the counts hash; known only to a day's first write
	evicted       bool
}

func (l *lookout) lastSerial() int64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.serial
}

// inspect takes the reply to a write that counted, and that was sent when the serial was at before.
func (s *Site) inspect(ctx context.Context, before int64, v vitals, now time.Time) {
	for _, alarm := range s.lookout.newAlarms(before, v, s.store.isManyPages(v.pages), dayOf(now)) {
		if alarm == Lost { // noted for `tally doctor` and the other instances; the log gets it either way
			_ = s.store.link.putFields(ctx, s.keys.counts(), []string{fieldLost, strconv.FormatInt(now.Unix(), 10)})
		}
		if tell := s.store.options.OnAlarm; tell != nil {
			tell(s.name, alarm)
		}
	}
}

// newAlarms gives every loss, and each other alarm once a day.
func (l *lookout) newAlarms(before int64, v vitals, manyPages bool, today Day) (alarms []Alarm) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if v.serial <= before && l.serial >= before { // the second test leaves it to one of the writes that saw it
		l.serial, alarms = v.serial, []Alarm{Lost}
	}
	l.serial = max(l.serial, v.serial)
	for alarm, isOn := range [...]bool{Evicted: v.evicted, ManyPages: manyPages, LargeHash: v.fields > manyFields} {
		if alarm := Alarm(alarm); isOn && l.raisedOn[alarm] != today {
			l.raisedOn[alarm], alarms = today, append(alarms, alarm)
		}
	}
	return alarms
}

// mendRankings makes evicted rankings anew: those of all time from the pages, and those of days empty.
func (s *Site) mendRankings(ctx context.Context) error {
	totals, err := s.DayTotals(ctx, s.store.RankedDays())
	if err == nil {
		totals, err = s.evictedDays(ctx, totals)
	}
	for _, day := range totals {
		if day.Total = 0; err == nil {
			err = s.AddDay(ctx, day, nil)
		}
	}
	if err != nil {
		return err
	}
	paths, err := s.Paths(ctx, func(string) bool { return true })
	if err != nil {
		return err
	}
	return s.Add(ctx, mapped(paths, func(path string) Addition { return Addition{Path: path} }))
}
