//go:build unix

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

func TestAReadThatAFreezeCutShortIsNotBlamedOnTheSite(t *testing.T) {
	t.Parallel()
	for name, stalled := range map[string]string{"the home page": "/", "the post": "/posts/a/"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var thawed atomic.Bool
			blog := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				switch {
				case r.URL.Path == stalled && !thawed.Load():
					<-r.Context().Done()
				case r.URL.Path == "/posts/a/":
					fmt.Fprint(w, "<title>About a</title>")
				default:
					fmt.Fprint(w, "<title>Home</title>")
				}
			}))
			t.Cleanup(blog.Close)
			c, redis := serve(t, settings{"TALLY_SITE_URL": blog.URL})
			c.view("/posts/a/", "").counts()
			c.get("/top").succeeds()

			c.tally.Signal(syscall.SIGSTOP)
			time.Sleep(5 * time.Second) // past the read's own timeout
			thawed.Store(true)
			c.tally.Signal(syscall.SIGCONT)

			c.get("/top").shows(object{"top": []object{titled(blog.URL, "a", 1)}})
			mentions(t, redis.Client.HGet(t.Context(), "tally:{default}:titles", "/posts/a/").Val(), "About a")
		})
	}
}

func TestNewAndDueTitlesAreStoredBeforeTheAnswer(t *testing.T) {
	t.Parallel()
	for name, known := range map[string]string{"new": "", "due": `{"title":"Old","link":"/posts/a/","due":"2020-01-01T00:00:00Z"}`} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			blog := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Path != "/posts/a/" {
					http.NotFound(w, r)
					return
				}
				time.Sleep(200 * time.Millisecond) // slower than an answer that does not wait
				fmt.Fprint(w, "<title>About a</title>")
			}))
			t.Cleanup(blog.Close)
			c, redis := serve(t, settings{"TALLY_SITE_URL": blog.URL})
			c.view("/posts/a/", "").counts()
			redis.Do("HSET", "tally:{default}:titles", "/posts/a/", known)

			c.get("/top").succeeds()
			c.tally.Signal(syscall.SIGSTOP)
			defer c.tally.Signal(syscall.SIGCONT)
			mentions(t, redis.Client.HGet(t.Context(), "tally:{default}:titles", "/posts/a/").Val(), "About a")
		})
	}
}
