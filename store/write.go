package store

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tally/tally/store/batch"
	"github.com/tally/tally/store/lua"
	"github.com/tally/tally/store/record"
)

// Target is the page that a write is for.
type Target struct {
	Path   string
	BySlug bool // the path was made from a bare slug, so it may not be an address on the site
	Limits

	lookedUp string // the name that it is stored under, after a guess was wrong
}

// Written is how things stand after a write.
type Written struct {
	Path      string // after any merge
	Counted   bool
	AddedPage bool // it counted, on a page that is new
	Page      record.Record
	Site      record.Record
	Today     Today
	Mine      record.Record // what the reaction's ticket holds
	// Lookups is how often it had to look for the page's spelling, at CommandsPerLookup each.
	Lookups int

	refusal error
	// reply is set for one write of a batch, whose request does the chores that follow.
	reply *writeReply
}

// submit puts a view or a reaction in the next batch, and waits until Redis has stored that.
func submit[Item writable[Item]](ctx context.Context, n *Numbers, queue *batch.Queue[Item, Written], item Item) (Written, error) {
	for lookups := range staleTries {
		written, err := enqueue(ctx, n, queue, item)
		if written.Lookups = lookups; !errors.Is(err, errWrongSpelling) {
			return written, err
		}
		pages, err := n.Spelled(ctx, []string{item.path()})
		if err != nil {
			return Written{}, err
		}
		item = item.lookedUpAs(pages[0].Path)
	}
	return Written{}, n.redis.Fail(errWrongSpelling)
}

func enqueue[Item any](ctx context.Context, n *Numbers, queue *batch.Queue[Item, Written], item Item) (Written, error) {
	for range staleTries {
		written, err := queue.Do(ctx, item)
		if n.isStale(err) {
			continue
		}
		if err != nil {
			return Written{}, err
		}
		if written.reply != nil {
			n.afterWrite(ctx, written.reply)
		}
		return written, written.refusal
	}
	return Written{}, n.redis.Fail(errStale)
}

// afterWrite runs inside a reader's request, because the instance may be frozen once that is answered.
func (n *Numbers) afterWrite(ctx context.Context, reply *writeReply) {
	n.raiseAlarms(ctx, reply)
	if isDaysFirst := reply.hashSize > 0; isDaysFirst || reply.hasSealedPart {
		n.foldNowAndThen(ctx)
	}
	if tell := n.store.options.OnWrite; tell != nil {
		tell(n.name, reply.counted, parseMark(reply.archived))
	}
}

// batchCall is a batch on its way to a script that follows lua/write.lua.
type batchCall struct {
	numbers *Numbers
	state   *siteState
	metric  Metric
	lane    int
	now     time.Time
	day     Day

	paths   []string // each page once
	namings []byte   // for each path
	pageOf  []int    // for each item, its page's index in paths
	items   []batchItem
}

type batchItem struct {
	Target
	guess
}

func (n *Numbers) newBatchCall(state *siteState, metric Metric, lane, items int) *batchCall {
	now := n.store.Now()
	return &batchCall{
		numbers: n, state: state, metric: metric, lane: lane, now: now, day: dayOf(now),
		paths: make([]string, 0, items), namings: make([]byte, 0, items), pageOf: make([]int, 0, items), items: make([]batchItem, 0, items),
	}
}

// add notes the next item's page, and returns the name that it will be counted under.
func (w *batchCall) add(target Target) string {
	item := batchItem{target, w.numbers.guess(w.state, target)}
	path, naming := item.name, byte('p')
	if target.BySlug && path == target.Path {
		naming = 's'
	}
	index := slices.Index(w.paths, path)
	if index < 0 {
		index = len(w.paths)
		w.paths, w.namings = append(w.paths, path), append(w.namings, naming)
	} else if w.namings[index] != naming {
		w.namings[index] = 'b'
	}
	w.pageOf, w.items = append(w.pageOf, index), append(w.items, item)
	return path
}

// position is an index as Lua counts.
func position(index int) string { return strconv.Itoa(index + 1) }

// send runs the script, with its own keys and arguments. It returns a result for each item, and what each ticket now holds.
func (w *batchCall) send(ctx context.Context, script *lua.Script, keys, args lua.Named) (results []Written, tickets []string, err error) {
	n, today := w.numbers, DayTotal{Day: w.day, Metric: w.metric}
	keys["today"] = n.keys.day(today)
	args["today"], args["todaySeconds"], args["maxPages"] = today.field(), n.store.secondsLeft(today.Day), n.store.options.MaxPages
	args["paths"], args["namings"], args["pageOf"] = w.paths, w.namings, mapped(w.pageOf, position)
	bounds, err := w.boundArguments(ctx)
	if err != nil {
		return nil, nil, err
	}
	maps.Copy(args, bounds)
	args["twins"], args["twinsOf"] = w.twinArguments()
	uncounted := n.uncounted.take(today.Day)
	args["newPages"], args["day"], args["uncounted"] = mapped(w.items, batchItem.newPageLetter), string(today.Day), string(uncounted)

	serialBefore := n.lookout.lastSerial()
	text, err := n.runOnce(ctx, script, w.state, string(w.metric[0])+strconv.Itoa(w.lane), keys, args)
	if err != nil {
		n.uncounted.putBack(today.Day, uncounted)
		return nil, nil, err
	}
	reply := parseWriteReply(text, len(w.paths))
	reply.serialBefore = serialBefore
	results = make([]Written, len(w.pageOf))
	for i, page := range w.pageOf {
		results[i] = reply.result(reply.outcomes[i], w.paths[page], reply.pages[page])
		if item := w.items[i]; (item.mayBeNew || item.twins != nil) && reply.pages[page] != "" {
			n.learn(w.state, item.Path, item.name)
		}
	}
	if reply.counted > 0 {
		n.writes(w.metric).Add(1)
		results[0].reply = reply
	} else {
		n.uncounted.putBack(today.Day, uncounted)
	}
	if !strings.ContainsAny(reply.outcomes, "dst") { // a [d]amaged page's or [s]ite's record must not be cached, nor the lack of a [t]win's
		n.store.recent.keep(w.state, w.now, reply.serial, siteNumbers{record.Record(reply.site), reply.today}, w.paths, reply.pages)
	}
	return results, reply.tickets, nil
}

// writeReply is the result of lua/write.lua.
type writeReply struct {
	serial, serialBefore int64 // how many writes the site has taken, and the most that were known of before this one
	pageCount            int64
	hashSize             int64 // how many fields the counts hash has; only a day's first write tells
	hasSealedPart        bool  // of the backlog
	archived             string

	outcomes string // a letter for each item
	counted  int
	site     string
	today    Today
	pages    []string
	tickets  []string
}

func parseWriteReply(text string, pages int) *writeReply {
	lines := strings.Split(text, "\n")
	head, records := mapped(strings.Fields(lines[0]), number), lines[4:]
	return &writeReply{
		serial: head[0], pageCount: head[1], hashSize: head[2], hasSealedPart: head[3] == 1,
		archived: lines[1], outcomes: lines[2], counted: strings.Count(strings.ToLower(lines[2]), "c"),
		site: lines[3], today: newToday(head[4], head[5]), pages: records[:pages], tickets: records[pages:],
	}
}

func (r *writeReply) result(outcome byte, path, page string) Written {
	switch outcome {
	case 'f':
		return Written{Path: path, refusal: ErrTooManyPages}
	case 't':
		return Written{Path: path, refusal: errWrongSpelling}
	case 'd':
		return Written{Path: path, refusal: ErrDamaged}
	case 's':
		return Written{Path: SiteEntry, refusal: ErrDamaged}
	}
	return Written{
		Path: path, Counted: outcome == 'c' || outcome == 'C', AddedPage: outcome == 'C',
		Page: record.Record(page), Site: record.Record(r.site), Today: r.today, refusal: refusalsByLimit[outcome],
	}
}

var refusalsByLimit = map[byte]error{'b': ErrPastBound, 'p': ErrProofUsed, 'n': ErrNoNewPage}
