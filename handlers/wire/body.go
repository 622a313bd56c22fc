package wire

import (
	"errors"
	"io"
	"os"
	"unicode/utf8"

	"github.com/gofiber/fiber/v2"
)

// ReadBody reads a body of at most limit bytes from the connection into the request, unless it is there already.
func ReadBody(c *fiber.Ctx, limit int) (err error) {
	stream := c.Request().BodyStream()
	if stream == nil {
		return nil
	}
	var body []byte
	if length := c.Request().Header.ContentLength(); length >= 0 && length <= limit {
		body = make([]byte, length)
		_, err = io.ReadFull(stream, body)
	} else {
		body, err = io.ReadAll(io.LimitReader(stream, int64(limit)+1))
	}
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		return fiber.ErrRequestTimeout
	case err != nil:
		return fiber.ErrBadRequest
	case len(body) > limit:
		return fiber.ErrRequestEntityTooLarge
	}
	c.Request().SetBodyRaw(body)
	return nil
}

// Body returns the body, which is valid only until the handler returns.
func Body(c *fiber.Ctx) ([]byte, error) {
	if encoding := c.Request().Header.ContentEncoding(); len(encoding) > 0 && string(encoding) != "identity" {
		return nil, errCompressed
	}
	body := c.Request().Body() // c.Body would inflate it past the limit
	if !utf8.Valid(body) {
		return nil, BadRequest("the body must be UTF-8")
	}
	return body, nil
}
