package busuanzi

import "testing"

func TestSpellsAnAddressAsBrowsersDo(t *testing.T) {
	for address, want := range map[string]string{
		"https://blog.test/posts/茶/":          "https://blog.test/posts/%E8%8C%B6/",
		"https://blog.test/%e8%8c%b6/100%/":   "https://blog.test/%e8%8c%b6/100%/",
		"https://blog.test/a b/(c)[d]'/#part": "https://blog.test/a%20b/(c)[d]'/",
		"HTTPS://茶.Test:8443?q=茶's":           "https://xn--cl1a.test:8443/?q=%E8%8C%B6%27s",
	} {
		if got := asBrowsersSend(address); got != want {
			t.Errorf("%s is spelled %s, want %s", address, got, want)
		}
	}
}
