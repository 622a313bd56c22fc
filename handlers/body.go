package handlers

import (
	"bytes"

	"github.com/gofiber/fiber/v2"
	"github.com/valyala/fasthttp"

	"github.com/tally/tally/handlers/wire"
)

const (
	// maxLargeBodies is how many bodies over wire.MaxBody are in memory at once. Others wait their turn.
	maxLargeBodies = 4
	// headerTooLarge is how expectBody tells readBody to refuse a request.
	headerTooLarge = "Tally-Too-Large"
	// chunked is the ContentLength of a body whose length is not declared.
	chunked = -1
)

func (a *api) bodyLimit(header *fasthttp.RequestHeader) int {
	switch {
	case a.admin.IsUpload(header):
		return a.Config.MaxUpload
	case bytes.HasPrefix(header.RequestURI(), []byte("/views")):
		return wire.MaxBatchBody
	}
	return wire.MaxBody
}

// expectBody runs once the headers are in. It gives a body time to arrive, unless it is too large to wait for.
func (a *api) expectBody(header *fasthttp.RequestHeader) fasthttp.RequestConfig {
	switch length := header.ContentLength(); {
	case length > wire.MaxBody && length > a.bodyLimit(header):
		header.Set(headerTooLarge, "true")
		header.SetContentLength(0)
		header.SetConnectionClose()
	case length > 0 || length == chunked:
		return fasthttp.RequestConfig{ReadTimeout: bodyTimeout}
	}
	return fasthttp.RequestConfig{}
}

// readBody puts the body in memory for the routes. An upload reads its own, once its token has been checked.
func (a *api) readBody(c *fiber.Ctx) error {
	header := &c.Request().Header
	switch length := header.ContentLength(); {
	case length == 0 && c.Get(headerTooLarge) != "":
		if a.admin.IsUpload(header) {
			return a.admin.FileTooLarge()
		}
		return fiber.ErrRequestEntityTooLarge
	case !c.Request().IsBodyStream() || a.admin.IsUpload(header):
		return c.Next()
	}
	limit := a.bodyLimit(header)
	if length := header.ContentLength(); limit > wire.MaxBody && (length > wire.MaxBody || length == chunked) {
		a.largeBodies <- struct{}{} // the read timeout of those ahead bounds the wait
		defer func() { <-a.largeBodies }()
	}
	if err := wire.ReadBody(c, limit); err != nil {
		return err
	}
	return c.Next()
}
