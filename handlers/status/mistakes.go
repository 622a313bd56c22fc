package status

import "github.com/tally/tally/internal/phrase"

func (p Page) mistakes() []check {
	var checks []check
	for _, name := range p.Mistaken {
		checks = append(checks, found(fault, phrase.New("`%s` has a mistake", name), fixFor(name), p.howToSet(name, "...")))
	}
	return checks
}

// fixFor says what a setting should hold. The settings' own errors may quote a value, so they go only to the log.
func fixFor(name string) phrase.Phrase {
	switch name {
	case "TALLY_ADMIN_TOKEN":
		return phrase.Fixed("Use at least 16 letters and digits, with no spaces, and not the same as `TALLY_API_KEY`. A password manager can make one.")
	case "TALLY_API_KEY":
		return phrase.Fixed("Use letters and digits, with no spaces.")
	case "TALLY_HOSTS":
		return phrase.Fixed("Give your blog's host, such as `example.com`. Put commas between several.")
	case "TALLY_SITE_URL":
		return phrase.Fixed("Give your home page's address, such as `https://example.com/blog/`.")
	case "TALLY_SITES":
		return phrase.Fixed("Give each site a name and hosts of its own, as in `docs=docs.example.com;shop=shop.example`.")
	case "REDIS_URL", "KV_URL":
		return phrase.Fixed("Copy the whole URL from your provider again. It looks like `rediss://default:PASSWORD@HOST:6379`.")
	case "UPSTASH_REDIS_REST_URL", "UPSTASH_REDIS_REST_TOKEN", "KV_REST_API_URL", "KV_REST_API_TOKEN":
		return phrase.Fixed("Copy both the REST URL and its token from Upstash again, without quotes.")
	case "TALLY_ARCHIVE_URL":
		return phrase.Fixed("Write it as `postgres://USER:PASSWORD@HOST/DATABASE`, or the same with `mysql://`.")
	case "TALLY_TIMEZONE":
		return phrase.Fixed("Give the name of a time zone, such as `Europe/Berlin` or `Asia/Shanghai`.")
	case "TALLY_REACTIONS":
		return phrase.Fixed("List up to 16 different words or emoji, as in `like|dislike,love,clap*10`.")
	case "TALLY_VIEW_LIMIT", "TALLY_REACTION_LIMIT", "TALLY_READ_LIMIT":
		return phrase.Fixed("Give a count and a period, as in `20/10m` or `1000/1h`.")
	case "TALLY_BLOCKED", "TALLY_CROWDS", "TALLY_TRUSTED_PROXIES":
		return phrase.Fixed("List addresses and ranges, as in `203.0.113.7,10.0.0.0/8`.")
	}
	return phrase.Fixed("Delete it to get the default, or correct it as the deployment's log says.")
}
