package page

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// The characters that stay escaped in a name, because they would mean
// something else when it is sent again, or in the owner's patterns.
const (
	pathSyntax  = "%?#*"
	querySyntax = "%?#*&+"
)

// URL gives the percent-encoded address of the named page, for an origin such
// as https://example.com.
func URL(origin, name string) string {
	address := make([]byte, 0, 128)
	address = append(address, strings.TrimSuffix(origin, "/")...)
	for _, c := range []byte(name) {
		if isLetter(c) || isDigit(c) || strings.IndexByte("/-._~!$&'()*+,;=:@"+pathSyntax, c) >= 0 {
			address = append(address, c)
		} else {
			address = appendEscaped(address, c)
		}
	}
	return string(address)
}

// Prefix spells the beginning of a path as names do. It adds a leading slash,
// and neither adds nor removes a trailing one.
func Prefix(raw string) (string, error) {
	if len(raw) > maxRawBytes {
		return "", ErrTooLong
	}
	// A bare ? or # begins a query or a hash route, as it does in a name.
	prefix, rest := "", strings.TrimSpace(raw)
	for rest != "" {
		end := strings.IndexAny(rest, "?#")
		if end < 0 {
			end = len(rest)
		}
		text, err := decode(rest[:end])
		if err != nil {
			return "", err
		}
		next := min(end+1, len(rest))
		prefix += escape(compose(text), pathSyntax) + rest[end:next]
		rest = rest[next:]
	}
	return withinLimit(rooted(prefix))
}

// decode unescapes s and refuses control characters.
func decode(s string) (string, error) {
	s = unescape(s)
	if strings.ContainsFunc(s, unicode.IsControl) {
		return "", errControl
	}
	return s, nil
}

// unescape undoes percent-encoding once. Unlike net/url it takes a stray "%"
// as text, which is how browsers send "/100%".
func unescape(s string) string {
	if !strings.Contains(s, "%") {
		return s
	}
	text := make([]byte, 0, 128)
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c == '%' && i+2 < len(s) {
			if b, err := strconv.ParseUint(s[i+1:i+3], 16, 8); err == nil {
				c = byte(b)
				i += 2
			}
		}
		text = append(text, c)
	}
	return string(text)
}

// compose puts text in NFC. It leaves other encodings alone: parts of a GBK
// link can look like UTF-8 by chance.
func compose(s string) string {
	if !utf8.ValidString(s) {
		return s
	}
	return norm.NFC.String(s)
}

// escape percent-encodes the syntax characters in s, and bytes that are not UTF-8.
func escape(s, syntax string) string {
	if !strings.ContainsAny(s, syntax) && utf8.ValidString(s) {
		return s
	}
	escaped := make([]byte, 0, 128)
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		if r == utf8.RuneError && size == 1 || strings.ContainsRune(syntax, r) {
			escaped = appendEscaped(escaped, s[0])
		} else {
			escaped = append(escaped, s[:size]...)
		}
		s = s[size:]
	}
	return string(escaped)
}

func appendEscaped(dst []byte, c byte) []byte {
	const hex = "0123456789ABCDEF"
	return append(dst, '%', hex[c>>4], hex[c&0xF])
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
