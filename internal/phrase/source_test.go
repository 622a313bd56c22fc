package phrase

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// makers are the functions that make a phrase, each with the place of the format among its arguments.
// A method is listed as its package's, or else under ".Name" if other packages call it.
var makers = map[string]int{
	"phrase.New": 0, "phrase.Fixed": 0, "phrase.Errorf": 0,
	"refusal.New": 1, "refusal.Mistake": 0, "refusal.Wait": 1,
	"wire.BadRequest": 0, "wire.NewProblem": 2, ".Saying": 0,
	"doctor.fine":     1,
	"formats.mistake": 0, "formats.ask": 2, "formats.reason": 1,
}

// englishOnly are the folders and files whose sentences reach only the public routes or the command line.
var englishOnly = []string{"handlers", "handlers/dropin", "handlers/wire/decode.go", "internal/counting", "internal/doctor/settings.go"}

// source is the program's code, without its tests.
type source struct {
	positions *token.FileSet
	files     []*ast.File
	constants map[string]ast.Expr // by package.Name
}

func readSource(t *testing.T) source {
	t.Helper()
	s := source{positions: token.NewFileSet(), constants: map[string]ast.Expr{}}
	module := os.DirFS("../..")
	read := func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") ||
			slices.Contains(englishOnly, name) || slices.Contains(englishOnly, path.Dir(name)) {
			return err
		}
		text, err := fs.ReadFile(module, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(s.positions, name, text, parser.SkipObjectResolution)
		s.files = append(s.files, file)
		return err
	}
	for _, folder := range []string{"handlers", "internal", "ratelimit", "store"} {
		if err := fs.WalkDir(module, folder, read); err != nil {
			t.Fatal(err)
		}
	}
	for _, file := range s.files {
		s.noteConstants(file)
	}
	return s
}

func (s source) noteConstants(file *ast.File) {
	for _, declaration := range file.Decls {
		if group, ok := declaration.(*ast.GenDecl); ok && group.Tok == token.CONST {
			for _, spec := range group.Specs {
				spec := spec.(*ast.ValueSpec)
				for i, value := range spec.Values {
					s.constants[file.Name.Name+"."+spec.Names[i].Name] = value
				}
			}
		}
	}
}

// formats returns each format that is given to a maker, with a place where it is.
func (s source) formats(t *testing.T) map[string]token.Position {
	t.Helper()
	found := map[string]token.Position{}
	for _, file := range s.files {
		pkg := file.Name.Name
		for _, declaration := range file.Decls {
			for node := range ast.Preorder(declaration) {
				if isBareProblem(pkg, node) {
					t.Errorf("%s: use wire.NewProblem, or this stays English", s.positions.Position(node.Pos()))
				}
				if argument := formatArgument(pkg, node); argument != nil {
					at := s.positions.Position(node.Pos())
					if format, ok := s.text(pkg, argument); ok {
						found[format] = at
					} else if !passesOn(pkg, declaration) {
						t.Errorf("%s: make the format a constant; or, if this function passes on its caller's, add it to makers", at)
					}
				}
			}
		}
	}
	return found
}

func isBareProblem(pkg string, node ast.Node) bool {
	literal, ok := node.(*ast.CompositeLit)
	if !ok || pkg == "wire" {
		return false
	}
	owner, name := nameOf(pkg, literal.Type)
	return owner == "wire" && name == "Problem"
}

// passesOn reports whether a declaration is of a maker, which passes on its caller's format.
func passesOn(pkg string, declaration ast.Decl) bool {
	function, ok := declaration.(*ast.FuncDecl)
	if ok {
		_, ok = placeOfFormat(pkg, function.Name)
	}
	return ok
}

// formatArgument returns nil unless node calls a maker.
func formatArgument(pkg string, node ast.Node) ast.Expr {
	if call, ok := node.(*ast.CallExpr); ok {
		if place, ok := placeOfFormat(pkg, call.Fun); ok {
			return call.Args[place]
		}
	}
	return nil
}

func placeOfFormat(pkg string, function ast.Expr) (int, bool) {
	owner, name := nameOf(pkg, function)
	candidates := []string{owner + "." + name, "." + name}
	if !ast.IsExported(name) {
		candidates = []string{pkg + "." + name}
	}
	for _, candidate := range candidates {
		if place, ok := makers[candidate]; ok {
			return place, true
		}
	}
	return 0, false
}

// nameOf splits an expression such as archive.Mend. A bare name belongs to pkg.
func nameOf(pkg string, expression ast.Expr) (owner, name string) {
	switch e := expression.(type) {
	case *ast.Ident:
		return pkg, e.Name
	case *ast.SelectorExpr:
		_, owner = nameOf(pkg, e.X)
		return owner, e.Sel.Name
	}
	return "", ""
}

// text works out a constant string.
func (s source) text(pkg string, expression ast.Expr) (string, bool) {
	switch e := expression.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(e.Value)
		return text, err == nil
	case *ast.BinaryExpr:
		left, leftOK := s.text(pkg, e.X)
		right, rightOK := s.text(pkg, e.Y)
		return left + right, leftOK && rightOK
	}
	owner, name := nameOf(pkg, expression)
	if value, ok := s.constants[owner+"."+name]; ok {
		return s.text(owner, value)
	}
	return "", false
}
