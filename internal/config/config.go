// Package config reads and checks Tally's settings.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/tally/tally/internal/clientaddr"
	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/reaction"
	"github.com/tally/tally/internal/site"
	"github.com/tally/tally/ratelimit"
)

const (
	maxUpload         = 32 << 20
	maxUploadOnVercel = 4 << 20 // Vercel itself refuses a request of 4.5 MB
)

// Config holds checked settings. .env.example describes each of them.
type Config struct {
	RedisURL  string // secret; "" if there is none
	RESTURL   string // Upstash's; "" if there is none, or there is a RedisURL
	RESTToken string // secret

	ArchiveURL  string // secret; "" if there is none
	BusuanziURL string

	Port        int    // 0 picks a free one
	Bind        string // "" is every interface
	OnFly       bool
	OnVercel    bool
	MaxUpload   int // the most bytes of a file sent to the admin API
	MetricsPort int // 0 is off
	LogFormat   string

	// Sample is the sample blog. Only `tally local` sets it, which also makes pages on localhost count.
	Sample *site.Site

	Sites     *site.Set
	Pages     *page.Namer
	Reactions reaction.Kinds
	// TwinsApart makes /a/, /a.html and /a/index three pages.
	TwinsApart bool

	RepeatWindow                        time.Duration
	ViewLimit, ReactionLimit, ReadLimit ratelimit.Limit
	Allowance                           float64 // multiplies the allowances; 0 turns them off
	TrustedProxies, Blocked, Crowds     clientaddr.Ranges
	ClientIPHeader                      string // "" if the owner has named none

	Timezone   *time.Location
	MaxPages   int
	Prefix     string
	APIKey     string // secret
	AdminToken string // secret; "" turns the dashboard off
	DataDir    string
}

// draft is a Config being read, with the parts that several settings build up.
type draft struct {
	Config
	unpairedURL string
	hosts       []string
	defaultSite *site.Site
	naming      page.Options
}

// Parse reads the settings from env, where an empty value means the default.
// It reports every mistake at once, each by its variable's name.
func Parse(env map[string]string) (*Config, error) {
	d := &draft{
		Config:      Config{OnFly: env["FLY_APP_NAME"] != "", OnVercel: env["VERCEL"] != "", MaxUpload: maxUpload},
		defaultSite: &site.Site{Name: site.DefaultName},
	}
	if d.OnVercel {
		d.MaxUpload = maxUploadOnVercel
	}
	var mistakes []error
	for _, s := range d.settings() {
		if err := s.read(cmp.Or(strings.TrimSpace(env[s.name]), s.fallback)); err != nil {
			mistakes = append(mistakes, fmt.Errorf("%s: %w", s.name, err))
		}
	}
	if len(mistakes) > 0 {
		return nil, errors.Join(mistakes...)
	}
	return &d.Config, nil
}

func (d *draft) readHosts(value string) (err error) {
	d.hosts, err = site.ParseHosts(value)
	return err
}

func (d *draft) readSiteURL(value string) (err error) {
	var home *url.URL
	if value != "" {
		if home, err = site.ParseURL(value); err != nil {
			return err
		}
	}
	s, err := site.New(site.DefaultName, d.hosts, home)
	if err != nil {
		return err
	}
	d.defaultSite, d.naming.Homes = s, []string{s.Home}
	return nil
}

func (d *draft) readSites(value string) error {
	others, err := site.ParseSites(value)
	if err != nil {
		return err
	}
	d.Sites, err = site.NewSet(d.defaultSite, others...)
	return err
}

func (d *draft) readKeepQuery(value string) error {
	naming := d.naming
	naming.KeepQuery = strings.Fields(strings.ReplaceAll(value, ",", " "))
	if _, err := page.NewNamer(naming); err != nil {
		return err
	}
	d.naming = naming
	return nil
}

func (d *draft) readSlugPath(value string) (err error) {
	d.naming.SlugPath = value
	d.Pages, err = page.NewNamer(d.naming)
	return err
}
