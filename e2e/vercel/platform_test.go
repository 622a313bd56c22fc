//go:build linux

// Package vercel tests Tally behind the proxy that Vercel's Go builder puts in front of it.
package vercel

import (
	"encoding/json"
	"io"
	"maps"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/internal/testenv/upstashtest"
)

func TestMain(m *testing.M) { testenv.Main(m) }

const (
	// proxyAddr is built into the proxy. So there is one instance at a time, and no test here is parallel.
	proxyAddr = "127.0.0.1:3000"
	// requestsPerInstance shares no factor with the lengths of the tests' rounds, so instances end at every step of one.
	requestsPerInstance = 7
	adminToken          = "a-token-for-the-owner"
)

// platform plays the rest of Vercel. It names the reader in X-Forwarded-For, freezes
// the instance after every answer, and drops it without warning every few requests.
type platform struct {
	t       *testing.T
	redis   *testenv.Redis
	upstash *upstashtest.Server
	client  http.Client
	dir     string
	env     []string
	log     *os.File

	proxy    *exec.Cmd // leads the instance's process group; nil if there is no instance
	answered int       // by this instance
}

// deploy sets what the Deploy button does, for a blog at a stand-in's address.
func deploy(t *testing.T, more testenv.Settings) *platform {
	builder := filepath.Join(testenv.NodeModules(t, "."), "@vercel", "go")
	p := &platform{t: t, redis: testenv.StartRedis(t), dir: t.TempDir(), client: http.Client{Transport: new(http.Transport)}}
	p.upstash = upstashtest.Start(t, p.redis.Addr)
	settings := testenv.Settings{
		"VERCEL": "1", "TALLY_HOSTS": "blog.test", "TALLY_ADMIN_TOKEN": adminToken,
		"REDIS_URL": p.redis.URL(), "KV_URL": p.redis.URL(), "KV_REST_API_URL": p.upstash.URL, "KV_REST_API_TOKEN": p.upstash.Token,
		"TALLY_BIND": "127.0.0.1", "TALLY_SITE_URL": startBlog(t), "TALLY_TIMEZONE": testenv.ZoneAtNoon(),
	}
	maps.Copy(settings, more)
	for name, value := range settings {
		p.env = append(p.env, name+"="+value)
	}

	proxy, err := os.ReadFile(filepath.Join(builder, "bin", "proxy-linux-"+runtime.GOARCH))
	p.must(err)
	p.must(os.WriteFile(filepath.Join(p.dir, "proxy"), proxy, 0o700))
	p.must(os.Symlink(testenv.Binary(t), filepath.Join(p.dir, "user-server"))) // the name that the proxy runs
	p.log, err = os.Create(filepath.Join(p.dir, "log"))
	p.must(err)
	t.Cleanup(func() {
		p.dropInstance()
		p.log.Close()
		if log, _ := os.ReadFile(p.log.Name()); t.Failed() || strings.Contains(string(log), "DATA RACE") {
			t.Errorf("the instances' log:\n%s", log)
		}
	})
	return p
}

func (p *platform) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *platform) startInstance() {
	probe, err := net.Listen("tcp", proxyAddr)
	if err != nil {
		p.t.Fatalf("Vercel's proxy needs %s: %v", proxyAddr, err)
	}
	probe.Close()

	proxy := exec.Command("./proxy")
	proxy.Dir, proxy.Env, proxy.Stdout, proxy.Stderr = p.dir, p.env, p.log, p.log
	proxy.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	p.must(proxy.Start())
	p.proxy, p.answered = proxy, 0
	testenv.Eventually(p.t, "the proxy to listen", func() bool {
		conn, err := net.Dial("tcp", proxyAddr)
		return err == nil && conn.Close() == nil
	})
}

func (p *platform) dropInstance() {
	if p.proxy != nil {
		p.signal(syscall.SIGKILL)
		_ = p.proxy.Wait() // it was killed
		p.client.CloseIdleConnections()
		p.proxy = nil
	}
}

func (p *platform) signal(signal syscall.Signal) { p.must(syscall.Kill(-p.proxy.Process.Pid, signal)) }

// invoke gives an instance one request from an address, and wants a 200.
func (p *platform) invoke(from, method, target, body string, header http.Header) (http.Header, []byte) {
	p.t.Helper()
	if p.answered == requestsPerInstance {
		p.dropInstance()
	}
	if p.proxy == nil {
		p.startInstance()
	}
	request, err := http.NewRequestWithContext(p.t.Context(), method, "http://"+proxyAddr+target, strings.NewReader(body))
	p.must(err)
	request.Header.Set("User-Agent", "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0")
	maps.Copy(request.Header, header)
	request.Header.Set("X-Forwarded-For", from)

	p.answered++
	p.signal(syscall.SIGCONT)
	defer p.signal(syscall.SIGSTOP)
	response, err := p.client.Do(request)
	p.must(err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if p.must(err); response.StatusCode != http.StatusOK {
		p.t.Fatalf("%s %s: %s: %s", method, target, response.Status, answer)
	}
	return response.Header, answer
}

// numbers has the fields of all the answers that the tests read.
type numbers struct {
	Counted        bool
	Reason         string
	SitePv, Online int
	Reactions      map[string]int
	Top            []ranked
}

type ranked struct {
	Path, Title string
	Score       int
}

// ask sends what a page of the blog would. A body makes it a POST.
func (p *platform) ask(from, target, body string, forged ...string) (got numbers) {
	p.t.Helper()
	method, header := http.MethodGet, http.Header{"Origin": {"https://blog.test"}}
	if body != "" {
		method = http.MethodPost
	}
	for _, address := range forged {
		for _, name := range []string{"X-Real-IP", "Fly-Client-IP", "CF-Connecting-IP", "True-Client-IP"} {
			header.Add(name, address)
		}
	}
	_, answer := p.invoke(from, method, target, body, header)
	p.must(json.Unmarshal(answer, &got))
	return got
}

func (p *platform) asOwner(route, body string) {
	p.t.Helper()
	p.invoke("203.0.113.1", http.MethodPost, "/admin/api/"+route, body, http.Header{"Authorization": {"Bearer " + adminToken}})
}
