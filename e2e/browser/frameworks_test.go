package browser

import (
	"net/http"
	"strings"
	"testing"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"github.com/tally/tally/internal/testenv"
)

// Each app has show(attributes), which renders a list in the browser as a navigation within the site does.
var apps = map[string]string{
	"Vue": `import { h, render } from "vue";
		window.show = (attributes) => render(h("tally-top", attributes), document.querySelector("main"));`,
	"React": `import { createElement } from "react";
		import { createRoot } from "react-dom/client";
		const root = createRoot(document.querySelector("main"));
		window.show = (attributes) => root.render(createElement("tally-top", attributes));`,
}

func TestFrameworksCanSetThePrefixOfAList(t *testing.T) {
	for name, source := range apps {
		t.Run(name, func(t *testing.T) {
			const app = `<title>Home</title><main></main><script src="/app.js"></script>`
			b := newBlog(t, pages{"/": app + script, "/early/": app, "/posts/a/": "<title>A</title>", "/notes/b/": "<title>B</title>"})
			built := esbuild.Build(esbuild.BuildOptions{
				Stdin:  &esbuild.StdinOptions{Contents: source, ResolveDir: testenv.NodeModules(t, ".")},
				Bundle: true, MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
			})
			if len(built.Errors) > 0 {
				t.Fatal(built.Errors)
			}
			b.files.HandleFunc("/app.js", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(built.OutputFiles[0].Contents) })
			b.addViews("/posts/a/", 2)
			b.addViews("/notes/b/", 1)
			b.awaitTitle("A")
			b.awaitTitle("B")

			b.visit("/")
			for attributes, want := range map[string][]string{`{prefix: "/posts/"}`: {"A"}, `{prefix: "/notes/"}`: {"B"}, `{}`: {"A", "B"}} {
				b.Run("show(" + attributes + ")")
				b.Expect("ranking()", want)
			}

			// Before the widget has defined the element, only the name with a capital gets past the DOM's own property.
			b.visit("/early/")
			b.Run(`show({Prefix: "/notes/"})`)
			b.Expect(`document.querySelector("tally-top").getAttribute("prefix")`, "/notes/")
			b.Run("document.body.append(document.createRange().createContextualFragment('" + strings.Replace(script, "API", b.url, 1) + "'))")
			b.Expect("ranking()", []string{"B"})
		})
	}
}
