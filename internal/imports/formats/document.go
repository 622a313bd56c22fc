package formats

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// document walks one large JSON value, holding a row or a token at a time.
type document struct {
	*collector
	input   cappedReader
	decoder *json.Decoder
}

// readDocument reads the array of counters that lies under the keys. All else,
// such as Waline's comments and users, is passed over.
func (c *collector) readDocument(text io.Reader, keys ...string) error {
	d := &document{collector: c, input: cappedReader{r: text, err: errLongRow}}
	d.decoder = json.NewDecoder(&d.input)
	d.decoder.UseNumber()
	if err := d.descend(keys); err != nil {
		return err
	}
	if _, err := d.decoder.Token(); !errors.Is(err, io.EOF) {
		if _, isText := errors.AsType[*json.SyntaxError](err); err != nil && !isText {
			return err
		}
		return errors.New("more follows the end of the JSON; import one export at a time")
	}
	if c.Rows == 0 && len(keys) > 0 {
		return fmt.Errorf("the JSON has no rows under %s; check that it is an export with page views", strings.Join(keys, "."))
	}
	return nil
}

func (d *document) descend(keys []string) error {
	open, err := d.token()
	switch {
	case err != nil:
		return err
	case open == json.Delim('[') && len(keys) == 0:
		err = d.readRows()
	case open == json.Delim('{') && len(keys) > 0:
		err = d.readMembers(keys)
	default:
		return d.skipFrom(open)
	}
	if err == nil {
		_, err = d.token()
	}
	return err
}

func (d *document) readMembers(keys []string) error {
	for d.decoder.More() {
		key, err := d.token()
		if err != nil {
			return err
		}
		if key == keys[0] {
			err = d.descend(keys[1:])
		} else {
			err = d.skipValue()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *document) readRows() error {
	for n := 1; d.decoder.More(); n++ {
		at := place{d.member, "row", n}
		var row counterRow
		d.input.left = maxRowBytes
		if err := d.decoder.Decode(&row); err != nil {
			return fmt.Errorf("%s: %w", at, explainJSON(err))
		}
		if err := d.readCounter(at, row); err != nil {
			return err
		}
	}
	return nil
}

func (d *document) skipValue() error {
	first, err := d.token()
	if err != nil {
		return err
	}
	return d.skipFrom(first)
}

// skipFrom passes over the rest of the value that begins with first.
func (d *document) skipFrom(first json.Token) error {
	if _, opens := first.(json.Delim); !opens {
		return nil
	}
	for d.decoder.More() {
		if first == json.Delim('{') {
			if _, err := d.token(); err != nil {
				return err
			}
		}
		d.input.left = maxRowBytes
		if err := d.decoder.Decode(new(json.RawMessage)); err != nil {
			return explainJSON(err)
		}
	}
	_, err := d.token()
	return err
}

func (d *document) token() (json.Token, error) {
	d.input.left = maxRowBytes
	token, err := d.decoder.Token()
	return token, explainJSON(err)
}
