package formats

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"unicode/utf8"

	"github.com/tally/tally/internal/phrase"
	"github.com/tally/tally/internal/refusal"
)

// jsonStart matches an object or an array, perhaps after LeanCloud's # line.
var jsonStart = regexp.MustCompile(`^(#.*\n\s*)?(\{\s*("|\}|$)|\[\s*([{\["\]]|\d+\s*,|$))`)

var errUnknownJSON = refusal.Mistake("the file is JSON, but not the counters of LeanCloud, Waline or Twikoo, whose rows have a url and a time; " +
	"export those, or save the counts as CSV with a column of paths and one of views")

// scalar is a JSON value as text, since exports write 7 and "7" alike. Null is "".
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	switch {
	case !utf8.Valid(data):
		return refusal.Mistake("%.60q is not UTF-8; save the file as UTF-8", data)
	case data[0] == '"' && !bytes.ContainsRune(data, '\\'):
		*s = scalar(bytes.TrimSpace(data[1 : len(data)-1]))
	case data[0] == '"', data[0] == 'n':
		return json.Unmarshal(data, (*string)(s))
	case len(data) > len(".000") && data[len(data)-len(".000")] == '.':
		*s = scalar(data) + "0" // In a JSON number, the dot of 1.234 is never for thousands.
	default:
		*s = scalar(data)
	}
	return nil
}

func (c *collector) readJSON(text io.Reader, head []byte) error {
	if err := c.readCounters(text, head); err != nil || c.hasCounters {
		return err
	}
	return errUnknownJSON
}

// readCounters tells the JSON formats apart by the keys of the first object.
func (c *collector) readCounters(text io.Reader, head []byte) error {
	if head[0] == '[' {
		c.Format = formatTwikoo
		return c.readDocument(text)
	}
	keys := firstKeys(head)
	c.Format = formatLeanCloud
	switch {
	case keys["tally"]:
		return refusal.Mistake("this is a backup of Tally; bring it back with %s", phrase.Fixed("“Restore a backup…” under Manage").OnTerminal("`tally restore`"))
	case keys["url"], keys["target"]:
	case keys["data"]:
		c.Format = formatWaline
		if err := c.readDocument(text, "data", "Counter"); err != nil || c.Rows > 0 || !keys["type"] {
			return err
		}
		return refusal.Mistake("the JSON has no rows under data.Counter; check that it is an export of Waline with page views")
	case keys["results"]:
		return c.readDocument(text, "results")
	case keys["path_id"], keys["id"] && keys["path"] && !keys["views"]:
		return refusal.Mistake("this is one part of GoatCounter's export; import the whole ZIP file")
	}
	if firstLine, _, _ := bytes.Cut(head, []byte("\n")); head[0] != '#' && !json.Valid(firstLine) {
		return c.refuseDocument(text)
	}
	return readLines(c, text, c.readCounter)
}

// firstKeys lists the keys of the first object, as far as head goes.
func firstKeys(head []byte) map[string]bool {
	keys := map[string]bool{}
	d := json.NewDecoder(bytes.NewReader(head))
	_, err := d.Token()
	for err == nil && d.More() {
		var token json.Token
		if token, err = d.Token(); err == nil {
			keys[fmt.Sprint(token)] = true
			err = d.Decode(new(json.RawMessage))
		}
	}
	return keys
}

// readLines hands each object of a JSON lines file to take.
func readLines[Row any](c *collector, text io.Reader, take func(place, Row) error) error {
	lines := bufio.NewScanner(text)
	lines.Buffer(nil, maxRowBytes)
	n := 1
	for ; lines.Scan() && lines.Err() == nil; n++ {
		line := bytes.TrimSpace(lines.Bytes())
		if len(line) == 0 || line[0] == '#' {
			continue
		}
		var row Row
		if err := json.Unmarshal(line, &row); err != nil {
			return c.line(n).locate(explainJSON(err))
		}
		if err := take(c.line(n), row); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return c.line(n).locate(errLongRow)
	}
	return lines.Err()
}

// explainJSON adds the fix to a parser's error.
func explainJSON(err error) error {
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		return refusal.Mistake("the JSON is cut short or damaged (%v); export it again", err)
	}
	if _, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return errUnknownJSON
	}
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}
