package config

import (
	"encoding"
	"errors"
	"fmt"
	"math"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // Windows and small containers have no zone database.
)

type setting struct {
	name     string
	fallback string
	read     func(value string) error
}

// settings lists every variable. They are read in order, so one may build on
// those above it.
func (d *draft) settings() []setting {
	return []setting{
		{"REDIS_URL", "", d.readRedisURL},
		{"KV_URL", "", d.readRedisURL},
		{"UPSTASH_REDIS_REST_URL", "", d.readRESTURL},
		{"UPSTASH_REDIS_REST_TOKEN", "", d.readRESTToken("UPSTASH_REDIS_REST_URL")},
		{"KV_REST_API_URL", "", d.readRESTURL},
		{"KV_REST_API_TOKEN", "", d.readRESTToken("KV_REST_API_URL")},
		{"TALLY_ARCHIVE_URL", "", d.readArchiveURL},
		{"TALLY_BUSUANZI_URL", "https://busuanzi.ibruce.info/busuanzi", matching(&d.BusuanziURL, `^https?://[^/\s]\S*$`, "give an address that begins with https://")},
		{"PORT", "8080", number(&d.Port, 0, math.MaxUint16)},
		{"TALLY_BIND", "", d.readBind},
		{"TALLY_METRICS_PORT", "0", number(&d.MetricsPort, 0, math.MaxUint16)},
		{"TALLY_LOG_FORMAT", "text", matching(&d.LogFormat, `^(text|json)$`, "use text or json")},
		{"TALLY_HOSTS", "", d.readHosts},
		{"TALLY_SITE_URL", "", d.readSiteURL},
		{"TALLY_SITES", "", d.readSites},
		{"TALLY_KEEP_QUERY", "", d.readKeepQuery},
		{"TALLY_SLUG_PATH", "", d.readSlugPath},
		{"TALLY_TWINS", "joined", d.readTwins},
		{"TALLY_REACTIONS", "like|dislike,love,clap", text(&d.Reactions)},
		{"TALLY_REPEAT_WINDOW", "1h", d.readRepeatWindow},
		{"TALLY_VIEW_LIMIT", "1000/1h", text(&d.ViewLimit)},
		{"TALLY_REACTION_LIMIT", "20/10m", text(&d.ReactionLimit)},
		{"TALLY_READ_LIMIT", "1000/1h", text(&d.ReadLimit)},
		{"TALLY_ALLOWANCE", "1", d.readAllowance},
		{"TALLY_CROWDS", "", text(&d.Crowds)},
		{"TALLY_TRUSTED_PROXIES", "", d.readTrustedProxies},
		{"TALLY_CLIENT_IP_HEADER", "", d.readClientIPHeader},
		{"TALLY_BLOCKED", "", text(&d.Blocked)},
		{"TALLY_TIMEZONE", "UTC", d.readTimezone},
		{"TALLY_MAX_PAGES", "200000", number(&d.MaxPages, 1, math.MaxInt32)},
		{"TALLY_PREFIX", "tally", matching(&d.Prefix, `^[\w.:-]{1,64}$`, "use 1 to 64 letters, digits and . : - _, as in tally")},
		{"TALLY_API_KEY", "", headerValue(&d.APIKey)},
		{"TALLY_ADMIN_TOKEN", "", d.readAdminToken},
		{"TALLY_DATA_DIR", "tally-data", matching(&d.DataDir, `^\P{Cc}+$`, `it holds a control character; put a path with \ in single quotes`)},
	}
}

// Names lists every variable that is a setting.
func Names() []string {
	var names []string
	for _, s := range new(draft).settings() {
		names = append(names, s.name)
	}
	return names
}

func text(into encoding.TextUnmarshaler) func(string) error {
	return func(value string) error { return into.UnmarshalText([]byte(value)) }
}

func number(into *int, lowest, highest int) func(string) error {
	return func(value string) (err error) {
		if *into, err = strconv.Atoi(value); err != nil || *into < lowest || *into > highest {
			return fmt.Errorf("use a whole number from %d to %d, in digits only", lowest, highest)
		}
		return nil
	}
}

func matching(into *string, pattern, fix string) func(string) error {
	return func(value string) error {
		if !regexp.MustCompile(pattern).MatchString(value) {
			return errors.New(fix)
		}
		*into = value
		return nil
	}
}

func headerValue(into *string) func(string) error {
	return matching(into, `^[!-~]*$`, "it is sent in a header, so use ASCII without spaces")
}

const minAdminToken = 16

func (d *draft) readAdminToken(value string) error {
	switch {
	case value == "":
		return nil
	case len(value) < minAdminToken:
		return fmt.Errorf("use at least %d characters; make one with a password manager, or with: openssl rand -hex 32", minAdminToken)
	case value == d.APIKey:
		return errors.New("it must differ from TALLY_API_KEY, or whoever may count could also delete")
	}
	return headerValue(&d.AdminToken)(value)
}

var hostName = regexp.MustCompile(`^[\w.-]*$`)

func (d *draft) readBind(value string) error {
	d.Bind = strings.Trim(value, "[]")
	if _, err := netip.ParseAddr(d.Bind); err != nil && !hostName.MatchString(d.Bind) {
		return errors.New("give an address alone, as in 127.0.0.1; the port goes in PORT")
	}
	return nil
}

func (d *draft) readRepeatWindow(value string) (err error) {
	d.RepeatWindow, err = time.ParseDuration(value)
	if err != nil || d.RepeatWindow != 0 && d.RepeatWindow < time.Second {
		return errors.New("give 1s or more, in s, m or h, as in 30m or 24h; 0 counts every view")
	}
	return nil
}

func (d *draft) readTwins(value string) error {
	d.TwinsApart = value == "apart"
	return matching(&value, `^(joined|apart)$`, "use joined, or apart if /a/ and /a.html are different pages")(value)
}

func (d *draft) readAllowance(value string) (err error) {
	d.Allowance, err = strconv.ParseFloat(value, 64)
	if isInRange := d.Allowance == 0 || (d.Allowance >= 0.1 && d.Allowance <= 10_000); err != nil || !isInRange {
		return errors.New("give a number from 0.1 to 10000 to multiply the allowances by, as in 2 or 0.5; 0 turns them off")
	}
	return nil
}

func (d *draft) readTimezone(value string) (err error) {
	// "Local" could mean another day on each instance.
	if d.Timezone, err = time.LoadLocation(value); err != nil || value == "Local" {
		return errors.New("give the name of a time zone, as in Europe/Berlin, Asia/Shanghai or UTC")
	}
	return nil
}
