package dropin

import (
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gofiber/fiber/v2"
	"github.com/rivo/uniseg"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/counting"
	"github.com/tally/tally/internal/reaction"
	"github.com/tally/tally/store/record"
)

const openHeartRoot = "/openheart"

var defaultEmoji = map[string]string{"love": "❤️", "like": "👍", "dislike": "👎", "clap": "👏"}

// emojiOf returns "" for a kind that has no emoji, or whose emoji is a kind of its own.
func (r Routes) emojiOf(kind reaction.Kind) string {
	if first, _ := utf8.DecodeRuneInString(kind.Name); !unicode.IsLetter(first) {
		return kind.Name
	}
	emoji := defaultEmoji[kind.Name]
	if _, taken := r.Kinds.Find(emoji); taken {
		return ""
	}
	return emoji
}

// heartsPage takes the path and query undecoded, since naming a page decodes them once.
func heartsPage(c *fiber.Ctx) counting.PageRef {
	return counting.PageRef{Spelling: "/" + c.Path()[len(openHeartRoot):] + "?" + string(c.Request().URI().QueryString())}
}

func (r Routes) heartsRead(c *fiber.Ctx) error {
	page := heartsPage(c)
	records, err := r.read(c, []counting.PageRef{page})
	if err != nil {
		return err
	}
	r.heartOrigins.note(r.Callers.Of(c), page)
	return r.heartsAnswer(c, records[0])
}

func (r Routes) heartsWrite(c *fiber.Ctx) error {
	body, err := wire.Body(c)
	if err != nil {
		return err
	}
	kind, err := r.kindAtStartOf(string(body))
	if err != nil {
		return err
	}
	page := heartsPage(c)
	result, err := r.Counter.React(c.UserContext(), r.heartOrigins.restore(r.Callers.Of(c), page), page, counting.Click{Kind: kind, Delta: 1})
	if err != nil {
		return err
	}
	wire.NoteResult(c, result)
	return r.heartsAnswer(c, result.Page)
}

func (r Routes) kindAtStartOf(body string) (string, error) {
	if field, _, _ := strings.Cut(body, "="); strings.HasPrefix(field, "%") { // a form sends %F0%9F%91%8D=
		body, _ = url.QueryUnescape(field)
	}
	given, _, _, _ := uniseg.FirstGraphemeClusterInString(strings.TrimSpace(body), -1)
	var allowed []string
	for _, kind := range r.Kinds {
		if emoji := r.emojiOf(kind); emoji != "" {
			if _, same := (reaction.Kinds{{Name: emoji}}).Find(given); same {
				return kind.Name, nil
			}
			allowed = append(allowed, emoji)
		}
	}
	return "", wire.BadRequest("the body must begin with one of: %s; TALLY_REACTIONS sets them", strings.Join(allowed, " "))
}

func (r Routes) heartsAnswer(c *fiber.Ctx, page record.Record) error {
	return wire.Answer(c, func(o wire.Object) {
		for _, kind := range r.Kinds {
			emoji, count := r.emojiOf(kind), page.Get(kind.Name)
			if emoji == "" {
				continue
			}
			o.Number(emoji, count)
			// A client looks up its own spelling, and takes a missing one for 0.
			if other := reaction.OtherSpelling(emoji); other != emoji && count > 0 {
				o.Number(other, count)
			}
		}
	})
}
