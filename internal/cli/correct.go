package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/tally/tally/internal/owner"
	"github.com/tally/tally/store"
)

// correct runs a change to the target's numbers, and takes it to the archive.
func (t target) correct(ctx context.Context, change func(owner.Site) error) (err error) {
	w, err := t.open(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, w.Close()) }()
	w.announce("Changing")
	if err := change(owner.Site{Config: w.Config, Numbers: w.Numbers}); err != nil {
		return err
	}
	return syncArchive(ctx, w)
}

type setCommand struct {
	target
	Page    string   `arg:"" help:"A path, or the word site for the whole site."`
	Figures []string `arg:"" help:"A number of views, or any of views=N, uniques=N and KIND=N." sep:"none"`
}

func (c setCommand) Run(ctx context.Context) error {
	figures := store.Figures{}
	for _, figure := range c.Figures {
		name, digits, named := strings.Cut(figure, "=")
		if !named {
			name, digits = "views", figure
		}
		value, err := strconv.ParseInt(digits, 10, 64)
		if _, twice := figures[name]; err != nil || twice {
			return fmt.Errorf("%q: give each figure once, in digits only, as in 18815 or uniques=920", figure)
		}
		figures[name] = value
	}
	return c.correct(ctx, func(site owner.Site) error {
		changes, err := site.Set(ctx, c.Page, figures)
		for _, change := range changes {
			fmt.Printf("%s: %s went from %d to %d.\n", change.Path, change.Figure, change.From, change.To)
		}
		return err
	})
}

type mergeCommand struct {
	target
	Old string `arg:"" help:"The old path, or a folder such as '/old/*'."`
	New string `arg:"" help:"The new path, or a folder such as '/new/*'."`
}

func (c mergeCommand) Run(ctx context.Context) error {
	return c.correct(ctx, func(site owner.Site) error {
		merged, err := site.Merge(ctx, c.Old, c.New)
		if err == nil {
			fmt.Printf("%s now counts into %s. Pages moved: %d.\n", merged.From, merged.To, merged.Pages)
		}
		return err
	})
}

type hideCommand struct {
	target
	Pattern string `arg:"" optional:"" help:"A path, or a pattern such as '/tags/*'. With none, list what is hidden."`
	Undo    bool   `help:"Show it in rankings again."`
}

func (c hideCommand) Run(ctx context.Context) error {
	if c.Pattern == "" && !c.Undo {
		return c.list(ctx)
	}
	return c.correct(ctx, func(site owner.Site) error {
		apply, result := site.Hide, "is kept out of public rankings, and goes on counting."
		if c.Undo {
			apply, result = site.Unhide, "is no longer hidden."
		}
		pattern, err := apply(ctx, c.Pattern)
		if err == nil {
			fmt.Println(pattern, result)
		}
		return err
	})
}

func (c hideCommand) list(ctx context.Context) error {
	w, err := c.open(ctx)
	if err != nil {
		return err
	}
	defer w.Close()
	rules, err := w.Numbers.Rules(ctx)
	if err != nil {
		return err
	}
	for _, pattern := range rules.Hidden {
		fmt.Println(pattern)
	}
	return nil
}

type deleteCommand struct {
	target
	Pattern string `arg:"" help:"A path, or a pattern such as '/spam/*'."`
	Yes     bool   `help:"Go ahead when more than one page matches."`
}

func (c deleteCommand) Run(ctx context.Context) error {
	return c.correct(ctx, func(site owner.Site) error {
		pages, err := site.Find(ctx, c.Pattern)
		if err != nil {
			return err
		}
		for _, page := range pages {
			fmt.Printf("%s\t%s\n", page.Path, page.Record)
		}
		if len(pages) > 1 && !c.Yes {
			return fmt.Errorf("nothing was deleted: add --yes to delete these %d pages", len(pages))
		}
		if err := site.Delete(ctx, pages); err != nil {
			return err
		}
		fmt.Printf("Pages deleted: %d.\n", len(pages))
		return nil
	})
}
