package main

import (
	"fmt"
	"os"

	"github.com/evanw/esbuild/pkg/api"
)

// solver returns the module that answers challenges. Unlike the other scripts, it is loaded with import().
func solver() ([]byte, error) {
	licence, err := os.ReadFile("../node_modules/@noble/hashes/LICENSE")
	if err != nil {
		return nil, fmt.Errorf("the solver needs @noble/hashes, so run npm ci first: %w", err)
	}
	notice := "/*! Includes @noble/hashes.\n\n" + string(licence) + "\n*/"
	return build("solver/main.js", api.BuildOptions{Format: api.FormatESModule, Banner: map[string]string{"js": notice}})
}
