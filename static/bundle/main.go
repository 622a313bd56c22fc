// Bundle builds the files in static/dist. Run it with go generate ./static.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// entryPoints gives the module that each file in dist is built from.
var entryPoints = map[string]string{
	"busuanzi.js": "busuanzi/main.js",
	"widget.js":   "widget/main.js",
}

func main() {
	for name, entry := range entryPoints {
		script, err := bundle(entry)
		write(name, script, err)
	}
	module, err := solver()
	write("solver.js", module, err)
	page, err := dashboard()
	write("dashboard.html", page, err)
	pages, err := sampleBlog()
	if err != nil {
		log.Fatal(err)
	}
	for name, page := range pages {
		write(name, page, nil)
	}
}

func write(name string, content []byte, err error) {
	if err == nil {
		err = os.WriteFile(filepath.Join("dist", name), content, 0o600)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// bundle builds a script that blogs load, where every byte counts.
func bundle(entry string) ([]byte, error) {
	script, err := build(entry, api.BuildOptions{
		MangleProps: "^_", // a property that starts with _ never leaves the script
		Plugins:     []api.Plugin{cssAsText},
	})
	if err != nil {
		return nil, err
	}
	// Unlike esbuild, terser inlines constants and functions that are used once, so names in the source cost nothing.
	terser := exec.Command("node", "../node_modules/terser/bin/terser", "--ecma=2020", "--compress=passes=2", "--mangle")
	terser.Stdin, terser.Stderr = bytes.NewReader(script), os.Stderr
	if script, err = terser.Output(); err != nil {
		return nil, fmt.Errorf("terser, which needs Node and npm ci: %w", err)
	}
	return script, nil
}

// build returns entry and all that it imports as one minified file.
func build(entry string, options api.BuildOptions) ([]byte, error) {
	options.EntryPoints = []string{entry}
	options.Bundle = true
	options.Target = api.ES2021
	options.MinifyWhitespace, options.MinifyIdentifiers, options.MinifySyntax = true, true, true
	options.Charset = api.CharsetUTF8
	options.TsconfigRaw = "{}" // the checker's settings must not change the bundle
	result := api.Build(options)
	if len(result.Errors) > 0 {
		return nil, errors.New(strings.Join(api.FormatMessages(result.Errors, api.FormatMessagesOptions{}), ""))
	}
	return result.OutputFiles[0].Contents, nil
}

// cssAsText makes an imported style sheet a minified string, for a shadow root to adopt.
var cssAsText = api.Plugin{
	Name: "css-as-text",
	Setup: func(plugin api.PluginBuild) {
		plugin.OnLoad(api.OnLoadOptions{Filter: `\.css$`}, func(file api.OnLoadArgs) (api.OnLoadResult, error) {
			css, err := build(file.Path, api.BuildOptions{})
			return api.OnLoadResult{Contents: new(strings.TrimSpace(string(css))), Loader: api.LoaderText}, err
		})
	},
}
