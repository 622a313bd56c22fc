package main

import (
	"bytes"
	"html/template"
	"path"

	"github.com/evanw/esbuild/pkg/api"
)

// sampleBlog returns the sample blog's pages and style sheet, by their names in dist.
func sampleBlog() (map[string][]byte, error) {
	templates, err := template.ParseGlob("sample/*.html")
	if err != nil {
		return nil, err
	}
	style, err := build("sample/style.css", api.BuildOptions{})
	if err != nil {
		return nil, err
	}
	pages := map[string][]byte{"sample.css": style}
	render := func(file, name string, post samplePost) error {
		var page bytes.Buffer
		err := templates.ExecuteTemplate(&page, name, map[string]any{"Post": post, "Posts": samplePosts})
		pages[file] = page.Bytes()
		return err
	}
	for _, post := range samplePosts {
		if err := render(path.Join("sample", post.Slug+".html"), "post.html", post); err != nil {
			return nil, err
		}
	}
	return pages, render("sample.html", "home.html", samplePosts[0])
}
