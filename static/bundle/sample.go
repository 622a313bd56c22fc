package main

import (
	"bytes"
	"html/template"
	"path"
)

// sampleBlog returns the sample blog's pages, by their names in dist.
func sampleBlog() (map[string][]byte, error) {
	templates, err := template.ParseGlob("sample/*.html")
	if err != nil {
		return nil, err
	}
	pages := map[string][]byte{}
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
