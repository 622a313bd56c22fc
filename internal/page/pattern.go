package page

import (
	"cmp"
	"strings"
)

// IsPattern tells a pattern from a page's name, which spells a star as %2A.
func IsPattern(text string) bool { return strings.Contains(text, "*") }

// Matches reports whether a page's name fits a pattern, in which * is any text, slashes included.
func Matches(pattern, path string) bool {
	start, pattern, wild := strings.Cut(pattern, "*")
	path, ok := strings.CutPrefix(path, start)
	if !wild {
		return ok && path == ""
	}
	for ok {
		var part string
		if part, pattern, wild = strings.Cut(pattern, "*"); !wild {
			return strings.HasSuffix(path, part)
		}
		_, path, ok = strings.Cut(path, part)
	}
	return false
}

// frame is the text around a pattern's only star.
type frame struct{ before, after string }

func frameOf(pattern string) frame {
	before, after, _ := strings.Cut(pattern, "*")
	return frame{before, after}
}

func (f frame) isFolder() bool            { return f.after == "" && strings.HasSuffix(f.before, "/") }
func (f frame) length() int               { return len(f.before) + len(f.after) }
func (f frame) around(star string) string { return f.before + star + f.after }

// starIn returns what the star stands for in a path that fits.
func (f frame) starIn(path string) (star string, fits bool) {
	if star, fits = strings.CutPrefix(path, f.before); !fits {
		return "", false
	}
	return strings.CutSuffix(star, f.after)
}

func (f frame) fits(path string) bool {
	_, fits := f.starIn(path)
	return fits
}

// patternMove is a move such as /old/* to /new/*, or /*.html to /*/.
type patternMove struct{ from, to frame }

// narrowestFirst puts the longer beginning first, and then the longer ending.
func narrowestFirst(a, b patternMove) int {
	return cmp.Or(cmp.Compare(len(b.from.before), len(a.from.before)), cmp.Compare(len(b.from.after), len(a.from.after)))
}

// apply returns a page's new name, if the move gives it one.
func (m patternMove) apply(path string) (string, bool) {
	star, fits := m.from.starIn(path)
	// When /* moves to /blog/*, what is in /blog/ has arrived.
	if !fits || (m.to.length() > m.from.length() && m.to.fits(path)) {
		return "", false
	}
	name := m.to.around(star)
	switch {
	case m.from.isFolder():
		return name, true
	case strings.Contains(star, "?"): // the ending of a query is not the page's
		return "", false
	case star == "" || strings.Contains(name, "//"):
		return "", false
	case isName(name):
		return name, true
	}
	// /node.js/ reads as a file, so its name has no slash. Any other misfit, such as /a/index.html, stays.
	name = strings.TrimSuffix(name, "/")
	return name, isName(name) && !m.from.fits(name)
}

// origins lists the names that apply might turn into path.
func (m patternMove) origins(path string) (names []string) {
	if star, fits := m.to.starIn(path); fits {
		names = append(names, m.from.around(star))
	}
	if star, fits := m.to.starIn(path + "/"); fits && m.to.after != "" {
		names = append(names, m.from.around(star))
	}
	return names
}

// isName reports whether the path in a text, and in its hash route, is spelled as in a name. Any query passes.
// So does a star, because patterns are resolved like pages to see where their pages go.
func isName(text string) bool {
	text = strings.ReplaceAll(text, "*", "0")
	for _, part := range strings.SplitN(text, "#", 2) {
		part, _, _ = strings.Cut(part, "?")
		if name, err := pathName(part); err != nil || name != part {
			return false
		}
	}
	return true
}
