package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/tally/tally/internal/importer"
	"github.com/tally/tally/internal/imports"
)

type importCommand struct {
	target
	File string `arg:"" optional:"" help:"An export of LeanCloud, Waline, Twikoo, GoatCounter, Google Analytics 4, Plausible or Umami, or a table of paths and counts."`

	Name    string   `help:"Record the import under this name (default: the format, or a plain table's file name)." placeholder:"NAME"`
	DryRun  bool     `help:"Show what would change, and change nothing."`
	Add     bool     `help:"Where another import covers the same pages, count both."`
	Replace []string `help:"Withdraw this other import." placeholder:"NAME"`
	Lower   bool     `help:"Let a repeat of this import lower numbers."`

	PathColumn     string `help:"A table's column of paths." placeholder:"COLUMN"`
	ViewsColumn    string `help:"A table's column of views." placeholder:"COLUMN"`
	VisitorsColumn string `help:"A table's column of visitors." placeholder:"COLUMN"`

	busuanziFlags
}

func (c *importCommand) Validate() error {
	if (c.File == "") == (c.Busuanzi == "") {
		return errors.New("give either a FILE or --busuanzi SITEMAP")
	}
	if c.Name != "" {
		return imports.CheckName(c.Name)
	}
	return nil
}

func (c *importCommand) Run(ctx context.Context) error {
	w, err := c.open(ctx)
	if err != nil {
		return err
	}
	if err = c.run(ctx, w); err != nil {
		err = errors.New(escapeControls(err.Error())) // it may quote the source
	}
	return errors.Join(err, w.Close())
}

func (c *importCommand) run(ctx context.Context, w *workplace) error {
	source, err := c.read(ctx, w)
	if err != nil {
		return err
	}
	printRemarks(source)
	request := imports.Request{
		Name:     cmp.Or(c.Name, imports.DefaultName(source.Format, c.File)),
		Add:      c.Add,
		Replace:  c.Replace,
		Lower:    c.Lower,
		MaxPages: w.Config.MaxPages,
	}
	plan, err := imports.Prepare(ctx, w.Numbers, source, request)
	if err != nil {
		return err
	}

	if c.DryRun {
		w.announce("Dry run: changing nothing in")
		printChanges(plan.Changes)
		printSummary("Would import", request, plan.Summary)
	}
	if plan.Conflict != nil {
		printChoices(plan.Conflict)
		return fmt.Errorf("nothing was changed: %w", plan.Conflict)
	}
	if c.DryRun {
		return nil
	}

	w.announce("Importing into")
	if err := plan.Apply(ctx, time.Now()); err != nil {
		return fmt.Errorf("the import was cut short; run the same command to finish it: %w", err)
	}
	printSummary("Imported", request, plan.Summary)
	return syncArchive(ctx, w)
}

func (c *importCommand) read(ctx context.Context, w *workplace) (*importer.Source, error) {
	if c.Busuanzi != "" {
		return c.readBusuanzi(ctx, w.Config.Pages)
	}
	file, err := os.Open(c.File)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is a folder or a pipe: give the exported file itself", c.File)
	}
	source, err := importer.Read(file, info.Size(), importer.Options{
		Pages:          w.Config.Pages,
		Reactions:      w.Config.Reactions,
		PathColumn:     c.PathColumn,
		ViewsColumn:    c.ViewsColumn,
		VisitorsColumn: c.VisitorsColumn,
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.File, err)
	}
	return source, nil
}
