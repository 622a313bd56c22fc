package handlers

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"log/slog"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/valyala/fasthttp"

	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/internal/counting"
	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/conn"
	"github.com/tally/tally/store/record"
)

func TestMain(m *testing.M) { testenv.Main(m) }

type (
	settings = map[string]string
	object   = map[string]any
)

// midnight is in the future, because Redis expires keys by its own clock.
var midnight = time.Date(2100, 1, 1, 0, 0, 0, 0, time.UTC)

// deployment is instances of Tally on one Redis. They run in this process, so that their clock can be moved.
type deployment struct {
	t       *testing.T
	redis   *testenv.Redis
	config  *config.Config
	elapsed atomic.Int64
	owner   *store.Numbers

	instances     []instance
	requests, ids atomic.Int64
	lifetime      int64 // of an instance, in requests; 0 is for good
	mayFail       bool
}

type instance struct {
	handle fasthttp.RequestHandler
	store  *store.Store
}

func deploy(t *testing.T, instances int, given settings) *deployment {
	blog := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(blog.Close)
	env := settings{"TALLY_HOSTS": "blog.test", "TALLY_SITE_URL": blog.URL}
	maps.Copy(env, given)
	cfg, err := config.Parse(env)
	if err != nil {
		t.Fatal(err)
	}
	d := &deployment{t: t, redis: testenv.StartRedis(t), config: cfg}
	d.owner = d.start().store.Site("default")
	for range instances {
		d.instances = append(d.instances, d.start())
	}
	return d
}

func (d *deployment) now() time.Time          { return midnight.Add(time.Duration(d.elapsed.Load())) }
func (d *deployment) pass(time time.Duration) { d.elapsed.Add(int64(time)) }

func (d *deployment) start() instance {
	connect, err := conn.ToURL(d.redis.URL())
	if err != nil {
		d.t.Fatal(err)
	}
	cfg, log := d.config, slog.New(slog.DiscardHandler)
	st := store.New(connect, store.Options{
		Prefix: cfg.Prefix, MaxPages: cfg.MaxPages, RepeatWindow: cfg.RepeatWindow, Timezone: cfg.Timezone, Now: d.now, Log: log,
	})
	d.t.Cleanup(func() { st.Close() })
	return instance{newApp(HTTPServer{Config: cfg, Store: st, Counter: counting.New(cfg, st, d.now), Log: log}).Handler(), st}
}

func (d *deployment) restart() {
	for i, old := range d.instances {
		old.store.Close()
		d.instances[i] = d.start()
	}
}

func (d *deployment) record(path string) record.Record {
	records, err := d.owner.Records(d.t.Context(), []string{path})
	if err != nil {
		d.t.Fatal(err)
	}
	return records[0]
}

// reply is the fields of an answer that these tests look at.
type reply struct {
	Status    int
	Counted   bool
	Reason    string
	Views     any
	Online    int
	Challenge struct {
		Prefix, Hash string
		Max          int
	}
}

func (r reply) outcome() string {
	if r.Counted {
		return "counted"
	} else if r.Status != http.StatusOK {
		return strconv.Itoa(r.Status)
	}
	return r.Reason
}

func (r reply) solve() string {
	for n := range r.Challenge.Max + 1 {
		proof := r.Challenge.Prefix + strconv.Itoa(n)
		if sum := sha256.Sum256([]byte(proof)); "0123456789abcdef"[sum[0]>>4] == r.Challenge.Hash[0] && fmt.Sprintf("%x", sum) == r.Challenge.Hash {
			return proof
		}
	}
	return "no answer"
}

// address sends requests as a page of the site would, each with a new user agent, to each instance in turn.
type address struct {
	*deployment
	ip     string
	solves bool
}

func (d *deployment) from(ip string) address { return address{deployment: d, ip: ip} }

func (a address) solving() address {
	a.solves = true
	return a
}

func (a address) send(method, target, body string) (r reply) {
	n := a.requests.Add(1)
	if a.lifetime > 0 && n%a.lifetime == 0 {
		a.restart()
	}
	var request fasthttp.Request
	request.Header.SetMethod(method)
	request.SetRequestURI(target)
	request.Header.Set("Origin", "https://blog.test")
	request.Header.SetUserAgent(fmt.Sprint("Mozilla/5.0 Firefox/", n))
	request.SetBodyString(body)
	var call fasthttp.RequestCtx
	call.Init(&request, &net.TCPAddr{IP: net.ParseIP(a.ip)}, nil)
	a.instances[int(n)%len(a.instances)].handle(&call)
	_ = json.Unmarshal(call.Response.Body(), &r) // other protocols answer in other shapes
	if r.Status = call.Response.StatusCode(); r.Status != http.StatusOK && r.Status != http.StatusTooManyRequests && !a.mayFail {
		a.t.Errorf("%s %s %s: %d %s", method, target, body, r.Status, call.Response.Body())
	}
	return r
}

func (a address) post(target string, body object) reply {
	text, _ := json.Marshal(body)
	r := a.send(http.MethodPost, target, string(text))
	if a.solves && r.Reason == "challenge" && body["proof"] == nil {
		body["proof"] = r.solve()
		return a.post(target, body)
	}
	return r
}

func (a address) newID() string { return fmt.Sprint("id-", a.ids.Add(1)) }

func (a address) view(path string) reply {
	return a.post("/view", object{"path": path, "visitor": a.newID()})
}

func (a address) like(path string) reply {
	return a.post("/react", object{"path": path, "kind": "like", "ticket": a.newID()})
}

// wantOutcomes does something as often as the outcomes add up to, and wants just those.
func wantOutcomes(t *testing.T, want map[string]int, do func(i int) reply) {
	t.Helper()
	got, i := map[string]int{}, 0
	for _, times := range want {
		for range times {
			got[do(i).outcome()]++
			i++
		}
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
