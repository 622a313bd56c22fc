package backup

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/internal/testenv/storetest"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/conn"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// withoutOrigins matches what differs with a store's own random secret.
var withoutOrigins = regexp.MustCompile(`"origins":\[.*?\],|"crc32":".*"`)

// onRedis returns a store that calls onSend before each command.
func onRedis(t *testing.T, redis *testenv.Redis, onSend func()) *store.Store {
	connect, err := conn.ToURL(redis.URL())
	check(t, err)
	st := store.New(connect, store.Options{
		Prefix: "tally", MaxPages: 1000, Timezone: time.UTC, Now: time.Now, Log: slog.New(slog.DiscardHandler), OnSend: func(string) { onSend() },
	})
	t.Cleanup(func() { st.Close() })
	return st
}

func TestARestoreThatIsInterruptedAnywhereIsFinishedByRunningItAgain(t *testing.T) {
	var file strings.Builder
	file.WriteString(`{"tally":1}` + "\n")
	for _, site := range []string{"default", "docs"} {
		fmt.Fprintf(&file, `{"site":%q,"secret":"0123456789abcdef","rules":{"moved":{"/old/":"/1/"}},"figures":{"views:extra":5,"uniques":3}}`+"\n", site)
		for i := range 250 {
			fmt.Fprintf(&file, `{"page":"/%d/","figures":{"views":2,"like":1}}`+"\n", i)
		}
		fmt.Fprintf(&file, `{"ticket":"NDhQgZM2TdowfQiO","path":"/1/","figures":{"like":1}}
			{"day":%q,"metric":"views","count":2}
			{"ranked":"/1/","count":2}
			{"import":"umami","format":"umami"}
			{"share":"/2/","figures":{"views":2}}`+"\n", time.Now().UTC().AddDate(0, 0, -1).Format(time.DateOnly))
	}
	saved, err := Open(t.Context(), strings.NewReader(file.String()+`{"end":true}`))
	check(t, err)

	for name, mode := range map[string]Mode{"into empty": IntoEmpty, "add": Add, "replace": Replace} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			redis := testenv.StartRedis(t)
			whole := onRedis(t, redis, func() {})
			var results []string
			for stopAt, wasInterrupted := 1, true; wasInterrupted; stopAt++ {
				redis.Do("FLUSHALL")
				if mode != IntoEmpty {
					check(t, storetest.Add(t.Context(), whole.Site("default"), []store.Addition{{Path: "/old/", Record: "views=7"}}))
				}
				ctx, stop := context.WithCancel(t.Context())
				sent := 0
				_, err := saved.Restore(ctx, onRedis(t, redis, func() {
					if sent++; sent == stopAt {
						stop()
					}
				}), mode)
				if stop(); err != nil {
					_, again := saved.Restore(t.Context(), whole, mode)
					check(t, again)
				}
				var out bytes.Buffer
				_, exportErr := Export(t.Context(), &out, whole, []string{"default", "docs"}, time.Time{})
				check(t, exportErr)
				results, wasInterrupted = append(results, withoutOrigins.ReplaceAllString(out.String(), "")), sent >= stopAt
			}
			for i, got := range results {
				if diff := cmp.Diff(results[len(results)-1], got); diff != "" || len(results) < 30 {
					t.Fatalf("stopped at command %d of %d (-whole +got):\n%s", i+1, len(results), diff)
				}
			}
		})
	}
}

func TestAnExportThatACorrectionOvertakesFails(t *testing.T) {
	redis := testenv.StartRedis(t)
	owner := onRedis(t, redis, func() {}).Site("default")
	check(t, storetest.Add(t.Context(), owner, []store.Addition{{Path: "/a/", Record: "views=7"}, {Path: "/b/", Record: "views=7"}}))
	for name, export := range map[string]func(*store.Store, io.Writer) error{
		"backup": func(from *store.Store, out io.Writer) error {
			_, err := Export(t.Context(), out, from, []string{"default"}, time.Time{})
			return err
		},
		"table": func(from *store.Store, out io.Writer) error {
			return ExportCSV(t.Context(), out, from, []string{"default"})
		},
	} {
		var out bytes.Buffer
		sent := 0
		err := export(onRedis(t, redis, func() {
			if sent++; sent == 5 {
				_, err := owner.Set(t.Context(), "/a/", "views", 1)
				check(t, err)
			}
		}), &out)
		if !errors.Is(err, ErrOvertaken) || strings.Contains(out.String(), `"end"`) {
			t.Errorf("%s: got %v and %s", name, err, &out)
		}
	}
}
