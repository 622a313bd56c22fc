package formats

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// notation is a way to write numbers.
type notation struct {
	pattern        *regexp.Regexp
	group, decimal string
}

var (
	// Groups of two are India's: 1,23,456.
	decimalPoint = notation{regexp.MustCompile(`^[+-]?(\d+(\.\d+)?([eE][+-]?\d+)?|[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d+)?)$`), ",", "."}
	decimalComma = notation{regexp.MustCompile(`^[+-]?(\d+(,\d+)?([eE][+-]?\d+)?|[1-9]\d{0,2}(\.\d{3})+(,\d+)?)$`), ".", ","}

	spacedGroups = regexp.MustCompile(`^[+-]?\d{1,3}([\pZ'’]\d{3})+([.,]\d+)?$`)
)

// doubt is the first number that reads differently in the two notations.
type doubt struct {
	at   place
	text string
}

// numberReader reads counts as people and spreadsheets write them.
//
// 1,234 and 1.234 are both read as thousands. Whether that was right depends
// on the file's other numbers, which may come later, so settle has the last word.
type numberReader struct {
	sawPoint, sawComma   bool // before decimals
	dotDoubt, commaDoubt doubt
}

// count reads a whole number from 0 to maxCount, or says what else the text is. No text is 0.
func (r *numberReader) count(at place, text string) (n int64, fault *Remark) {
	if text == "" || text == "-" {
		return 0, nil
	}
	value, ok := r.read(at, text)
	switch {
	case !ok:
		return 0, &skipNotANumber
	case value < 0:
		return 0, &skipNegative
	case value > maxCount:
		return 0, &skipTooLarge
	case value != math.Trunc(value):
		return 0, &skipNotWhole
	}
	return int64(value), nil
}

func (r *numberReader) read(at place, text string) (float64, bool) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return float64(n), true
	}
	plain := plainDigits(text)
	point, comma := r.observe(plain)
	way := decimalPoint
	switch {
	case !point && !comma:
		return 0, false
	case !point:
		way = decimalComma
	case comma && strings.Contains(plain, "."):
		way = decimalComma
		r.dotDoubt = cmp.Or(r.dotDoubt, doubt{at, text})
	case comma && strings.Contains(plain, ","):
		r.commaDoubt = cmp.Or(r.commaDoubt, doubt{at, text})
	}
	// The pattern leaves only a range error, whose infinity is refused as too large.
	value, _ := strconv.ParseFloat(strings.Replace(strings.ReplaceAll(plain, way.group, ""), way.decimal, ".", 1), 64)
	return value, true
}

// observe tells which notations text fits, and remembers if it is only one.
func (r *numberReader) observe(text string) (point, comma bool) {
	point, comma = decimalPoint.pattern.MatchString(text), decimalComma.pattern.MatchString(text)
	r.sawPoint = r.sawPoint || point && !comma
	r.sawComma = r.sawComma || comma && !point
	return point, comma
}

// hint learns the file's notation from a cell that is not a count, such as 12,5%.
func (r *numberReader) hint(text string) {
	if !r.sawPoint && !r.sawComma && text != "" && unicode.IsDigit(rune(text[0])) && strings.ContainsAny(text, ".,") {
		r.observe(strings.TrimSpace(strings.TrimSuffix(text, "%")))
	}
}

// settle refuses a file whose doubtful numbers may not have been thousands.
func (r *numberReader) settle() error {
	wrong := r.dotDoubt
	if r.sawComma && !r.sawPoint {
		wrong = r.commaDoubt
	}
	if wrong.text == "" {
		return nil
	}
	return wrong.at.mistake("%q is ambiguous: it could be thousands or a decimal; save the counts without separators, as in 1234", wrong.text)
}

// plainDigits narrows full-width digits, and drops the spaces or apostrophes
// between thousands.
func plainDigits(text string) string {
	text = width.Narrow.String(text)
	if !spacedGroups.MatchString(text) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("0123456789+-.,", r) {
			return r
		}
		return -1
	}, text)
}

func isNumber(text string) bool {
	_, ok := new(numberReader).read(place{}, text)
	return ok
}
