// Package static holds the files that Tally serves to browsers.
//
// The files in dist are built from the sources beside it and committed, so that building Tally
// needs only Go. After changing a source, run npm ci and go generate ./static.
package static

//go:generate go run ./bundle

import _ "embed"

// Widget is the script that a blog loads from /widget.js.
//
//go:embed dist/widget.js
var Widget []byte

// Busuanzi is the script that a theme loads from /busuanzi.pure.mini.js in place of Busuanzi's own.
//
//go:embed dist/busuanzi.js
var Busuanzi []byte

// Solver is the module that those two scripts import from /solver.js when a write is challenged.
//
//go:embed dist/solver.js
var Solver []byte
