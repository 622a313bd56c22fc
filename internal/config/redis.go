package config

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
)

// StoreSettings names the variables that say where the data is kept.
var StoreSettings = []string{
	"REDIS_URL", "KV_URL", "UPSTASH_REDIS_REST_URL", "UPSTASH_REDIS_REST_TOKEN", "KV_REST_API_URL", "KV_REST_API_TOKEN",
	"TALLY_ARCHIVE_URL",
}

// readRESTURL holds on to a URL until its token, the next setting, is read.
// Only the first such pair is used, and none if a Redis URL is set.
//
// Vercel's Upstash store sets both for one database. There REST wins, since a new instance connects to it sooner.
func (d *draft) readRESTURL(value string) error {
	d.unpairedURL = ""
	if d.OnVercel && isSameHost(value, d.RedisURL) {
		d.RedisURL = ""
	}
	if d.RedisURL != "" || d.RESTURL != "" || value == "" {
		return nil
	}
	d.unpairedURL = strings.TrimSuffix(value, "/")
	if u, err := url.Parse(value); err != nil || (u.Scheme != "https" && u.Scheme != "http") || u.Host == "" || u.User != nil {
		return errors.New("write it as https://NAME.upstash.io")
	}
	return nil
}

func isSameHost(first, second string) bool {
	a, errA := url.Parse(first)
	b, errB := url.Parse(second)
	return errA == nil && errB == nil && a.Hostname() == b.Hostname()
}

func (d *draft) readRESTToken(urlName string) func(string) error {
	return func(value string) error {
		switch {
		case d.RedisURL != "" || d.RESTURL != "" || (value == "" && d.unpairedURL == ""):
			return nil
		case value == "" || d.unpairedURL == "":
			return fmt.Errorf("set it together with %s", urlName)
		}
		d.RESTURL = d.unpairedURL
		return headerValue(&d.RESTToken)(value)
	}
}

// readRedisURL keeps the first URL given. It passes on none of net/url's
// errors, which quote the password.
func (d *draft) readRedisURL(value string) error {
	if value == "" || d.RedisURL != "" {
		return nil
	}
	d.RedisURL = value
	u, err := url.Parse(value)
	switch {
	case err == nil && u.Scheme != "redis" && u.Scheme != "rediss":
		return errors.New("it must begin with redis:// or rediss://, as in rediss://default:PASSWORD@HOST:6379")
	case err != nil || u.Host == "" || u.Fragment != "" || strings.Contains(u.Path, "@"):
		return errors.New("write it as redis://default:PASSWORD@HOST:6379, and percent-encode any of / ? # % in the password")
	}
	return nil
}
