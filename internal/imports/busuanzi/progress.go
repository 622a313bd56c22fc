package busuanzi

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
)

// reading is one line of the progress file.
type reading struct {
	Service string `json:"service"`
	Page    string `json:"page"`
	reported
}

// progress is the answers that one service has given, in this run and earlier ones.
type progress struct {
	file     *os.File
	service  string
	readings []reading // oldest first
	read     map[string]bool
}

func openProgress(name, service string) (*progress, error) {
	file, err := os.OpenFile(name, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, fmt.Errorf("run this in a folder where it can keep its progress: %w", err)
	}
	p := &progress{file: file, service: service, read: map[string]bool{}}
	if err := p.load(); err != nil {
		p.close()
		return nil, fmt.Errorf("reading %s: %w", name, err)
	}
	return p, nil
}

func (p *progress) load() error {
	text, err := io.ReadAll(p.file)
	if err != nil {
		return err
	}
	whole := text[:bytes.LastIndexByte(text, '\n')+1] // a crash may have torn the last line
	number := 0
	for line := range bytes.Lines(whole) {
		number++
		var r reading
		if err := json.Unmarshal(line, &r); err != nil {
			return fmt.Errorf("line %d is damaged; remove it to read that page again: %w", number, err)
		}
		p.remember(r)
	}
	if err := p.file.Truncate(int64(len(whole))); err != nil {
		return err
	}
	_, err = p.file.Seek(0, io.SeekEnd)
	return err
}

func (p *progress) remember(r reading) {
	if r.Service == p.service && !p.read[r.Page] {
		p.read[r.Page] = true
		p.readings = append(p.readings, r)
	}
}

// lacking returns the pages that have not been read.
func (p *progress) lacking(pages []string) []string {
	return slices.DeleteFunc(slices.Clone(pages), func(page string) bool { return p.read[page] })
}

func (p *progress) add(page string, counts reported) error {
	r := reading{p.service, page, counts}
	p.remember(r)
	return json.NewEncoder(p.file).Encode(r)
}

func (p *progress) close() { p.file.Close() }
