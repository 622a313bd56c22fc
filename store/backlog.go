package store

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/store/conn"
	"github.com/tally/tally/store/record"
)

// A write does not change the sorted sets, which would take more commands than all the rest of it. It appends a
// line to the backlog in the counts hash: the day's field, then each Member and its change, with tabs between.
// Now and then the backlog is folded into the sets. Whoever reads a set adds what the backlog still holds.

// overtakenTries is how often a read starts over because a fold has overtaken it.
const overtakenTries = 3

// cursor says how much of the backlog has been folded. The backlog is a row of parts, of which only the last grows.
type cursor struct {
	part, offset int64
	pastFolds    int64 // how many folds have changed a day that was over
}

func (c cursor) String() string {
	if c == (cursor{}) {
		return ""
	}
	return fmt.Sprint(c.part, c.offset, c.pastFolds)
}

// rankingVersion changes whenever a sorted set does.
type rankingVersion struct {
	state, edits string
	folded       cursor
}

func rankingVersionOf(stored map[string]string) rankingVersion {
	v := rankingVersion{state: versionOf(stored), edits: stored[fieldEdits]}
	_, _ = fmt.Sscan(stored[fieldFolded], &v.folded.part, &v.folded.offset, &v.folded.pastFolds) // it is missing at first
	return v
}

// backlog is what had not been folded at one moment.
type backlog struct {
	version rankingVersion
	parts   []string // from the cursor's on
	site    record.Record
	state   *siteState
}

// changes is what to add to each page, by the field of a day's total.
type changes map[string]map[string]int64

// add takes in one part of a backlog, under the pages' present names.
func (c changes) add(b backlog, part int) {
	text := b.parts[part]
	if part == 0 {
		text = text[min(int(b.version.folded.offset), len(text)):]
	}
	for line := range strings.Lines(text) {
		field, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		if c[field] == nil {
			c[field] = map[string]int64{}
		}
		for pages := c[field]; rest != ""; {
			var member, delta string
			member, rest, _ = strings.Cut(rest, "\t")
			delta, rest, _ = strings.Cut(rest, "\t")
			pages[renamed(member, b.state.overrides.Resolve)] += number(delta)
		}
	}
}

func (b backlog) changes() changes {
	all := changes{}
	for part := range b.parts {
		all.add(b, part)
	}
	return all
}

func (c changes) paths() (paths []string) {
	for _, pages := range c {
		for member := range pages {
			_, path := SplitMember(member)
			paths = append(paths, path)
		}
	}
	return union(paths)
}

// readBacklog takes one command, or two if a part has been sealed. Any reads that thenRead adds follow it in the same round trip.
func (n *Numbers) readBacklog(ctx context.Context, state *siteState, thenRead func(context.Context, redis.Cmdable)) (b backlog, err error) {
	for range overtakenTries {
		// A sealed part that is gone was folded between the two commands.
		if b, err = n.readParts(ctx, state, thenRead); err != nil || !slices.Contains(b.parts[:len(b.parts)-1], "") {
			break
		}
	}
	return b, err
}

func (n *Numbers) readParts(ctx context.Context, state *siteState, thenRead func(context.Context, redis.Cmdable)) (backlog, error) {
	names := []string{fieldLayout, fieldEpoch, fieldEdits, fieldFolded, fieldParts, fieldBacklog, SiteEntry}
	var reply *redis.SliceCmd
	err := n.redis.Read(ctx, func(ctx context.Context, r redis.Cmdable) error {
		pipeline := r.Pipeline()
		if reply = pipeline.HMGet(ctx, n.keys.counts(), names...); thenRead != nil {
			thenRead(ctx, pipeline)
		}
		_, err := pipeline.Exec(ctx)
		return err
	})
	if err != nil {
		return backlog{}, err
	}
	stored := byName(names, conn.Texts(reply.Val()))
	b := backlog{version: rankingVersionOf(stored), site: record.Record(stored[SiteEntry]), state: state}
	if b.version.state != state.version {
		return b, errStale
	}
	n.rankingVersion.Store(&b.version)
	var sealed []string
	for part := b.version.folded.part; part < number(stored[fieldParts]); part++ {
		sealed = append(sealed, partField(part))
	}
	b.parts, err = n.fields(ctx, sealed...)
	b.parts = append(b.parts, stored[fieldBacklog])
	return b, err
}

// withBacklog calls read, which reads days' sorted sets, and returns the changes that those lacked.
// A fold in between would put a change in both or in neither, so then it starts over.
func (n *Numbers) withBacklog(ctx context.Context, state *siteState, read func(rankingVersion) error) (b backlog, err error) {
	for range overtakenTries {
		known := *n.rankingVersion.Load()
		if err := read(known); err != nil {
			return b, err
		}
		if b, err = n.readBacklog(ctx, state, nil); err != nil || b.version == known {
			return b, err
		}
	}
	// The site is so busy that the sets were folded into just before they were read.
	b.parts = nil
	return b, nil
}
