package conn

import (
	"errors"
	"strings"

	"github.com/tally/tally/internal/phrase"
	"github.com/tally/tally/store/embedded"
)

// cause is a way in which Redis fails.
type cause struct {
	name  string
	signs []string // in the error's text
	fix   phrase.Phrase
	stops access // what will go on failing: writing, reading (so both), or neither
}

// localDisk is the engine of `tally local` failing to save. The engine logs that itself.
var localDisk = &cause{"disk", []string{embedded.ErrCannotSave.Error()}, phrase.Fixed(embedded.SaveFix), writing}

var replica = &cause{"replica", []string{"READONLY"}, phrase.Fixed("this Redis is a replica: point REDIS_URL at the primary"), writing}

// ErrStale means that a site kept changing under a call, which is no fault of the connection.
var ErrStale = errors.New("the site kept changing")

var causes = []*cause{
	localDisk,
	{
		"quota",
		[]string{"max requests limit exceeded", "max daily request limit exceeded"},
		phrase.Fixed("the plan's commands are spent: wait for the next period, or upgrade the plan; the counts are safe"), reading,
	},
	{
		"password",
		[]string{"WRONGPASS", "NOAUTH", "invalid password", "without any password configured"},
		phrase.Fixed("Redis refuses the credentials: copy REDIS_URL, or the REST token, from your provider again"), reading,
	},
	{
		"full",
		[]string{"DB capacity quota exceeded", "OOM command not allowed"},
		phrase.Fixed("the database is full, so only reads work: raise maxmemory or upgrade the plan, or delete pages"), writing,
	},
	{
		"permission",
		[]string{"NOPERM", "ACL failure", "can't run this command", "can't access at least one of the keys"},
		phrase.Fixed("the Redis user lacks a right: grant +@all -@admin, and the keys that begin with TALLY_PREFIX or rate:"), neither,
	},
	{"disk", []string{"MISCONF"}, phrase.Fixed("Redis cannot save, so it refuses writes: free its disk"), writing},
	replica,
	{
		"connections",
		[]string{"max concurrent connections exceeded", "max number of clients"},
		phrase.Fixed("Redis has too many connections: stop some instances or other clients"), reading,
	},
	{
		"busy",
		[]string{"LOADING", "CLUSTERDOWN", "MASTERDOWN", "TRYAGAIN", "BUSY "},
		phrase.Fixed("Redis is starting or being rearranged: this should end by itself"), neither,
	},
	{"layout", []string{"upgrade Tally"}, phrase.Fixed("a newer Tally wrote this data: upgrade this instance"), neither},
	{"certificate", []string{"x509:", "tls:"}, phrase.Fixed("TLS failed: check the host name, and rediss:// against redis://"), reading},
}

var (
	unreachable = &cause{name: "unreachable", fix: phrase.Fixed("check that Redis runs, and REDIS_URL's host, port and scheme (rediss:// for TLS)"), stops: reading}
	unexpected  = &cause{name: "unexpected", fix: phrase.Fixed("run `tally doctor`"), stops: neither}
)

func causeOf(err error) *cause {
	text := err.Error()
	for _, cause := range causes {
		for _, sign := range cause.signs {
			if strings.Contains(text, sign) {
				return cause
			}
		}
	}
	if broken(err) && !errors.Is(err, ErrStale) {
		return unreachable
	}
	return unexpected
}

// Explain gives a word for why the store failed, and what the owner can do about it.
func Explain(err error) (cause string, fix phrase.Phrase) {
	found := causeOf(err)
	return found.name, found.fix
}

// IsRefusal reports whether Redis works, but would not do what it was asked.
func IsRefusal(err error) bool { return causeOf(err) == unexpected }
