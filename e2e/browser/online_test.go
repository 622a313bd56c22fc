package browser

import "testing"

const (
	online    = `<span id="online" data-tally="online" hidden></span>`
	heartbeat = "POST /heartbeat"
)

func TestOnlyPagesThatAskForItBeat(t *testing.T) {
	b := newBlog(t, pages{"/quiet/": script + views, "/shown/": script + online, "/asked/": scriptWith("data-online")})
	for path, beats := range map[string]int{"/quiet/": 0, "/shown/": 3, "/asked/": 3} {
		b.visit(path)
		b.wait(75)
		b.sentTimes(heartbeat, beats)
	}
}

func TestEachTabIsOnlineOnce(t *testing.T) {
	b := newBlog(t, pages{"/": script + online})
	b.visit("/")
	b.reload()
	b.Expect(`shown("#online")`, []string{"1"})
	second := readIn(b.NewTab(), b.origin)
	second.visit("/")
	second.Expect(`shown("#online")`, []string{"2"})
}

func TestHiddenTabDoesNotBeat(t *testing.T) {
	b := newBlog(t, pages{"/": script + online})
	b.visit("/")
	b.sentTimes(heartbeat, 1)
	b.Hide()
	b.wait(120)
	b.sentTimes(heartbeat, 0)
	b.Show()
	b.wait(29)
	b.sentTimes(heartbeat, 1)
}

func TestBeatsStopFiveMinutesAfterTheLastInput(t *testing.T) {
	b := newBlog(t, pages{"/": script + online})
	b.visit("/")
	b.wait(100)
	b.Press("a")
	b.takeRequests()
	b.wait(300)
	b.sentTimes(heartbeat, 10)
	b.wait(600)
	b.sentTimes(heartbeat, 0)

	b.Press("a")
	b.wait(29)
	b.sentTimes(heartbeat, 1)
}
