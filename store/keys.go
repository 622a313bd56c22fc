package store

import (
	"strconv"
	"strings"
)

// layout is the version of the keys named here and described in docs/storage.md.
const layout = 1

// Fields of a site's counts hash. A page's field is its path, so it begins with a slash.
const (
	fieldLayout   = "layout"
	fieldEpoch    = "epoch"
	fieldSecret   = "secret"
	fieldSerial   = "serial"
	fieldPages    = "pages"
	fieldSite     = "site"
	fieldRules    = "rules"
	fieldArchived = "archived"
	fieldEdits    = "edits"
	fieldOrigins  = "origins"
	fieldRestore  = "restore"
	fieldImported = "imported"
	fieldLost     = "lost"

	ticketMark = "ticket"
)

func dayField(metric Metric, day Day) string { return string(metric) + ":" + string(day) }
func ticketField(hash, path string) string   { return ticketMark + ":" + hash + ":" + path }

func ticketOf(field string) Ticket {
	hash, path, _ := strings.Cut(strings.TrimPrefix(field, ticketMark+":"), ":")
	return Ticket{Path: path, Hash: hash}
}

// keys names one site's keys. They share a hash tag, so a script may use them together on a cluster.
type keys string

func siteKeys(prefix, site string) keys { return keys(prefix + ":{" + site + "}:") }

func (k keys) counts() string                    { return string(k) + "counts" }
func (k keys) allTime(metric Metric) string      { return string(k) + string(metric) }
func (k keys) day(metric Metric, day Day) string { return string(k) + dayField(metric, day) }
func (k keys) imports() string                   { return string(k) + "imports" }
func (k keys) shares(name string) string         { return string(k) + "imports:" + name }
func (k keys) past(id string) string             { return string(k) + "past:" + id }
func (k keys) scratch() string                   { return string(k) + "scratch" }
func (k keys) titles() string                    { return string(k) + "titles" }
func (k keys) online(slot int) string            { return string(k) + "online:" + strconv.Itoa(slot) }
func (k keys) seen(hash string) string           { return string(k) + "seen:" + hash }

func (k keys) visitors(path string) string {
	if path == SiteEntry {
		return string(k) + "visitors"
	}
	return string(k) + "visitors:" + path
}

func saltKey(prefix string, day Day) string { return prefix + ":salt:" + string(day) }
