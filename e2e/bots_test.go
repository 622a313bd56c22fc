package e2e

import "testing"

const (
	firefox   = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"
	googlebot = "Mozilla/5.0 (compatible; Googlebot/2.1)"
)

func TestBotsAndPrefetchesGetNumbersAndChangeNone(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, nil)
	c.view("/a/", "ann").counts()
	c.react("/a/", "like", 1, "ann").counts()
	liked := kinds(object{"like": 1})
	changesNothing(t, redis, func() {
		for _, bot := range []client{
			c.with("User-Agent", googlebot),
			c.with("User-Agent", "facebookexternalhit/1.1"),
			c.with("User-Agent", "Slackbot-LinkExpanding 1.0"),
			c.with("User-Agent", "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 HeadlessChrome/140.0.0.0 Safari/537.36"),
			c.with("Sec-Purpose", "prefetch;prerender"),
			c.with("Purpose", "prefetch"),
			c.with("X-Moz", "prefetch"),
		} {
			bot.view("/a/", "bob").shows(object{"counted": false, "reason": "bot", "views": 1, "uniques": 1, "reactions": liked})
			bot.react("/a/", "like", 1, "bob").shows(object{"counted": false, "reason": "bot", "reactions": liked})
		}
	})
}

func TestLibrariesAndInAppBrowsersCount(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, nil)
	for _, agent := range []string{
		"", "curl/8.5.0", "python-requests/2.32.3", "node", "okhttp/4.12.0", firefox,
		"Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Mobile/15E148 [FBAN/FBIOS;FBAV/480.0]",
		"Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Mobile/15E148 MicroMessenger/8.0.50",
		"Mozilla/5.0 (Linux; Android 14; CUBOT X70) Chrome/140.0.0.0 Mobile Safari/537.36 Instagram 350.0",
	} {
		c.with("User-Agent", agent).view("/a/", agent).counts()
	}
}
