package wire

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"strings"
	"sync"

	"github.com/gofiber/fiber/v2"
)

// Asset serves an embedded file, compressed once and with an ETag. s-maxage asks Vercel's CDN to keep it.
func Asset(contentType string, content []byte) fiber.Handler {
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
		SetHeader(c, fiber.HeaderETag, weakTag)
		SetHeader(c, fiber.HeaderCacheControl, "max-age=3600, s-maxage=3600, stale-while-revalidate=86400")
		SetHeader(c, fiber.HeaderVary, fiber.HeaderAcceptEncoding)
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
