package store

import (
	"context"
	"sync"
)

// lookout raises the alarms that the replies to writes show, at no cost while all is well.
type lookout struct {
	mu       sync.Mutex
	serial   int64 // the highest in any reply
	raisedOn map[Alarm]Day
}

func (l *lookout) lastSerial() int64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.serial
}

// sawLoss reports whether a write that counted got a serial that had been used before it was sent.
// Of the writes that see one loss, only the first is told.
func (l *lookout) sawLoss(reply *writeReply) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	isLoss := reply.serial <= reply.serialBefore && l.serial >= reply.serialBefore
	if isLoss || reply.serial > l.serial {
		l.serial = reply.serial
	}
	return isLoss
}

func (n *Numbers) raiseAlarms(ctx context.Context, reply *writeReply) {
	if n.lookout.sawLoss(reply) {
		// The note is for `tally doctor` and the other instances. The log gets the alarm either way.
		_ = n.redis.PutFields(ctx, n.keys.counts(), fieldLost, digits(n.store.Now().Unix()))
		n.raise(Lost)
	}
	if n.store.isManyPages(reply.pageCount) {
		n.raise(ManyPages)
	}
	if reply.hashSize > manyFields {
		n.raise(LargeHash)
	}
}

// raise tells of every loss, and of each other alarm once a day.
func (n *Numbers) raise(alarm Alarm) {
	today := n.store.Today()
	n.lookout.mu.Lock()
	isNews := alarm == Lost || n.lookout.raisedOn[alarm] != today
	n.lookout.raisedOn[alarm] = today
	n.lookout.mu.Unlock()
	if tell := n.store.options.OnAlarm; tell != nil && isNews {
		tell(n.name, alarm)
	}
}
