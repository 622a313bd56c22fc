package admin

import (
	"bytes"
	"errors"
	"time"

	"github.com/gofiber/fiber/v2"
	"github.com/valyala/fasthttp"

	"github.com/tally/tally/handlers/wire"
)

// uploadMemory keeps an upload within a machine of 256 MB, with room to replace an import as large.
const uploadMemory = 80 << 20

var errBusy = wire.NewProblem(fiber.StatusConflict, "busy",
	"another import, export or restore is under way: try again when it has ended")

// IsUpload reports whether a request brings a file to import or restore. Over HTTP/1.0, a file gets the limit of any other body.
func (r *Routes) IsUpload(header *fasthttp.RequestHeader) bool {
	if r == nil || !header.IsPost() || !header.IsHTTP11() {
		return false
	}
	path, _, _ := bytes.Cut(header.RequestURI(), []byte("?"))
	return bytes.EqualFold(path, []byte(apiRoot+"/import")) || bytes.EqualFold(path, []byte(apiRoot+"/restore"))
}

// FileTooLarge is the refusal of an upload that is over the limit.
func (r *Routes) FileTooLarge() error {
	return wire.NewProblem(fiber.StatusRequestEntityTooLarge, "too_large",
		"a file may be at most %d MB here: gzip it, or use the command line", r.config.MaxUpload>>20)
}

// receiveFile reads an upload. It must come after the guard, so that no stranger's file is ever held.
func (r *Routes) receiveFile(c *fiber.Ctx) error {
	_ = c.Context().SetReadDeadline(time.Now().Add(wire.TransferTimeout)) // a dead connection fails the read too
	if err := wire.ReadBody(c, r.config.MaxUpload); errors.Is(err, fiber.ErrRequestEntityTooLarge) {
		return r.FileTooLarge()
	} else if err != nil {
		return err
	}
	return c.Next()
}
