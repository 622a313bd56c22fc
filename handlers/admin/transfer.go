package admin

import (
	"bytes"

	"github.com/gofiber/fiber/v2"
	"github.com/valyala/fasthttp"

	"github.com/tally/tally/handlers/wire"
)

var errBusy = &wire.Problem{
	Message: "another import or export is under way: try again when it has ended",
	Code:    "busy",
	Status:  fiber.StatusConflict,
}

// IsUpload reports whether a request brings a file to import.
func (r *Routes) IsUpload(header *fasthttp.RequestHeader) bool {
	// HTTP/1.0 has no hook in which to limit guesses before the body, so it gets the usual limits.
	if r == nil || !header.IsPost() || !header.IsHTTP11() {
		return false
	}
	path, _, _ := bytes.Cut(header.RequestURI(), []byte("?"))
	return bytes.EqualFold(path, []byte(apiRoot+"/import"))
}

// UploadLimits are those of a request that bears the token, or else the usual ones.
func (r *Routes) UploadLimits(header *fasthttp.RequestHeader) fasthttp.RequestConfig {
	if !r.isToken(wire.Bearer(string(header.Peek(fiber.HeaderAuthorization)))) {
		return fasthttp.RequestConfig{}
	}
	return fasthttp.RequestConfig{MaxRequestBodySize: wire.MaxUpload}
}
