package page

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/tally/tally/internal/refusal"
)

const placeholder = "{slug}"

var (
	errEmptySlug = refusal.Mistake("invalid page: the slug is empty; send one such as hello-world")
	errDotSlug   = refusal.Mistake(`invalid page: a slug cannot have "." or ".." as a part; send one such as hello-world`)
	errLostSlug  = refusal.Mistake("invalid page: this slug names no page of its own in TALLY_SLUG_PATH; ?p= and ?page_id= take a number")
)

// slugTemplate is a parsed Options.SlugPath.
type slugTemplate struct {
	before, after         string // around the slug, as written
	nameBefore, nameAfter string // around the slug in a name, less its trailing slash
	blank                 string // the name that is left when the slug drops out
}

func (n *Namer) parseSlugTemplate(template string) (*slugTemplate, error) {
	if strings.Count(template, placeholder) != 1 {
		return nil, errors.New("it must hold {slug} exactly once, as in /blog/{slug}/")
	}
	t := new(slugTemplate)
	t.before, t.after, _ = strings.Cut(template, placeholder)
	t.before = strings.TrimSpace(t.before)
	if t.before == "" {
		t.before = "/"
	}

	// Name a made-up slug, to see what stands before and after it in a name. It is a number, because ?p= keeps nothing else.
	const sample = "8071936452"
	name, err := n.FromPath(t.before + sample + t.after)
	if err != nil {
		return nil, err
	}
	var kept bool
	t.nameBefore, t.nameAfter, kept = strings.Cut(strings.TrimSuffix(name, "/"), sample)
	if !kept {
		return nil, errors.New("{slug} is in a part that does not name a page; move it into the path, or add its query parameter to TALLY_KEEP_QUERY")
	}
	t.blank, err = n.FromPath(t.before + t.after)
	return t, err
}

// HasSlugPath reports whether slugs have a template, rather than being read as paths.
func (n *Namer) HasSlugPath() bool { return n.slugs != nil }

// FromSlug names the page of a CMS's slug or an article's id. Like a path, a
// slug is decoded once: WordPress stores them percent-encoded.
func (n *Namer) FromSlug(slug string) (string, error) {
	if len(slug) > maxRawBytes {
		return "", ErrTooLong
	}
	text := strings.Trim(unescape(strings.TrimSpace(slug)), "/")
	if strings.TrimSpace(text) == "" {
		return "", errEmptySlug
	}
	for part := range strings.SplitSeq(text, "/") {
		// FromPath trims an address, which would make ".." of a last ".. ".
		if part = strings.TrimSpace(part); part == "." || part == ".." {
			return "", errDotSlug
		}
	}
	if n.slugs == nil {
		return n.FromPath(slug)
	}
	name, err := n.FromPath(n.slugs.before + escape(text, querySyntax) + n.slugs.after)
	if name == n.slugs.blank {
		return "", errLostSlug
	}
	return name, err
}

// Slug gives the slug that FromSlug turns into name, if there is one.
func (n *Namer) Slug(name string) (string, bool) {
	slug := strings.Trim(name, "/")
	if n.slugs != nil {
		slug = strings.TrimSuffix(name, "/")
		slug = strings.TrimSuffix(strings.TrimPrefix(slug, n.slugs.nameBefore), n.slugs.nameAfter)
		// A CMS knows the slug as "why?", not as "why%3F".
		if text := unescape(slug); utf8.ValidString(text) && unescape(text) == text {
			slug = text
		}
	}
	if again, err := n.FromSlug(slug); err != nil || again != name {
		return "", false
	}
	return slug, true
}

// UnderSlugPath takes the name that a slug has with no template, and gives the one that it has now.
// A name that fits the template already has no other.
func (n *Namer) UnderSlugPath(name string) (string, bool) {
	if _, fits := n.Slug(name); fits {
		return "", false
	}
	renamed, err := n.FromSlug(name)
	return renamed, err == nil
}
