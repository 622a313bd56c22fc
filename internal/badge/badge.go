// Package badge draws a number as a small two-part SVG.
package badge

import (
	"encoding/hex"
	"errors"
	"fmt"
	"html"
	"image/color"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/image/colornames"
	"golang.org/x/text/width"
)

const (
	maxLabel = 64 // characters
	padding  = 6
)

var blue = color.RGBA{R: 0x09, G: 0x69, B: 0xda}

// Badge is a label and a colour that are fit to draw.
type Badge struct {
	label string
	color color.RGBA
}

// New checks a user's label, and a colour in hex or by its CSS name. An empty colour is blue.
func New(label, colour string) (Badge, error) {
	unfit := func(r rune) bool { return unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF } // XML cannot hold them
	if !utf8.ValidString(label) || utf8.RuneCountInString(label) > maxLabel || strings.ContainsFunc(label, unfit) {
		return Badge{}, fmt.Errorf("label must be at most %d characters on one line", maxLabel)
	}
	if colour == "" {
		return Badge{label, blue}, nil
	}
	rgb, ok := parseColor(colour)
	if !ok {
		return Badge{}, errors.New("color must be hex, such as 2ea44f, or a CSS name, such as teal")
	}
	return Badge{label, rgb}, nil
}

func parseColor(text string) (color.RGBA, bool) {
	if named, ok := colornames.Map[strings.ToLower(text)]; ok {
		return named, true
	}
	digits := strings.TrimPrefix(text, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	rgb, err := hex.DecodeString(digits)
	if err != nil || len(rgb) != 3 {
		return color.RGBA{}, false
	}
	return color.RGBA{R: rgb[0], G: rgb[1], B: rgb[2]}, true
}

// Append adds the SVG for a count to out.
func (b Badge) Append(out []byte, count int64) []byte {
	number, ink := strconv.FormatInt(count, 10), "#fff"
	if color.GrayModel.Convert(b.color).(color.Gray).Y > 150 {
		ink = "#111"
	}
	left, right := textWidth(b.label)+2*padding, textWidth(number)+2*padding
	label, itoa := html.EscapeString(b.label), strconv.Itoa
	width, split := itoa(left+right), itoa(left)
	for _, part := range [...]string{
		`<svg xmlns="http://www.w3.org/2000/svg" width="`, width, `" height="20" role="img">`,
		`<title>`, label, `: `, number, `</title><rect width="`, width, `" height="20" rx="3" fill="#555"/>`,
		`<path d="M`, split, ` 0h`, itoa(right - 3), `a3 3 0 0 1 3 3v14a3 3 0 0 1-3 3H`, split,
		`z" fill="#`, hex.EncodeToString([]byte{b.color.R, b.color.G, b.color.B}), `"/>`,
		`<g font-family="Verdana,DejaVu Sans,sans-serif" font-size="11" text-anchor="middle">`,
		`<text x="`, itoa(left / 2), `" y="14" fill="#fff">`, label, `</text>`,
		`<text x="`, itoa(left + right/2), `" y="14" fill="`, ink, `">`, number, `</text></g></svg>`,
	} {
		out = append(out, part...)
	}
	return out
}

// textWidth estimates pixels in 11px Verdana: an image cannot measure its own text.
func textWidth(text string) (pixels int) {
	for _, r := range text {
		pixels += runeWidth(r)
	}
	return pixels
}

func runeWidth(r rune) (pixels int) {
	switch r {
	case 'm', 'w', 'M', 'W':
		return 10
	case ' ', 'i', 'j', 'l', 'f', 't', '.', ',', ':', ';', '!', '\'', '|':
		return 4
	}
	if r >= utf8.RuneSelf {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			return 12
		}
	}
	return 7
}
