package formats

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"errors"
	"io"
	"slices"
)

// A bundle is a ZIP or tar archive, as a function that calls visit for each file in it. It can be walked more than once.
type bundle func(visit func(name string, open opener) error) error

type opener func() (io.ReadCloser, error)

// readFile reads a file that may be a ZIP or tar archive, and may be gzipped.
func (c *collector) readFile(file *io.SectionReader) error {
	if begins(bufio.NewReader(rewound(file)), 0, "PK\x03\x04", "PK\x05\x06") {
		files, err := c.openZip(file)
		if err != nil {
			return err
		}
		return c.readArchive(files)
	}
	content, err := c.expand(file)
	if err != nil {
		return err
	}
	if begins(content, 257, "ustar\x00", "ustar  \x00") {
		return c.readArchive(c.openTar(file))
	}
	text, head, err := openText(content)
	if err != nil {
		return err
	}
	return c.readText(text, head)
}

func rewound(file *io.SectionReader) io.Reader { return io.NewSectionReader(file, 0, file.Size()) }

// begins reports whether one of the signatures stands at an offset.
func begins(r *bufio.Reader, offset int, signatures ...string) bool {
	for _, signature := range signatures {
		// An error that matters comes back when the content is read.
		if head, err := r.Peek(offset + len(signature)); err == nil && bytes.HasSuffix(head, []byte(signature)) {
			return true
		}
	}
	return false
}

// expand reads a file from its start, through gzip if need be.
func (c *collector) expand(file *io.SectionReader) (*bufio.Reader, error) {
	content := bufio.NewReader(rewound(file))
	if !begins(content, 0, "\x1f\x8b") {
		return content, nil
	}
	expanded, err := gzip.NewReader(content)
	if err != nil {
		return nil, err
	}
	return bufio.NewReader(&cappedReader{r: expanded, left: c.limits.expandedBytes, err: c.limits.errExpanded()}), nil
}

func (c *collector) openZip(file *io.SectionReader) (bundle, error) {
	zipped, err := zip.NewReader(file, file.Size())
	if err != nil {
		return nil, err
	}
	// The zip package holds each file to the size that it declares.
	left := uint64(c.limits.expandedBytes)
	for _, f := range zipped.File {
		if f.UncompressedSize64 > left {
			return nil, c.limits.errExpanded()
		}
		left -= f.UncompressedSize64
	}
	return func(visit func(string, opener) error) error {
		for _, f := range zipped.File {
			if f.Mode().IsRegular() {
				if err := visit(f.Name, f.Open); err != nil {
					return err
				}
			}
		}
		return nil
	}, nil
}

func (c *collector) openTar(file *io.SectionReader) bundle {
	return func(visit func(string, opener) error) error {
		content, err := c.expand(file)
		if err != nil {
			return err
		}
		files := tar.NewReader(content)
		open := func() (io.ReadCloser, error) { return io.NopCloser(files), nil }
		for left := c.limits.expandedBytes; ; {
			header, err := files.Next()
			if errors.Is(err, io.EOF) {
				_, err = io.Copy(io.Discard, content) // The checksum comes last.
				return err
			}
			if err != nil {
				return err
			}
			if left -= header.Size; left < 0 {
				return c.limits.errExpanded()
			}
			if header.Typeflag == tar.TypeReg {
				if err := visit(header.Name, open); err != nil {
					return err
				}
			}
		}
	}
}

// isDamage reports whether an error is one that a broken download causes.
func isDamage(err error) bool {
	_, corrupt := errors.AsType[flate.CorruptInputError](err)
	signs := []error{io.ErrUnexpectedEOF, gzip.ErrHeader, gzip.ErrChecksum, tar.ErrHeader, zip.ErrFormat, zip.ErrChecksum}
	return corrupt || slices.ContainsFunc(signs, func(sign error) bool { return errors.Is(err, sign) })
}
