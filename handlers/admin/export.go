package admin

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/backup"
	"github.com/tally/tally/internal/manage"
	"github.com/tally/tally/internal/refusal"
)

func (r *Routes) export(ctx context.Context, c *fiber.Ctx, m manage.Manager) error {
	asCSV, err := either(c, "format", "backup", "csv")
	if err != nil {
		return err
	}
	sites := []string{m.Site.Name}
	if !asCSV {
		if sites, err = r.store.SiteNames(ctx); err != nil {
			return err
		}
	}
	if has, err := backup.HasCounts(ctx, r.store, sites); err != nil {
		return err
	} else if !has {
		return refusal.Mistake("there are no counts to export; if they were lost, bring them back with “Restore” under Manage")
	}
	now := time.Now()
	day := now.In(r.config.Timezone).Format(time.DateOnly)
	if asCSV {
		return r.download(c, fmt.Sprintf("tally-%s-%s.csv", m.Site.Name, day), "text/csv; charset=utf-8", func(file io.Writer) error {
			return backup.ExportCSV(ctx, file, r.store, sites)
		})
	}
	return r.download(c, fmt.Sprintf("tally-%s.jsonl", day), "application/x-ndjson", func(file io.Writer) error {
		unrecognised, err := backup.Export(ctx, file, r.store, sites, now)
		if unrecognised > 0 {
			r.log.Warn("a backup has some visitors only as a number, so after a restore, returning ones will count again", "pages", unrecognised)
		}
		return err
	})
}

// download streams what write writes. A failure before the first byte is an ordinary error.
// A later one breaks the connection before the last chunk, so no client takes the part for the whole.
func (r *Routes) download(c *fiber.Ctx, name, contentType string, write func(io.Writer) error) error {
	if !r.transfer.TryLock() {
		return errBusy
	}
	isPacked := c.Request().Header.HasAcceptEncoding("gzip") // some hosts limit the size of an answer
	if isPacked {
		write = backup.Gzipped(write)
	}
	out, in := io.Pipe()
	go func() {
		err := write(in)
		if err != nil && !errors.Is(err, io.ErrClosedPipe) {
			r.log.Warn("an export failed", "error", err)
		}
		r.transfer.Unlock()
		in.CloseWithError(err)
	}()
	file := struct {
		*bufio.Reader
		io.Closer // the server closes it, also when the client leaves
	}{bufio.NewReader(out), out}
	if _, err := file.Peek(1); err != nil {
		// An export's own errors name the record to mend or the restore to finish, so the owner is shown them.
		return cmp.Or(wire.ProblemOf(err), wire.ErrInternal.Saying("%v", err))
	}
	_ = c.Context().SetWriteDeadline(time.Now().Add(wire.TransferTimeout)) // a dead connection fails the write too
	c.Attachment(name)
	c.Set(fiber.HeaderContentType, contentType)
	if isPacked {
		c.Set(fiber.HeaderContentEncoding, "gzip")
	}
	return c.SendStream(file)
}
