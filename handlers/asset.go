package handlers

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"strings"
	"sync"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/static"
)

// asset serves an embedded file, compressed once and with an ETag.
func asset(contentType string, content []byte) fiber.Handler {
	sum := sha256.Sum256(content)
	tag := fmt.Sprintf(`"%x"`, sum[:8])
	weakTag := "W/" + tag // one tag serves both encodings
	compressed := sync.OnceValue(func() []byte {
		var buffer bytes.Buffer
		writer, _ := gzip.NewWriterLevel(&buffer, gzip.BestCompression)
		_, _ = writer.Write(content) // a buffer takes every write
		_ = writer.Close()
		return buffer.Bytes()
	})
	return func(c *fiber.Ctx) error {
		c.Response().Header.SetContentType(contentType)
		setHeader(c, fiber.HeaderETag, weakTag)
		setHeader(c, fiber.HeaderCacheControl, "max-age=3600, stale-while-revalidate=86400")
		setHeader(c, fiber.HeaderVary, fiber.HeaderAcceptEncoding)
		switch {
		case strings.Contains(c.Get(fiber.HeaderIfNoneMatch), tag):
			return c.Status(fiber.StatusNotModified).Send(nil)
		case c.Request().Header.HasAcceptEncoding("gzip"):
			c.Response().Header.SetContentEncoding("gzip")
			return c.Send(compressed())
		}
		return c.Send(content)
	}
}

// sample serves the sample blog of `tally local`.
func sample(c *fiber.Ctx) error {
	body, contentType, ok := static.SamplePage(c.Path(), "http://"+string(c.Request().Host()))
	if !ok {
		return fiber.ErrNotFound
	}
	c.Response().Header.SetContentType(contentType)
	return c.Send(body)
}
