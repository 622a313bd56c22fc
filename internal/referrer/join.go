package referrer

import (
	"cmp"
	"strings"
)

// searchEngines gives one host for each engine, by the name that comes before its national endings.
var searchEngines = map[string]string{
	"google":       "google.com",
	"yandex":       "yandex.com",
	"search.yahoo": "search.yahoo.com",
}

// aliases are other names of a site.
var aliases = map[string]string{
	// Other editions
	"cn.bing.com":         "bing.com",
	"global.bing.com":     "bing.com",
	"html.duckduckgo.com": "duckduckgo.com",
	"lite.duckduckgo.com": "duckduckgo.com",
	"old.reddit.com":      "reddit.com",
	"twitter.com":         "x.com",
	"ya.ru":               "yandex.com",

	// Hosts through which a site sends its outgoing links
	"away.vk.com":     "vk.com",
	"go.bsky.app":     "bsky.app",
	"l.facebook.com":  "facebook.com",
	"l.instagram.com": "instagram.com",
	"l.messenger.com": "messenger.com",
	"l.threads.com":   "threads.com",
	"link.csdn.net":   "csdn.net",
	"link.juejin.cn":  "juejin.cn",
	"link.zhihu.com":  "zhihu.com",
	"lm.facebook.com": "facebook.com",
	"lnkd.in":         "linkedin.com",
	"out.reddit.com":  "reddit.com",
	"t.co":            "x.com",

	// Android apps, whose referrer is android-app://NAME. Any other app keeps its name.
	"com.google.android.gm":                   "mail.google.com",
	"com.google.android.googlequicksearchbox": "google.com",
	"com.linkedin.android":                    "linkedin.com",
	"com.reddit.frontpage":                    "reddit.com",
	"com.slack":                               "slack.com",
	"com.twitter.android":                     "x.com",
	"org.telegram.messenger":                  "t.me",
}

// joined returns the one host that stands for all the names of a site.
func joined(host string) string {
	host = withoutEdition(host)
	name := beforeCountry(host)
	if strings.HasSuffix(name, ".search.yahoo") { // Yahoo puts the country first: uk.search.yahoo.com
		name = "search.yahoo"
	}
	return cmp.Or(aliases[host], searchEngines[name], host)
}

// withoutEdition drops www. and the prefixes of mobile sites, unless that leaves only an ending, as of m.me.
func withoutEdition(host string) string {
	switch label, rest, _ := strings.Cut(host, "."); label {
	case "www", "m", "mobile", "wap":
		if strings.Contains(rest, ".") {
			return withoutEdition(rest)
		}
	}
	return host
}

// beforeCountry returns what comes before .com, or before a national ending such as .de, .co.uk or .com.hk.
func beforeCountry(host string) string {
	if dot := len(host) - len(".uk"); host[dot] == '.' {
		host = strings.TrimSuffix(host[:dot], ".co")
	}
	return strings.TrimSuffix(host, ".com")
}
