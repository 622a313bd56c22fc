package formats

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tally/tally/internal/site"
)

// Host is the rows of a file that belong to a host that is not the site's, such as localhost or a fork.
type Host struct {
	Name  string
	Rows  int
	Views int64
	Taken bool
}

// hostFilter decides whose rows are taken, and adds up those of other hosts.
type hostFilter struct {
	site      *site.Site
	chosen    []string         // by the owner; nil if not yet asked
	spellings map[string]*Host // nil for the site's own, and for a text that is no host
	others    map[string]*Host
}

func newHostFilter(opts Options) hostFilter {
	f := hostFilter{site: cmp.Or(opts.Site, new(site.Site)), spellings: map[string]*Host{}, others: map[string]*Host{}}
	for host := range strings.FieldsFuncSeq(opts.Hosts, func(r rune) bool { return r == ',' }) {
		f.chosen = append(f.chosen, hostName(host))
	}
	return f
}

// hostName gives all spellings of a host one name, and anything else "".
func hostName(text string) string {
	hosts, _ := site.ParseHosts(text)
	if len(hosts) != 1 {
		return ""
	}
	return strings.TrimPrefix(site.HostOf("https://"+hosts[0]), "www.")
}

// admits reports whether a row of a host is taken.
func (c *collector) admits(spelling string, views int64) (bool, error) {
	host, seen := c.hosts.spellings[spelling]
	if !seen {
		spelling = strings.Clone(spelling) // It would keep its whole row in memory.
		host = c.hosts.find(hostName(spelling))
		c.hosts.spellings[spelling] = host
		if err := c.hold(len(c.hosts.spellings), entryBytes+2*len(spelling)); err != nil {
			return false, err
		}
	}
	if host == nil {
		return true, nil
	}
	host.Rows, host.Views = host.Rows+1, min(host.Views+views, maxCount)
	return host.Taken, nil
}

func (f *hostFilter) find(name string) *Host {
	if name == "" || f.site.Has(name) || f.site.Has("www."+name) {
		return nil
	}
	if f.others[name] == nil {
		// Any public host may be that of a site that names none.
		mayBeOwn := f.chosen == nil && len(f.site.Hosts) == 0 && !site.IsLocal(name)
		f.others[name] = &Host{Name: name, Taken: mayBeOwn || slices.Contains(f.chosen, name) || slices.Contains(f.chosen, "all")}
	}
	return f.others[name]
}

// listHosts fills in the other hosts, and whether the owner has yet to decide about them.
func (c *collector) listHosts() {
	for _, host := range c.hosts.others {
		c.OtherHosts = append(c.OtherHosts, *host)
		if !host.Taken { // or its views would come back as part of the site's total
			c.Site.Views = max(0, c.Site.Views-host.Views)
		}
	}
	slices.SortFunc(c.OtherHosts, func(a, b Host) int { return cmp.Or(cmp.Compare(b.Views, a.Views), cmp.Compare(a.Name, b.Name)) })
	if c.hosts.chosen != nil {
		return
	}
	if len(c.OtherHosts) == 1 && c.OtherHosts[0].Taken { // the only host in the file, for a site that names none
		c.OtherHosts = nil
	}
	c.HostsUndecided = c.OtherHosts != nil
}
