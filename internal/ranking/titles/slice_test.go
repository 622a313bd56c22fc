package titles

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"
	"time"
)

func TestASliceEndsWhenTheSiteAsksForARest(t *testing.T) {
	var refused atomic.Int64
	site := http.NewServeMux()
	site.Handle("/{$}", serves(`<title>Home</title>`))
	site.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		refused.Add(1)
		w.WriteHeader(http.StatusTooManyRequests)
	})
	var names []string
	for n := range 100 {
		names = append(names, fmt.Sprintf("/%d/", n))
	}
	reader := readerOf(t, site)
	found, mayGoOn := ReadSlice(t.Context(), reader.site, reader.namer, names, time.Now)
	if mayGoOn || refused.Load() > concurrency {
		t.Errorf("it sent %d requests, and may go on: %t", refused.Load(), mayGoOn)
	}
	for name, title := range found {
		if title.IsRead() {
			t.Errorf("%s counts as read", name)
		}
	}
}
