package bot

// Signs are in lower case, and count wherever they stand in an agent.
// The brand of an app will not do as one: its in-app browser carries the same name.
var (
	// crawlerSigns give any agent away.
	crawlerSigns = []string{
		"crawl", "spider", "slurp", "scrapy", "archiver", "preview", "headless", "prerender", "pingdom", "+http",
		"googleother", "google-inspectiontool", "google-read-aloud", "mediapartners-google", "feedfetcher",
		"meta-external", "chatgpt-user", "claude-user", "perplexity-user",
		"facebookexternalhit", "whatsapp/", "embedly", "iframely", "vkshare", "cardyb",
	}

	// browserSigns show that an agent claims to be a browser.
	browserSigns = []string{"applewebkit", "gecko", "trident", "presto", "mozilla/5.0 (compatible"}

	// appSigns show a browser inside an app, which may add any words of its own.
	appSigns = []string{"; wv)", "nettype/", "aliapp(", "instagram", "[fb"}

	// disguiseSigns give away only an agent that claims to be a browser, since an HTTP library may have them too.
	disguiseSigns = []string{
		// It says who runs it.
		"compatible", "http", "www.", ".com", ".net/", ".org", ".io", ".ai",
		"google-", "-google", "gecko; google", "google favicon", "cloudflare",
		// It says what it is for.
		"agent", "-user", "monitor", "observatory", "synthetic", "uptime", "status", "insights", "securityheaders",
		"check", "scan", "scrap", "inspect", "audit", "validat", "verif", "analy", "classif", "finder",
		"archive", "fetch", "render", "transcod", "screenshot", "thumb", "capture", "rss", "feed",
		// A program drives it.
		"playwright", "puppeteer", "selenium", "cypress", "phantomjs", "splash",
		"lighthouse", "gtmetrix", "ptst", "wkhtml", "dareboost", "debugbear", "neustar", "hotjar", "site24x7", "silktide",
	}

	// lookalikes hold a sign, but come from readers and servers.
	lookalikes = []string{
		"cubot", // a make of phone, which apps name a second time
		"compatible; msie", "compatible; konqueror",
		"+https://github.com/", // where HTTP libraries link to
	}
)
