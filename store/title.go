package store

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/go-faster/jx"
	"github.com/redis/go-redis/v9"
)

// Title is what the site itself last said about a page. The zero value means that it was never asked.
type Title struct {
	Text     string    `json:"title,omitempty"`
	Link     string    `json:"link,omitempty"`     // the path and query at which the site served it
	Unlisted string    `json:"unlisted,omitempty"` // why it stays out of public rankings
	Due      time.Time `json:"due,omitzero"`       // when to ask again
}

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
func (s *Site) PutTitles(ctx context.Context, titles map[string]Title) error {
	pairs := make([]string, 0, 2*len(titles))
	for path, title := range titles {
		pairs = append(pairs, path, title.encode())
	}
	return s.store.link.putFields(ctx, s.keys.titles(), pairs)
}

// Titles returns what is known of each page.
func (s *Site) Titles(ctx context.Context, paths []string) ([]Title, error) {
	return hashValues(ctx, s.store.link, s.keys.titles(), paths, decodeTitle)
}

// Describe returns any number of pages with their records and titles.
func (s *Site) Describe(ctx context.Context, paths []string) ([]Ranked, error) {
	pages := mapped(paths, func(path string) Ranked { return Ranked{Path: path} })
	for some := range slices.Chunk(pages, chunk) {
		if err := s.withSetup(ctx, func(setup *setup) error { return s.describe(ctx, setup, some) }); err != nil {
			return nil, err
		}
	}
	return pages, nil
}

// describe fills in the pages' records and titles, in one round trip.
func (s *Site) describe(ctx context.Context, setup *setup, pages []Ranked) error {
	paths := PathsOf(pages)
	var records, titles *redis.SliceCmd
	err := s.store.link.do(ctx, func(ctx context.Context, c redis.Cmdable) error {
		pipeline := c.Pipeline()
		records = pipeline.HMGet(ctx, s.keys.counts(), stamped(paths)...)
		if len(paths) > 0 {
			titles = pipeline.HMGet(ctx, s.keys.titles(), paths...)
		}
		_, err := pipeline.Exec(ctx)
		return err
	})
	if err != nil {
		return err
	}
	values, err := setup.unstamp(texts(records.Val()))
	for i, record := range values {
		title, _ := titles.Val()[i].(string)
		pages[i].Record, pages[i].Title = Record(record), decodeTitle(title)
	}
	return err
}
