package config

import (
	"os"
	"strings"
	"testing"
	"time"
)

func TestTheExampleListsEverySettingAtItsDefault(t *testing.T) {
	data, err := os.ReadFile("../../.env.example")
	if err != nil {
		t.Fatal(err)
	}
	example, err := parseDotenv(data)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Parse(example); err != nil {
		t.Error(err)
	}
	for _, s := range new(draft).settings() {
		if value, listed := example[s.name]; !listed || value != s.fallback {
			t.Errorf("%s is %q (listed: %v), want %q", s.name, value, listed, s.fallback)
		}
		delete(example, s.name)
	}
	if len(example) > 0 {
		t.Errorf("these are not settings: %v", example)
	}
}

func TestEmptyValuesMeanTheDefaults(t *testing.T) {
	c, err := Parse(map[string]string{"PORT": "", "TALLY_REPEAT_WINDOW": " "})
	if err != nil {
		t.Fatal(err)
	}
	if c.Port != 8080 || c.RepeatWindow != time.Hour || c.ReactionLimit.String() != "20/10m" || len(c.Reactions) != 4 ||
		c.Timezone != time.UTC || c.RedisURL != "" || c.OnFly || c.Sites.Default().URL != nil || c.Sites.Default().Home != "/" {
		t.Errorf("got %+v", c)
	}
}

func TestSettingsBuildOnEachOther(t *testing.T) {
	c, err := Parse(map[string]string{
		"KV_URL": "rediss://:pw@kv.example:6379", "PORT": "0", "FLY_APP_NAME": "app", "TALLY_REPEAT_WINDOW": "0",
		"TALLY_SITE_URL": "https://name.github.io/blog", "TALLY_SLUG_PATH": "/blog/?p={slug}", "TALLY_SITES": "docs=docs.example",
	})
	if err != nil {
		t.Fatal(err)
	}
	if name, err := c.Pages.FromSlug("12"); name != "/blog/?p=12" {
		t.Errorf("slug 12 is %q, %v", name, err)
	}
	if c.RedisURL != "rediss://:pw@kv.example:6379" || c.Port != 0 || !c.OnFly || c.RepeatWindow != 0 ||
		!c.Sites.Default().Has("name.github.io") || len(c.Sites.All()) != 2 {
		t.Errorf("got %+v", c)
	}
}

func TestRedisURLWinsOverKVURL(t *testing.T) {
	c, err := Parse(map[string]string{"REDIS_URL": "redis://a.example", "KV_URL": "redis://b.example"})
	if err != nil || c.RedisURL != "redis://a.example" {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestOnVercelRESTWinsForTheSameDatabase(t *testing.T) {
	const rest, same, other = "https://db.upstash.example", "rediss://default:pw@db.upstash.example:6379", "redis://other.example"
	for _, tt := range []struct{ vercel, redisURL, want string }{{"1", same, rest}, {"1", other, other}, {"", same, same}} {
		c, err := Parse(map[string]string{
			"VERCEL": tt.vercel, "REDIS_URL": tt.redisURL, "KV_URL": same, "KV_REST_API_URL": rest, "KV_REST_API_TOKEN": "pw",
		})
		if err != nil || c.RedisURL+c.RESTURL != tt.want {
			t.Errorf("%+v: got %+v, %v", tt, c, err)
		}
	}
}

func TestOnVercelAnArchiveInAFileIsRefused(t *testing.T) {
	_, err := Parse(map[string]string{"VERCEL": "1", "TALLY_ARCHIVE_URL": "sqlite:/tmp/archive.db"})
	if err == nil || !strings.Contains(err.Error(), "TALLY_ARCHIVE_URL: a SQLite archive would be lost") {
		t.Errorf("got %v", err)
	}
}

func TestEveryMistakeIsReportedByNameWithoutSecrets(t *testing.T) {
	const secret = "hunter2"
	for _, env := range []map[string]string{
		{
			"REDIS_URL": "redis://default:" + secret + "/x@redis.example", "TALLY_API_KEY": secret + " x",
			"PORT": "65536", "TALLY_BIND": "0.0.0.0:80", "TALLY_HOSTS": "a.example;b.example",
			"TALLY_SITE_URL": "https://me:" + secret + "@example.com", "TALLY_SITES": "docs",
			"TALLY_KEEP_QUERY": "?id", "TALLY_SLUG_PATH": "/blog/", "TALLY_REACTIONS": "views", "TALLY_REPEAT_WINDOW": "60",
			"TALLY_VIEW_LIMIT": "0/h", "TALLY_REACTION_LIMIT": "20", "TALLY_READ_LIMIT": "x",
			"TALLY_TRUSTED_PROXIES": "nginx", "TALLY_BLOCKED": "10.*", "TALLY_TIMEZONE": "Mars/Olympus",
			"TALLY_MAX_PAGES": "0", "TALLY_PREFIX": "{a}*", "TALLY_DATA_DIR": "C:\new",
			"TALLY_CLIENT_IP_HEADER": "X-Real-IP: 10.0.0.1", "TALLY_BUSUANZI_URL": "busuanzi.example",
		},
		{"KV_URL": "https://" + secret + ".example", "TALLY_TIMEZONE": "Local", "TALLY_SITES": "default=a.example", "TALLY_CLIENT_IP_HEADER": "forwarded"},
		{"REDIS_URL": "redis://default:123#" + secret + "@redis.example"},
	} {
		_, err := Parse(env)
		if err == nil {
			t.Fatalf("%v was accepted", env)
		}
		report := "\n" + err.Error()
		for name := range env {
			if !strings.Contains(report, "\n"+name+": ") {
				t.Errorf("%s is missing from:%s", name, report)
			}
		}
		if strings.Contains(report, secret) || strings.Count(report, "\n") != len(env) {
			t.Errorf("want %d mistakes and no secret, got:%s", len(env), report)
		}
	}
}
