package bot_test

import (
	"testing"

	"github.com/tally/tally/internal/counting/bot"
)

const (
	chrome  = "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36"
	iPhone  = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Mobile/15E148 "
	android = "Mozilla/5.0 (Linux; Android 14; CUBOT KINGKONG 9) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36 "
)

func onPhone(model string) string {
	return "Mozilla/5.0 (Linux; Android 14; " + model + ") AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36"
}

func TestSelfDeclaredBotsAreRecognised(t *testing.T) {
	for _, agent := range []string{
		"Googlebot-Image/1.0", "Twitterbot/1.0", "TelegramBot (like TwitterBot)", "Slackbot-LinkExpanding 1.0",
		"Mozilla/5.0 (compatible; Baiduspider/2.0)", "Mozilla/5.0 (compatible; Yahoo! Slurp)",
		"facebookexternalhit/1.1", "meta-externalagent/1.1", "WhatsApp/2.23.20.0", "Mediapartners-Google",
		"Mastodon/4.3.0 (http.rb/5.2.0; +https://social.example/)", "Mozilla/5.0 HeadlessChrome/140.0.0.0",
		chrome + " Chrome-Lighthouse", chrome + " BingPreview/1.0b", android + "(compatible; GPTBot/1.2)",
		chrome + " Playwright/1.0", chrome + " DatadogSynthetics", chrome + " (compatible; Google-Agent)",
		chrome + " (https://tea.example/about)", chrome + " Leaf/2.0 (leaf.io)", "Mozilla/5.0 (compatible; Leaf/2.0)",
		"Mozilla/5.0 (X11; Linux x86_64; Splunk Synthetics) AppleWebKit/537.36", onPhone("Pixel 2 Build/1; Storebot-Google/1.0"),
	} {
		if !bot.Is(agent) {
			t.Errorf("%q passed as a reader", agent)
		}
	}
}

func TestReadersAndServersAreNotBots(t *testing.T) {
	for _, agent := range []string{
		"", chrome, android, "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0",
		"curl/8.5.0", "Go-http-client/1.1", "python-requests/2.32", "okhttp/4.12.0", "node", "WordPress/6.8; https://example.com",
		iPhone + "[FBAN/FBIOS;FBAV/480.0]", iPhone + "Instagram 350.0", iPhone + "MicroMessenger/8.0.50",
		iPhone + "[Pinterest/iOS]", iPhone + "DuckDuckGo/7", iPhone + "GSA/380.0",
		android + "Telegram-Android/11.2", android + "baiduboxapp/13.60", android + "YandexSearch/24.10",
		onPhone("M bot 60"), onPhone("M bot 60 Build/NRD90M"), onPhone("Caboto"), chrome + " Caboto/1.0",
		onPhone("Pixel 7 Build/S1RSS32; wv") + " Instagram 290.0 Android (33/13; Google/google; Pixel 7)",
		onPhone("X70 Build/1; wv") + " [FBAN/FB4A;FBMF/CUBOT;]", iPhone + "Kwai/12.9 StatusHT/24 NetType/WIFI",
		android + "(Ecosia android@111.0)", "Mozilla/5.0 (compatible; MSIE 10.0; Windows NT 6.1; Trident/6.0)",
		"node-fetch/1.0 (+https://github.com/bitinn/node-fetch)", "Google-HTTP-Java-Client/1.45", "Apache-HttpClient/4.5",
		"Mozilla/5.0 (Windows NT 10.0; Microsoft Windows 10.0.22631; en-US) PowerShell/7.4.1",
	} {
		if bot.Is(agent) {
			t.Errorf("%q was taken for a bot", agent)
		}
	}
}

func BenchmarkIs(b *testing.B) {
	for name, agent := range map[string]string{"desktop": chrome, "phone": onPhone("K"), "app": iPhone + "MicroMessenger/8.0.50"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				bot.Is(agent)
			}
		})
	}
}
