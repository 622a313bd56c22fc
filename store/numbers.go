package store

import (
	"context"
	"hash/crc32"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tally/tally/store/batch"
	"github.com/tally/tally/store/conn"
	"github.com/tally/tally/store/lua"
)

// Numbers is what Redis holds of one site.
type Numbers struct {
	store *Store
	redis *conn.Client
	name  string
	keys  keys

	state          atomic.Pointer[siteState]
	rankingVersion atomic.Pointer[rankingVersion]
	views          *batch.Queue[View, Written]
	reactions      *batch.Queue[Reaction, Written]

	editing   sync.Mutex // so that the owner's edits can share one receipt
	folding   sync.Mutex
	foldedAt  time.Time // under folding
	lookout   lookout
	slugMove  slugMove
	uncounted uncountedTally

	viewWrites, reactionWrites atomic.Int64
	onlineNotedOn              atomic.Value // the Day on which this instance last noted that tabs beat
}

func newNumbers(store *Store, name string) *Numbers {
	n := &Numbers{store: store, redis: store.redis, name: name, keys: siteKeys(store.options.Prefix, name)}
	n.lookout.raisedOn = map[Alarm]Day{}
	n.views = batch.NewQueue(conn.Timeout, n.sendViews)
	n.reactions = batch.NewQueue(conn.Timeout, n.sendReactions)
	return n
}

// Writes grows whenever this instance changes the metric, so a cache can tell that it is behind.
func (n *Numbers) Writes(metric Metric) int64 { return n.writes(metric).Load() }

func (n *Numbers) writes(metric Metric) *atomic.Int64 {
	if metric == Views {
		return &n.viewWrites
	}
	return &n.reactionWrites
}

// fields reads from the counts hash. A missing field is "".
func (n *Numbers) fields(ctx context.Context, names ...string) ([]string, error) {
	return n.redis.Fields(ctx, n.keys.counts(), names)
}

// runOnce runs a script that follows lua/once.lua. Each writer sends one batch at a time.
func (n *Numbers) runOnce(ctx context.Context, script *lua.Script, state *siteState, writer string, keys, args lua.Named) (string, error) {
	now := n.store.Now()
	writer = n.store.instance + "." + writer
	spent := n.redis.Meter.Swap(0)
	keys["counts"] = n.keys.counts()
	args["stateVersion"], args["writer"], args["batch"], args["now"] = state.version, writer, n.store.batches.Add(1), now.Unix()
	args["receipts"], args["bill"], args["spent"] = receiptsField(writer), billField(now), spent
	defer n.redis.Meter.Add(spent) // a script that has stored them takes them off again
	return n.store.run(ctx, script, keys, args)
}

// receiptsField spreads the writers over some fields, so that a script reads few receipts however many instances there are.
func receiptsField(writer string) string {
	return "receipts:" + strconv.Itoa(int(crc32.ChecksumIEEE([]byte(writer))%256))
}
