package webdriver

import (
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
)

// web is all that a browser can reach: HTTPS sites under .test, through a proxy that refuses everything else.
type web struct {
	proxy  *net.TCPAddr
	server *httptest.Server // serves every site
	sites  http.ServeMux    // by host
	count  atomic.Int64
}

func startWeb(t testing.TB) *web {
	w := new(web)
	w.server = httptest.NewUnstartedServer(&w.sites)
	w.server.Config.ErrorLog = log.New(io.Discard, "", 0) // browsers drop spare connections in mid-handshake
	w.server.StartTLS()
	t.Cleanup(w.server.Close)
	proxy := httptest.NewServer(http.HandlerFunc(w.tunnel))
	t.Cleanup(proxy.Close)
	w.proxy = proxy.Listener.Addr().(*net.TCPAddr)
	return w
}

// Serve puts a site on a new host, such as blog-1.test, and returns that.
// A browser keeps storage by host, so it comes to each site as a new reader.
func (w *web) Serve(name string, site http.Handler) (host string) {
	host = fmt.Sprintf("%s-%d.test", name, w.count.Add(1))
	w.sites.Handle(host+"/", site)
	return host
}

func (w *web) tunnel(response http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodConnect || !strings.HasSuffix(r.Host, ".test:443") {
		http.Error(response, "only https://*.test can be reached", http.StatusForbidden)
		return
	}
	server, err := net.Dial("tcp", w.server.Listener.Addr().String())
	if err != nil {
		http.Error(response, err.Error(), http.StatusBadGateway)
		return
	}
	defer server.Close()
	browser, _, err := http.NewResponseController(response).Hijack()
	if err != nil {
		return
	}
	_, _ = io.WriteString(browser, "HTTP/1.1 200 OK\r\n\r\n")
	go func() {
		defer browser.Close()
		_, _ = io.Copy(browser, server)
	}()
	_, _ = io.Copy(server, browser)
}
