package status

import (
	"context"
	"slices"

	"github.com/tally/tally/internal/phrase"
	"github.com/tally/tally/internal/site"
	"github.com/tally/tally/store/conn"
)

// level is how a check came out, and the class that colours it.
type level string

const (
	fine     level = "fine"
	optional level = "optional" // missing, but Tally counts without it
	fault    level = "fault"
)

// check is one row of the page. Text between backticks is shown as code.
type check struct {
	level   level
	finding phrase.Phrase
	advice  []phrase.Phrase
}

func found(level level, finding phrase.Phrase, advice ...phrase.Phrase) check {
	return check{level, finding, advice}
}

func (p Page) redis(ctx context.Context) check {
	if p.Counter == nil {
		missing := phrase.Fixed("No Redis is set")
		if p.Config.OnVercel {
			return found(fault, missing, phrase.Fixed(
				"Tally keeps its counts there. In your project on Vercel, open Storage, connect a free Upstash for Redis database, and redeploy."))
		}
		return found(fault, missing,
			phrase.Fixed("Tally keeps its counts there. Upstash's console offers a free database, and shows its URL."),
			p.howToSet("REDIS_URL", "'rediss://...'"))
	}
	if err := p.Counter.Ready(ctx); err != nil {
		_, fix := conn.Explain(err) // unlike the error, this names no server
		advice := []phrase.Phrase{phrase.New("What to do: %s.", fix)}
		if p.Config.OnVercel {
			advice = append(advice, phrase.Fixed("Your project on Vercel shows the database under Storage. Redeploy if you connect another."))
		}
		return found(fault, phrase.Fixed("Redis is not answering"), advice...)
	}
	return found(fine, phrase.Fixed("Redis answers"))
}

func (p Page) hosts() check {
	hasKey := p.Config.APIKey != ""
	// With an API key, the host of TALLY_SITE_URL alone may not count.
	letsPagesCount := func(s *site.Site) bool { return s.ListsHosts || (len(s.Hosts) > 0 && !hasKey) }
	if slices.ContainsFunc(p.Config.Sites.All(), letsPagesCount) {
		return found(fine, phrase.Fixed("The blog's host is set"))
	}
	level := fault
	if hasKey { // the owner's server may do all the counting
		level = optional
	}
	return found(level, phrase.Fixed("No blog host is set"),
		phrase.Fixed("A page can count only if Tally knows its host, such as `example.com`."),
		p.howToSet("TALLY_HOSTS", "example.com"))
}

func (p Page) adminToken() check {
	if p.Config.AdminToken != "" {
		return found(fine, phrase.Fixed("The admin token is set"))
	}
	return found(optional, phrase.Fixed("No admin token is set"),
		phrase.Fixed("Counting works without one, but the dashboard is off. The token is its password: 16 or more random letters and digits."),
		p.howToSet("TALLY_ADMIN_TOKEN", "..."))
}

// howToSet says where this host takes a setting.
func (p Page) howToSet(name, example string) phrase.Phrase {
	switch {
	case p.Config.OnVercel:
		return phrase.New("In your project on Vercel, find or add `%s` under Settings → Environment Variables. Redeploy after the change.", name)
	case p.Config.OnFly:
		return phrase.New("Run `fly secrets set %s=%s`", name, example)
	}
	return phrase.New("Put `%s=%s` in `.env` or among your host's variables, and start Tally again.", name, example)
}
