package dropin

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-faster/jx"
	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/counting"
	"github.com/tally/tally/store/conn"
)

const maxBatchItems = 20

// leanRequest is a write to one row: a request of its own, or an item of a batch.
type leanRequest struct {
	method, path string
	name         string // in the body
	operation    string // time's __op
	time         int    // if it is a plain number

	counts bool // it asks for a view
	err    error
}

func (q *leanRequest) readBody(f wire.Field) error {
	switch name := string(f.Name); {
	case name == "url", name == "target":
		return f.Text(&q.name)
	case name == "time" && f.IsObject():
		return f.Object(func(f wire.Field) error {
			if string(f.Name) == "__op" {
				return f.Text(&q.operation)
			}
			return f.Skip() // any amount is one view
		})
	case name == "time":
		return f.Number(&q.time)
	}
	return f.Skip()
}

func (q *leanRequest) readItem(f wire.Field) error {
	switch string(f.Name) {
	case "method":
		return f.Text(&q.method)
	case "path":
		return f.Text(&q.path)
	case "body":
		return f.Object(q.readBody)
	}
	return f.Skip()
}

// understand works out the row's name and whether to count.
func (q *leanRequest) understand() error {
	id, isCounter := strings.CutPrefix(q.path, counterClass)
	id = strings.Trim(id, "/")
	switch method := strings.ToUpper(q.method); {
	case !isCounter:
		return wire.BadRequest("only %s is served", counterClass)
	case method == fiber.MethodPost && id == "":
		// NexT makes a row with its first view in it, and Fluid an empty one.
		if q.counts = q.time > 0 || q.operation == "Increment"; q.name == "" {
			return wire.BadRequest("a row needs a url or a target")
		}
		return nil
	case method == fiber.MethodPut && q.operation == "Increment":
		name, err := objectID.DecodeString(id)
		if q.name, q.counts = string(name), true; err != nil || !utf8.Valid(name) {
			return wire.BadRequest("that objectId is not from this server: look the row up again")
		}
		return nil
	}
	return errOnlyIncrements
}

func (q *leanRequest) writeID(o wire.Object) {
	o.Text("objectId", objectID.EncodeToString([]byte(q.name)))
}

func (r Routes) leanWrite(c *fiber.Ctx) error {
	one := []leanRequest{{method: c.Method(), path: c.Path()}}
	if err := wire.Decode(c, one[0].readBody); err != nil {
		return err
	}
	if err := r.leanCount(c, one); err != nil {
		return err
	}
	return wire.Answer(c, one[0].writeID)
}

func (r Routes) leanBatch(c *fiber.Ctx) error {
	var items []leanRequest
	err := wire.Decode(c, func(f wire.Field) error {
		if string(f.Name) != "requests" {
			return f.Skip()
		}
		return f.Each(func(item wire.Field) error {
			if items = append(items, leanRequest{}); len(items) > maxBatchItems {
				return wire.BadRequest("a batch takes at most %d requests", maxBatchItems)
			}
			return item.Object(items[len(items)-1].readItem)
		})
	})
	if err != nil {
		return err
	}
	if err := r.leanCount(c, items); err != nil {
		return err
	}
	return wire.Send(c, fiber.MIMEApplicationJSONCharsetUTF8, func(e *jx.Encoder) {
		e.ArrStart()
		for _, item := range items {
			wire.Write(e, func(o wire.Object) {
				if item.err != nil {
					o.Nested("error", func() { writeLeanError(o, wire.ProblemOf(item.err)) })
				} else {
					o.Nested("success", func() { item.writeID(o) })
				}
			})
		}
		e.ArrEnd()
	})
}

// leanCount carries out the items, and sets each one's err. It returns an error only if none succeeded.
//
// The theme Fluid increments three rows for one reading: the page, site-pv and site-uv. In Tally a page's view
// raises the site's totals too, so site-pv and site-uv add a view only in a request that names no page.
func (r Routes) leanCount(c *fiber.Ctx, items []leanRequest) error {
	var views, others []*leanRequest
	firstOfDay := false
	for i := range items {
		switch item := &items[i]; {
		case item.refuses(item.understand()):
		case item.counts && !isTotal(item.name):
			views = append(views, item)
		default:
			others = append(others, item)
			firstOfDay = firstOfDay || (item.counts && item.name == siteVisitors)
		}
	}
	if i := slices.IndexFunc(others, func(item *leanRequest) bool { return item.counts }); len(views) == 0 && i >= 0 {
		views = append(views, others[i])
		others = slices.Delete(others, i, i+1)
	}

	ctx, caller := c.UserContext(), r.Callers.Of(c)
	var down error // once Redis has failed, the other items fail without waiting for it
	for _, item := range views {
		var result counting.Result
		switch {
		case down != nil:
			item.err = down
		case firstOfDay:
			result, item.err = r.Counter.FirstViewOfDay(ctx, caller, leanPage(item.name))
		default:
			result, item.err = r.Counter.View(ctx, caller, leanPage(item.name), counting.Reader{})
		}
		if wire.NoteResult(c, result); errors.Is(item.err, conn.ErrUnavailable) {
			down = item.err
		}
	}
	for _, item := range others {
		if len(views) > 0 && item.refuses(views[0].err) { // the totals moved only if the view did
			continue
		}
		if !item.refuses(r.Counter.Charge(ctx, caller)) && !item.counts && !item.refuses(down) {
			// An empty row is made by doing nothing, but not for a bad name or while Redis is down.
			if _, item.err = r.read(c, []counting.PageRef{leanPage(item.name)}); errors.Is(item.err, conn.ErrUnavailable) {
				down = item.err
			}
		}
	}

	if len(items) == 0 || slices.ContainsFunc(items, func(item leanRequest) bool { return item.err == nil }) {
		return nil
	}
	return cmp.Or(down, items[0].err)
}

func (q *leanRequest) refuses(err error) bool {
	q.err = err
	return err != nil
}
