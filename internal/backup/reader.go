package backup

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"hash/crc32"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tally/tally/internal/phrase"
)

const (
	maxFileBytes = 8 << 30 // once unpacked
	maxLineBytes = 4 << 20
)

var (
	errNotBackup = phrase.Errorf("%v", phrase.Fixed("this is not a backup of Tally; for a CSV file or another tool's numbers, use “Import” under Manage").
			OnTerminal("this is not a backup made by tally export; for a CSV file or another tool's numbers, use tally import"))
	errCutShort = phrase.Errorf("the backup is cut short: its last line is missing; use a complete copy")
	errChecksum = phrase.Errorf(`the backup has changed since it was made; use another copy or, if you edited it on purpose, make its last line {"end":true}`)
)

// readLines visits each line between the first and the last, and returns the first.
// It succeeds only if the file is whole.
func readLines(ctx context.Context, file io.ReaderAt, visit func(*line) error) (first *line, err error) {
	text := &io.LimitedReader{R: unpack(file), N: maxFileBytes + 1}
	scanner := bufio.NewScanner(transform.NewReader(text, unicode.BOMOverride(transform.Nop)))
	scanner.Buffer(make([]byte, 64<<10), maxLineBytes)
	sum, ended := crc32.NewIEEE(), false

	take := func(object []byte) (err error) {
		if first == nil {
			first, err = decodeFirst(object)
			return err
		}
		if ended {
			return phrase.Errorf("there is more after the backup's last line; restore one backup at a time")
		}
		l, err := decode(object)
		if err != nil {
			return err
		}
		if ended = l.kind() == lastLine; !ended {
			sum.Write(object)
			return visit(l)
		}
		if l.Checksum != "" && l.Checksum != checksumOf(sum) {
			return errChecksum
		}
		return nil
	}
	number := 1
	for ; scanner.Scan() && text.N > 0; number++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if object := bytes.TrimSpace(scanner.Bytes()); len(object) > 0 {
			if err := take(object); err != nil {
				return nil, phrase.Errorf("line %d: %w", number, err)
			}
		}
	}
	switch err := scanner.Err(); {
	case text.N == 0:
		return nil, phrase.Errorf("the backup is larger than %d GiB; export each site by itself, with --site", maxFileBytes>>30)
	case errors.Is(err, bufio.ErrTooLong):
		return nil, phrase.Errorf("line %d is longer than %d MiB, which no line of a backup is", number, maxLineBytes>>20)
	case err != nil:
		return nil, phrase.Errorf("read the backup: %w", err)
	case first == nil:
		return nil, phrase.Errorf("the file is empty; the export that made it may have failed")
	case !ended:
		return nil, errCutShort
	}
	return first, nil
}

// unpack reads a file from its start, through gzip if it is packed.
func unpack(file io.ReaderAt) io.Reader {
	if unzipped, err := gzip.NewReader(io.NewSectionReader(file, 0, maxFileBytes+1)); err == nil {
		return unzipped
	}
	return io.NewSectionReader(file, 0, maxFileBytes+1)
}

// decodeFirst lets unknown fields pass, so that a later format is told by its number.
func decodeFirst(object []byte) (*line, error) {
	first := new(line)
	if err := json.Unmarshal(object, first); err != nil || first.Tally < 1 {
		return nil, errNotBackup
	}
	if first.Tally > version {
		return nil, phrase.Errorf("the backup has format %d and this Tally reads up to %d; upgrade Tally", first.Tally, version)
	}
	return first, nil
}

func decode(object []byte) (*line, error) {
	l := &line{text: object}
	decoder := json.NewDecoder(bytes.NewReader(object))
	decoder.DisallowUnknownFields()
	switch err := decoder.Decode(l); {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, phrase.Errorf("the backup is cut short in the middle of this line; use a complete copy")
	case err != nil:
		return nil, phrase.Errorf("the line is damaged: %w", err)
	case decoder.InputOffset() != int64(len(object)):
		return nil, phrase.Errorf("the line is damaged: there is more after its closing brace")
	}
	return l, nil
}
