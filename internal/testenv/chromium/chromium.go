// Package chromium drives a real browser that can reach only this machine.
package chromium

import (
	"context"
	"slices"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/tally/tally/internal/testenv"
)

// UserAgent is an ordinary reader's. Tally takes headless Chromium's own for a bot.
const UserAgent = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36"

// loopbackOnly sends blog.test and its subdomains to this machine, and lets nothing else be reached.
const loopbackOnly = "MAP blog.test 127.0.0.1, MAP *.blog.test 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"

// shared is the one browser that a package's tests share.
var shared struct {
	once sync.Once
	ctx  context.Context
	stop context.CancelFunc
	err  error
}

// Main replaces testenv.Main in a package that opens tabs: it also ends the browser after the last test.
func Main(m *testing.M) {
	testenv.Main(m)
	if shared.stop != nil {
		_ = chromedp.Cancel(shared.ctx) // stop kills a browser that would not close
		shared.stop()
	}
}

func start(t testing.TB) context.Context {
	t.Helper()
	testenv.OnlyInCI(t)
	program := testenv.Program(t, "chromium")
	shared.once.Do(func() {
		// The defaults turn off background networking, and the sandbox only for root.
		allocator, stop := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
			chromedp.ExecPath(program),
			chromedp.UserAgent(UserAgent),
			chromedp.DisableGPU,
			chromedp.Flag("host-resolver-rules", loopbackOnly),
			chromedp.Flag("no-proxy-server", true),
			chromedp.Flag("disable-quic", true),
			chromedp.Flag("disable-component-update", true),
		)...)
		shared.stop = stop
		shared.ctx, _ = chromedp.NewContext(allocator)
		shared.err = chromedp.Do(shared.ctx)
	})
	if shared.err != nil {
		t.Fatalf("starting Chromium: %v", shared.err)
	}
	return shared.ctx
}

// Tab is a visible page in Chromium that lives as long as its test.
type Tab struct {
	t   testing.TB
	ctx context.Context

	mu       sync.Mutex
	requests []string
	errors   []string
}

// NewTab opens a tab with storage of its own. An uncaught error fails the test, unless TakeErrors took it.
func NewTab(t testing.TB) *Tab {
	t.Helper()
	return openTab(start(t), t, chromedp.WithNewBrowserContext())
}

// NewTab opens another tab of the same reader.
func (tab *Tab) NewTab() *Tab {
	tab.t.Helper()
	return openTab(tab.ctx, tab.t)
}

func openTab(parent context.Context, t testing.TB, options ...chromedp.ContextOption) *Tab {
	t.Helper()
	tab := &Tab{t: t}
	ctx, closeTab := chromedp.NewContext(parent, append(options, chromedp.WithListener(tab.record))...)
	tab.ctx = ctx
	t.Cleanup(func() {
		for _, text := range tab.TakeErrors() {
			t.Errorf("uncaught in the page: %s", text)
		}
		closeTab()
	})
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("opening a tab: %v", err)
	}
	return tab
}

func (tab *Tab) record(event any) {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	switch event := event.(type) {
	case *network.EventRequestWillBeSent:
		tab.requests = append(tab.requests, event.Request.Method+" "+event.Request.URL)
	case *runtime.EventExceptionThrown:
		tab.errors = append(tab.errors, (&chromedp.ExceptionError{ExceptionDetails: event.ExceptionDetails}).Error())
	}
}

// Requests lists all that the tab has asked for, each as "METHOD URL".
func (tab *Tab) Requests() []string {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	return slices.Clone(tab.requests)
}

// TakeErrors returns the uncaught errors and unhandled rejections since the last call.
func (tab *Tab) TakeErrors() []string {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	taken := tab.errors
	tab.errors = nil
	return taken
}
