package dropin

import (
	"encoding/base64"
	"encoding/json"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/counting"
)

const counterClass = "/1.1/classes/Counter"

// Fluid, a Hexo theme like NexT, keeps the site's totals in two rows with these names.
const (
	siteViews    = "site-pv"
	siteVisitors = "site-uv"
)

// A row's objectId is its name in base64, so every row exists without Tally storing anything for it.
var objectID = base64.RawURLEncoding

func isTotal(name string) bool { return name == siteViews || name == siteVisitors }

func leanPage(name string) counting.PageRef {
	if isTotal(name) {
		return counting.UnknownPage
	}
	return counting.PageRef{Spelling: name}
}

// names is a condition on a column: "/a" or {"$in": ["/a", "/b"]}.
type names []string

func (n *names) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*n = make(names, 1)
		return json.Unmarshal(data, &(*n)[0])
	}
	var condition struct {
		In []string `json:"$in"`
	}
	err := json.Unmarshal(data, &condition)
	*n = condition.In
	return err
}

func (r Routes) leanFind(c *fiber.Ctx) error {
	var where struct{ URL, Target names }
	if json.Unmarshal([]byte(c.Query("where")), &where) != nil || (where.URL == nil) == (where.Target == nil) {
		return wire.BadRequest(`where must be {"url": "/a"}, {"url": {"$in": ["/a"]}} or {"target": "/a"}`)
	}
	column, rows := "url", where.URL
	if rows == nil {
		column, rows = "target", where.Target
	}
	pages := make([]counting.PageRef, len(rows))
	for i, name := range rows {
		pages[i] = leanPage(name)
	}
	records, err := r.read(c, pages)
	if err != nil {
		return err
	}
	return wire.Answer(c, func(o wire.Object) {
		o.Objects("results", len(rows), func(i int) {
			o.Text("objectId", objectID.EncodeToString([]byte(rows[i])))
			o.Text(column, rows[i]) // as it was asked for, since the theme NexT looks for exactly that text
			if rows[i] == siteVisitors {
				o.Number("time", records[i].Uniques())
			} else {
				o.Number("time", records[i].Views())
			}
		})
	})
}

func leanError(c *fiber.Ctx, p *wire.Problem) error {
	if c.Method() == fiber.MethodGet {
		// Fluid takes a failed look-up for a new page and shows 1, unless the body's code is this one.
		p = &wire.Problem{Message: p.Message, Status: fiber.StatusUnauthorized}
	}
	return wire.Answer(c, func(o wire.Object) { writeLeanError(o, p) })
}

func writeLeanError(o wire.Object, p *wire.Problem) {
	o.Number("code", int64(p.Status))
	o.Text("error", p.Message)
}
