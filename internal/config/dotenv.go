package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"github.com/joho/godotenv"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Environment returns the process's environment laid over the variables of the
// file at dotenvPath, which need not exist.
func Environment(dotenvPath string) (map[string]string, error) {
	data, err := os.ReadFile(dotenvPath)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("read settings: %w", err)
	}
	env, err := parseDotenv(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dotenvPath, err)
	}
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		env[name] = value
	}
	return env, nil
}

// godotenv expands $NAME, which would cut a piece out of a password. So while
// it reads, each $ is swapped for a byte that no variable can hold.
const hiddenDollar = "\x00"

var lineBreak = regexp.MustCompile(`\r\n?|\n`)

// godotenv would take the comment of "NAME= # note" for the value.
var commentAsValue = regexp.MustCompile(`^([^=]*=)\s+#.*`)

// parseDotenv goes line by line, to name the line of a mistake: godotenv's own
// errors quote the file, secrets included.
func parseDotenv(data []byte) (map[string]string, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return nil, err
	}
	env := make(map[string]string)
	for i, line := range lineBreak.Split(string(data), -1) {
		mistake := func() error {
			return fmt.Errorf("line %d: write NAME=value on one line and close any quote, or begin a comment with #", i+1)
		}
		line = commentAsValue.ReplaceAllString(line, "$1")
		variables, err := godotenv.Unmarshal(strings.ReplaceAll(line, "$", hiddenDollar))
		if err != nil {
			return nil, mistake()
		}
		for name, value := range variables {
			if name == "" || strings.ContainsAny(name, " \t") {
				return nil, mistake()
			}
			env[name] = strings.ReplaceAll(value, hiddenDollar, "$")
		}
	}
	return env, nil
}
