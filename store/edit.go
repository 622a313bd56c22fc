package store

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/tally/tally/store/lua"
	"github.com/tally/tally/store/record"
)

const (
	// editChunk is how many pages one edit takes, so that readers wait a few milliseconds at most.
	editChunk = 500
	// editTries lets a correction find a gap between the edits of a running import.
	editTries = 50
)

// edit is one of the owner's changes. It is worked out here, from what was read, and lua/edit.lua applies it in one step.
// What readers count in between stays on top. If the owner makes another edit in between, this one is worked out again.
type edit struct {
	numbers *Numbers
	state   *siteState
	writer  string
	stored  map[string]string // fields of the counts hash, as they were read

	records    map[string]record.Figures // the pages that change, and SiteEntry
	siteChange record.Figures            // to its totals, beyond the pages' changes
	days       []dayChange
	fields     []string   // of the counts hash: names and values in turn
	commands   [][]string // on other keys: the name, the key and the rest

	changesState bool
	leastSerial  int64
	dropsSite    bool // a command drops the counts hash
}

// edit reads some pages, under their given and their present names, has plan say what changes, and applies that.
func (n *Numbers) edit(ctx context.Context, paths []string, plan func(*edit) error) error {
	n.editing.Lock()
	defer n.editing.Unlock()
	defer n.edited()
	for range editTries {
		e, err := n.beginEdit(ctx, paths)
		if err == nil {
			err = plan(e)
		}
		if err == nil {
			err = e.apply(ctx)
		}
		if !n.isStale(err) {
			return err
		}
	}
	return n.redis.Fail(errStale)
}

func (n *Numbers) beginEdit(ctx context.Context, paths []string) (*edit, error) {
	state, err := n.writableState(ctx)
	if err != nil {
		return nil, err
	}
	e := &edit{numbers: n, state: state, writer: "owner", records: map[string]record.Figures{}, siteChange: record.Figures{}}
	e.stored, err = n.fieldsUnder(ctx, state, union([]string{fieldEdits, fieldRestore, SiteEntry}, paths, mapped(paths, state.overrides.Resolve))...)
	return e, err
}

// edited makes this instance's reads show the owner's change at once.
func (n *Numbers) edited() {
	if known := n.state.Load(); known != nil {
		n.state.CompareAndSwap(known, new(*known)) // what is cached belongs to one state, so a copy starts with nothing
	}
	n.viewWrites.Add(1)
	n.reactionWrites.Add(1)
	if tell := n.store.options.OnEdit; tell != nil {
		tell(n.name)
	}
}

// resolve returns the name under which a page counts now.
func (e *edit) resolve(path string) string { return e.state.overrides.Resolve(path) }

// before returns the record of a page that was read.
func (e *edit) before(path string) record.Record { return record.Record(e.stored[path]) }

// record returns the figures of a page that was read, or of SiteEntry, for changing.
// The site's totals follow the pages by themselves.
func (e *edit) record(path string) record.Figures {
	if e.records[path] == nil {
		e.records[path] = e.before(path).Figures()
	}
	return e.records[path]
}

// setState changes fields that siteState is made from, so that every instance loads it again.
func (e *edit) setState(fields ...string) {
	e.fields, e.changesState = append(e.fields, fields...), true
}

// do adds a command, unless it has no words after its key and needs some.
func (e *edit) do(name, key string, words ...string) {
	if len(words) > 0 || name == "UNLINK" {
		e.commands = append(e.commands, append([]string{name, key}, words...))
	}
}

func (e *edit) apply(ctx context.Context) error {
	if e.changesState {
		e.fields = append(e.fields, fieldEpoch, randomWord())
	}
	e.sumUpSite()
	paths := slices.Collect(maps.Keys(e.records))
	keys, args := e.numbers.rankingArguments(e.days)
	keys["others"] = e.commandKeys()
	maps.Copy(args, lua.Named{
		"edits":       number(e.stored[fieldEdits]),
		"paths":       paths,
		"before":      mapped(paths, func(path string) string { return e.stored[path] }),
		"after":       mapped(paths, func(path string) string { return string(e.records[path].Stored()) }),
		"dayTotals":   mapped(e.days, func(day dayChange) string { return digits(day.Total) }),
		"commands":    e.commands,
		"fields":      e.fields,
		"leastSerial": e.leastSerial,
		"dropsSite":   e.dropsSite,
	})
	_, err := e.numbers.runOnce(ctx, lua.Edit, e.state, e.writer, keys, args)
	if e.changesState && !errors.Is(err, errStale) {
		e.numbers.state.Store(nil)
	}
	return err
}

// sumUpSite gives the site what the pages have gained or lost.
func (e *edit) sumUpSite() {
	for path, after := range e.records {
		if !isSite(path) {
			e.siteChange.Add(after, 1).Add(e.before(path).Figures(), -1)
		}
	}
	if len(e.records) > 0 {
		e.record(SiteEntry).Follow(e.siteChange)
	}
}

// commandKeys lists the keys that the commands name, which a script has to declare.
func (e *edit) commandKeys() (keys []string) {
	for _, command := range e.commands {
		keys = append(keys, command[1])
		switch command[0] {
		case "UNLINK", "PFMERGE":
			keys = append(keys, command[2:]...)
		case "MSET":
			for i := 3; i < len(command); i += 2 {
				keys = append(keys, command[i])
			}
		}
	}
	return keys
}
