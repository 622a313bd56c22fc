package config

import (
	"strings"

	"github.com/tally/tally/internal/site"
)

// SourceOf returns the site that serves a page: its own, or under `tally local` the sample blog.
func (c *Config) SourceOf(s *site.Site, path string) *site.Site {
	if c.Sample != nil && s.Name == c.Sample.Name && strings.HasPrefix(path, "/sample/") {
		return c.Sample
	}
	return s
}
