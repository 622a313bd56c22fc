package store

import (
	"context"
	"encoding/json"
	"time"

	"github.com/go-faster/jx"
	"github.com/maypok86/otter/v2"
	"github.com/redis/go-redis/v9"
)

// Title is what the site itself last said about a page. The zero value means that it was never asked.
type Title struct {
	Text     string    `json:"title,omitempty"`
	Link     string    `json:"link,omitempty"`     // the path and query at which the site served it
	Unlisted string    `json:"unlisted,omitempty"` // why it stays out of public rankings, even if it has a title
	Due      time.Time `json:"due,omitzero"`       // when to ask again
	// Unanswered means that the site has been asked, but has yet to give an answer about the page.
	Unanswered bool `json:"unanswered,omitempty"`
}

// IsRead reports whether the site has answered about the page, with a title or without.
func (t Title) IsRead() bool { return t != Title{} && !t.Unanswered }

func (t Title) encode() string {
	text, _ := json.Marshal(t) // nothing in it can fail
	return string(text)
}

// decodeTitle takes a missing or damaged value for a page that must be read again.
func decodeTitle(text string) (title Title) {
	if text != "" && jx.DecodeStr(text).ObjBytes(title.decodeField) != nil {
		return Title{}
	}
	return title
}

// decodeField stands in for encoding/json, which is too slow for a search through every title.
func (t *Title) decodeField(d *jx.Decoder, name []byte) (err error) {
	switch string(name) {
	case "title":
		t.Text, err = d.Str()
	case "link":
		t.Link, err = d.Str()
	case "unlisted":
		t.Unlisted, err = d.Str()
	case "unanswered":
		t.Unanswered, err = d.Bool()
	case "due":
		var due []byte
		if due, err = d.StrBytes(); err == nil {
			err = t.Due.UnmarshalText(due)
		}
	default:
		err = d.Skip()
	}
	return err
}

// PutTitles stores what the site said about some pages.
func (n *Numbers) PutTitles(ctx context.Context, titles map[string]Title) error {
	pairs := make([]string, 0, 2*len(titles))
	for path, title := range titles {
		pairs = append(pairs, path, title.encode())
		n.store.descriptions.ComputeIfPresent(cacheKey{n.state.Load(), path}, func(known description) (description, otter.ComputeOp) {
			known.title = title
			return known, otter.WriteOp
		})
	}
	return n.redis.PutFields(ctx, n.keys.titles(), pairs...)
}

// Titles returns what is known of each page.
func (n *Numbers) Titles(ctx context.Context, paths []string) ([]Title, error) {
	texts, err := n.redis.Fields(ctx, n.keys.titles(), paths)
	return mapped(texts, decodeTitle), err
}

// ScanTitles visits what is known of every page that the site was asked about, in no order and some perhaps twice.
func (n *Numbers) ScanTitles(ctx context.Context, visit func(path string, title Title)) error {
	return n.redis.Scan(ctx, redis.Cmdable.HScan, n.keys.titles(), "", func(path, title string) { visit(path, decodeTitle(title)) })
}

// PathsByTitle returns the pages whose title keep accepts.
func (n *Numbers) PathsByTitle(ctx context.Context, keep func(Title) bool) (map[string]bool, error) {
	paths := map[string]bool{}
	return paths, n.ScanTitles(ctx, func(path string, title Title) {
		if keep(title) {
			paths[path] = true
		}
	})
}
