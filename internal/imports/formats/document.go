package formats

import (
	"encoding/json"
	"errors"
	"io"

	"github.com/tally/tally/internal/refusal"
)

// document walks one large JSON value, holding a row or a token at a time.
type document struct {
	*collector
	input   cappedReader
	decoder *json.Decoder
}

func (c *collector) openDocument(text io.Reader) *document {
	d := &document{collector: c, input: cappedReader{r: text, err: errLongRow}}
	d.decoder = json.NewDecoder(&d.input)
	d.decoder.UseNumber()
	return d
}

// refuseDocument reads JSON of no known shape, only to tell whether it is damaged as well.
func (c *collector) refuseDocument(text io.Reader) error {
	if err := c.openDocument(text).readValue(nil, false); err != nil && !errors.Is(err, errLongRow) {
		return err
	}
	return errUnknownJSON
}

// readDocument reads the array of counters that lies under the keys. All else,
// such as Waline's comments and users, is passed over.
func (c *collector) readDocument(text io.Reader, keys ...string) error {
	d := c.openDocument(text)
	if err := d.readValue(keys, true); err != nil {
		return err
	}
	if _, err := d.decoder.Token(); !errors.Is(err, io.EOF) {
		if _, isText := errors.AsType[*json.SyntaxError](err); err != nil && !isText {
			return err
		}
		return refusal.Mistake("more follows the end of the JSON; import one export at a time")
	}
	return nil
}

// readValue reads the rows that lie under the keys in the next value, and passes over the rest of it.
// If the value is not wanted, it passes over all of it.
func (d *document) readValue(keys []string, wanted bool) error {
	open, err := d.token()
	if _, nests := open.(json.Delim); err != nil || !nests {
		return err
	}
	isObject := open == json.Delim('{')
	for n := 1; d.decoder.More(); n++ {
		var key json.Token
		if isObject {
			if key, err = d.token(); err != nil {
				return err
			}
		}
		d.input.left = maxRowBytes
		switch {
		case wanted && isObject && len(keys) > 0:
			err = d.readValue(keys[1:], key == keys[0])
		case wanted && !isObject && len(keys) == 0:
			err = d.readRow(place{d.member, "row", n})
		default:
			err = explainJSON(d.decoder.Decode(new(json.RawMessage)))
		}
		if err != nil {
			return err
		}
	}
	_, err = d.token() // the closing bracket
	return err
}

func (d *document) readRow(at place) error {
	var row counterRow
	if err := d.decoder.Decode(&row); err != nil {
		return at.locate(explainJSON(err))
	}
	return d.readCounter(at, row)
}

func (d *document) token() (json.Token, error) {
	d.input.left = maxRowBytes
	token, err := d.decoder.Token()
	return token, explainJSON(err)
}
