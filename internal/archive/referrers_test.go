package archive

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tally/tally/internal/backup"
	"github.com/tally/tally/store"
)

const referrers = "SELECT " + dayAsText + ", host, path, total FROM tally_referrers"

func (b *blog) refer(host, path string, times int) {
	b.t.Helper()
	for range times {
		_, err := b.site.View(ctx, store.View{Target: store.Target{Path: path}, Visitor: "ann", Referrer: host})
		b.must(err)
	}
}

// wasSent wants today's referrers and visitors in Redis.
func (b *blog) wasSent(want string) {
	b.t.Helper()
	hosts, err := b.site.Referrers(ctx, b.Store.LastDays(1), store.SiteEntry)
	b.must(err)
	counts, err := b.site.Counts(ctx, nil)
	b.must(err)
	if got := fmt.Sprint(hosts, counts.Today.Visitors); got != want {
		b.t.Errorf("Redis has %s, want %s", got, want)
	}
}

func TestReferrersAndDailyVisitorsComeBackAfterALoss(t *testing.T) {
	onEach(t, func(b *blog) {
		b.refer("t.co", "/a/", 2)
		rollBack := b.checkpoint()
		b.refer("t.co", "/b/", 1)
		b.refer("google.com", "/a/", 4)
		b.refer(strings.Repeat("x", maxHost)+".example", "/a/", 1)
		b.tick()
		b.archived(referrers, "2100-01-01 t.co /a/ 2", "2100-01-01 t.co /b/ 1", "2100-01-01 google.com /a/ 4")
		for _, lose := range []func(){
			rollBack,
			func() { b.redis.Do("FLUSHALL") },
			func() { b.redis.Do("DEL", "tally:{default}:referrers:2100-01-01") },
		} {
			lose()
			b.restore()
			b.restore()
			b.wasSent("[{google.com 4} {t.co 3} {other 1}] 1")
			b.tick()
		}
	})
}

func TestArchivedReferrersFollowMergesAndDeletesBeyondTheDaysThatRedisKeeps(t *testing.T) {
	onEach(t, func(b *blog) {
		b.refer("t.co", "/a/", 2)
		b.refer("t.co", "/b/", 1)
		b.refer("google.com", "/c/", 1)
		b.tick()
		b.passDays(200)
		b.refer("google.com", "/c/", 1)
		b.tick()
		b.merge("/a/", "/b/")
		b.must(b.site.Delete(ctx, []string{"/c/"}))
		b.tick()
		b.archived(referrers, "2100-01-01 t.co /b/ 3")
	})
}

func TestABackupHasReferrersAndDailyVisitors(t *testing.T) {
	onEach(t, func(b *blog) {
		b.refer("t.co", "/a/", 2)
		b.refer("google.com", "/a/", 1)
		saved := b.export()
		b.refer("spam.example", "/a/", 5)
		b.load(saved, backup.Replace)
		b.wasSent("[{t.co 2} {google.com 1}] 1")
	})
}
