package backup

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/internal/testenv/storetest"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/conn"
)

func TestALargeTableIsWrittenWhileItIsRead(t *testing.T) {
	redis := testenv.StartRedis(t)
	pages, want := []store.Addition{{Path: "/liked/", Record: "views=1 like=2"}}, []string{"default,/liked/,,1,0,2"}
	for n := range 5 * conn.Chunk {
		pages = append(pages, store.Addition{Path: fmt.Sprintf("/%d/", n), Record: "views=7"})
		want = append(want, fmt.Sprintf("default,/%d/,,7,0,0", n))
	}
	check(t, storetest.Add(conn.ForOwner(t.Context()), onRedis(t, redis, func() {}).Site("default"), pages))

	var out strings.Builder
	sizes := map[int]bool{} // of the output, whenever a command is sent
	check(t, ExportCSV(conn.ForOwner(t.Context()), &out, onRedis(t, redis, func() { sizes[out.Len()] = true }), []string{"default"}))
	rows := strings.Fields(out.String())
	if rows[0] != "\uFEFFsite,path,title,views,uniques,like" || !slices.Equal(slices.Sorted(slices.Values(rows[1:])), slices.Sorted(slices.Values(want))) {
		t.Errorf("got %d rows under %q, want each of %d once", len(rows)-1, rows[0], len(want))
	}
	if len(sizes) < 3 {
		t.Errorf("the output grew only %d times while Redis was read", len(sizes)-1)
	}
}
