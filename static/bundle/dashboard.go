package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// dashboard returns the dashboard's page, with its script and style sheet in place of the tags that name them.
func dashboard() ([]byte, error) {
	licence, err := os.ReadFile("../node_modules/uplot/LICENSE")
	if err != nil {
		return nil, fmt.Errorf("the dashboard needs uPlot, so run npm ci first: %w", err)
	}
	notice := "/*! Includes uPlot.\n\n" + string(licence) + "\n*/"
	script, scriptErr := build("dashboard/main.js", api.BuildOptions{Banner: map[string]string{"js": notice}})
	style, styleErr := build("dashboard/style/main.css", api.BuildOptions{})
	page, pageErr := os.ReadFile("dashboard/index.html")
	if err := errors.Join(scriptErr, styleErr, pageErr); err != nil {
		return nil, err
	}
	return []byte(strings.NewReplacer(
		`<link rel="stylesheet" href="style/main.css">`, "<style>"+string(style)+"</style>",
		`<script src="main.js"></script>`, "<script>"+string(script)+"</script>",
	).Replace(string(page))), nil
}
