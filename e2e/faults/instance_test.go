package faults

import (
	"os"
	"syscall"
	"testing"
	"time"
)

func TestInstanceEnded(t *testing.T) {
	for _, c := range []struct {
		name     string
		signal   os.Signal
		exitCode int
	}{
		{"killed", os.Kill, -1},
		{"stopped", syscall.SIGTERM, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			route := plainRoute(t)
			route.proxy.Delay(40 * time.Millisecond) // so that the signal finds writes under way
			l := loadOn(t, route.settings)
			l.around(func() {
				for _, in := range l.instances {
					in.run.Load().ending.Store(true)
					in.Signal(c.signal)
					if code := in.Wait(); code != c.exitCode {
						t.Errorf("exit code %d, want %d", code, c.exitCode)
					}
					in.run.Store(nil)
					in.Start()
					in.run.Store(&run{url: in.URL})
					l.awaitCounting()
				}
			})
			l.audit(route.redis)
		})
	}
}
