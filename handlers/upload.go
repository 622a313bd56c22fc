package handlers

import (
	"github.com/gofiber/fiber/v2"
	"github.com/valyala/fasthttp"
)

// An upload's token must be judged before its body is read, and by the sender's address: if the server
// merely waited for the right token's body, anyone could test guesses without limit. The only hook
// that has the address so early is the one for "Expect: 100-continue", so every upload goes through it.
const (
	expectContinue = "100-continue"
	// headerUninvited marks an upload whose client did not ask for a go-ahead. Some proxies take one for the answer.
	headerUninvited = "Tally-Uninvited"
	goAhead         = "HTTP/1.1 100 Continue\r\n\r\n"
)

// holdUpload has the server call admitUpload before it reads the body.
func holdUpload(header *fasthttp.RequestHeader) {
	if string(header.Peek(fiber.HeaderExpect)) != expectContinue {
		header.Set(fiber.HeaderExpect, expectContinue)
		header.Set(headerUninvited, "true")
	}
}

func (a *api) admitUpload(app *fiber.App, request *fasthttp.RequestCtx) (status int) {
	if !a.admin.IsUpload(&request.Request.Header) {
		return fiber.StatusContinue
	}
	c := app.AcquireCtx(request)
	defer app.ReleaseCtx(c)
	conn := request.Conn().(*conn)
	if err := a.admin.Admit(c); err != nil {
		conn.refused.Store(true)
		_ = a.answerError(c, err) // a problem always encodes
		return c.Response().StatusCode()
	}
	conn.uploading, conn.uninvited = true, c.Get(headerUninvited) != ""
	return fiber.StatusContinue
}
