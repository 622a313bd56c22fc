package admin

import (
	"bytes"
	"time"

	"github.com/gofiber/fiber/v2"
	"github.com/valyala/fasthttp"

	"github.com/tally/tally/handlers/wire"
)

var errBusy = wire.NewProblem(fiber.StatusConflict, "busy",
	"another import or export is under way: try again when it has ended")

// IsUpload reports whether a request brings a file to import. Over HTTP/1.0, a file gets the limit of any other body.
func (r *Routes) IsUpload(header *fasthttp.RequestHeader) bool {
	if r == nil || !header.IsPost() || !header.IsHTTP11() {
		return false
	}
	path, _, _ := bytes.Cut(header.RequestURI(), []byte("?"))
	return bytes.EqualFold(path, []byte(apiRoot+"/import"))
}

// receiveFile reads an upload. It must come after the guard, so that no stranger's file is ever held.
func receiveFile(c *fiber.Ctx) error {
	_ = c.Context().SetReadDeadline(time.Now().Add(wire.TransferTimeout)) // a dead connection fails the read too
	if err := wire.ReadBody(c, wire.MaxUpload); err != nil {
		return err
	}
	return c.Next()
}
