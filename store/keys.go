package store

import (
	"strconv"
	"strings"
	"time"
)

// layout is the version of the keys named here and described in docs/storage.md.
const layout = 1

// SiteEntry stands for the site itself where a page's path is taken.
const SiteEntry = "site"

// Fields of a site's counts hash. A page's field is its path, so it begins with a slash.
const (
	fieldLayout    = "layout"
	fieldEpoch     = "epoch"
	fieldSecret    = "secret"
	fieldOverrides = "rules"
	fieldSlugs     = "slugs"
	fieldSerial    = "serial"
	fieldPages     = "pages"
	fieldEdits     = "edits"
	fieldArchived  = "archived"
	fieldOrigins   = "origins"
	fieldRestore   = "restore"
	fieldImported  = "imported"
	fieldLost      = "lost"
	fieldUncounted = "uncounted"

	fieldBacklog = "backlog"
	fieldParts   = "backlog:parts"
	fieldFolded  = "backlog:folded"

	ticketPrefix = "ticket:"
)

func isSite(path string) bool              { return path == SiteEntry }
func partField(part int64) string          { return "backlog:" + strconv.FormatInt(part, 10) }
func billField(now time.Time) string       { return now.UTC().Format("commands:2006-01") }
func ticketField(hash, path string) string { return ticketPrefix + hash + ":" + path }

func ticketOf(field string) Ticket {
	hash, path, _ := strings.Cut(strings.TrimPrefix(field, ticketPrefix), ":")
	return Ticket{Path: path, Hash: hash}
}

// keys names one site's keys. They share a hash tag, so a script may use them together on a cluster.
type keys string

func siteKeys(prefix, site string) keys { return keys(prefix + ":{" + site + "}:") }

func (k keys) counts() string               { return string(k) + "counts" }
func (k keys) allTime(metric Metric) string { return string(k) + string(metric) }
func (k keys) day(day DayTotal) string      { return string(k) + day.field() }
func (k keys) imports() string              { return string(k) + "imports" }
func (k keys) shares(name string) string    { return string(k) + "imports:" + name }
func (k keys) scratch() string              { return string(k) + "scratch" }
func (k keys) titles() string               { return string(k) + "titles" }
func (k keys) online() string               { return string(k) + "online:0" }
func (k keys) onlineUsed() string           { return string(k) + "online:used" }
func (k keys) archiveTurn() string          { return string(k) + "archive:turn" }
func (k keys) seen(hash string) string      { return string(k) + "seen:" + hash }

func (k keys) visitors(path string) string {
	if isSite(path) {
		return string(k) + "visitors"
	}
	return string(k) + "visitors:" + path
}

func saltKey(prefix string, day Day) string { return prefix + ":salt:" + string(day) }
