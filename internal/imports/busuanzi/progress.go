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
	Answer
}

// readProgress returns the first answer that the service gave for each page, oldest first, and which pages those are.
// It leaves the file ready for more lines.
func readProgress(file *os.File, service string) (readings []reading, read map[string]bool, err error) {
	text, err := io.ReadAll(file)
	if err != nil {
		return nil, nil, err
	}
	whole := text[:bytes.LastIndexByte(text, '\n')+1] // a crash may have torn the last line
	read = map[string]bool{}
	for i, line := range slices.Collect(bytes.Lines(whole)) {
		var r reading
		if err := json.Unmarshal(line, &r); err != nil {
			return nil, nil, fmt.Errorf("line %d is damaged; remove it to read that page again: %w", i+1, err)
		}
		if r.Service == service && !read[r.Page] {
			read[r.Page] = true
			readings = append(readings, r)
		}
	}
	if err := file.Truncate(int64(len(whole))); err != nil {
		return nil, nil, err
	}
	_, err = file.Seek(0, io.SeekEnd)
	return readings, read, err
}
