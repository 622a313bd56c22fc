package dropin

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/go-faster/jx"
	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/counting"
	"github.com/tally/tally/store/record"
)

// callbackName allows no dot or bracket, so an answer can call one global function and do nothing else.
var callbackName = regexp.MustCompile(`^[A-Za-z_$][\w$]*$`)

const maxCallbackName = 64

func (r Routes) busuanzi(c *fiber.Ctx) error {
	callback := c.Query("jsonpCallback")
	if len(callback) > maxCallbackName || !callbackName.MatchString(callback) {
		return wire.BadRequest("jsonpCallback must be a plain name of at most %d letters, digits, _ and $", maxCallbackName)
	}
	page, site, err := r.countJSONP(c)
	if err != nil {
		return err
	}
	wire.SetHeader(c, fiber.HeaderXContentTypeOptions, "nosniff")
	return wire.Send(c, fiber.MIMETextJavaScriptCharsetUTF8, func(e *jx.Encoder) {
		e.RawStr("try{" + callback + "(")
		wire.Write(e, func(o wire.Object) {
			o.Number("site_uv", site.Uniques())
			if o.FieldStart("page_pv"); page == nil {
				o.Str("") // the script writes whatever is here into the page
			} else {
				o.Int64(page.Views())
			}
			o.FieldStart("version")
			o.RawStr("2.4")
			o.Number("site_pv", site.Views())
		})
		e.RawStr(");}catch(e){}")
	})
}

// countJSONP returns no page if it cannot tell which one the reader is on.
func (r Routes) countJSONP(c *fiber.Ctx) (page *record.Record, site record.Record, err error) {
	caller := r.Callers.Of(c)
	named := counting.PageRef{Spelling: wire.Query(c, "path")}
	switch {
	case named.Spelling != "":
	case caller.Referer == "":
		counts, err := r.Counter.Counts(c.UserContext(), caller, nil)
		return nil, counts.Site, err
	case isOrigin(caller.Referer):
		named = counting.UnknownPage // for another origin, browsers cut the Referer down to the host, whatever the page
	default:
		named.Spelling = caller.Referer
	}
	result, err := r.Counter.View(c.UserContext(), caller, named, counting.Reader{Visitor: c.Query("visitor")})
	wire.NoteResult(c, result)
	if named == counting.UnknownPage {
		return nil, result.Site, err
	}
	return &result.Page, result.Site, err
}

func isOrigin(address string) bool {
	_, rest, _ := strings.Cut(address, "://")
	_, path, _ := strings.Cut(rest, "/")
	return path == ""
}

// busuanziError leaves the callback uncalled, so the page shows nothing.
func busuanziError(c *fiber.Ctx, p *wire.Problem) error {
	wire.SetHeader(c, fiber.HeaderXContentTypeOptions, "nosniff")
	return wire.Send(c, fiber.MIMETextJavaScriptCharsetUTF8, func(e *jx.Encoder) {
		// The message may quote the request. Quoted in ASCII, it cannot end the line.
		e.RawStr("// " + p.Code + ": " + strconv.QuoteToASCII(p.Message) + "\n")
	})
}
