package e2e

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
)

const descriptionFile = "../handlers/openapi.yaml"

var description = sync.OnceValues(func() (*openapi3.T, error) {
	loader := openapi3.NewLoader()
	api, err := loader.LoadFromFile(descriptionFile)
	if err != nil {
		return nil, err
	}
	return api, api.Validate(loader.Context)
})

// conforms checks what must hold for every answer.
func conforms(request *http.Request, a answer) error {
	api, err := description()
	switch {
	case err != nil:
		return err
	case isSealed(a.header) && strings.HasPrefix(strings.ToLower(request.URL.Path), "/admin"):
		// The owner's answers alone are not for other sites.
	case a.header.Get("Access-Control-Allow-Origin") != "*":
		return errors.New("want Access-Control-Allow-Origin: *")
	}
	switch {
	case a.header.Get("Set-Cookie") != "":
		return errors.New("want no cookie")
	case request.Method == http.MethodOptions:
		return nil
	}
	item := describedRoute(api, request.URL.Path)
	if item == nil || item.GetOperation(request.Method) == nil {
		return api.Components.Schemas["Error"].Value.VisitJSON(decode(a.body))
	}
	return openapi3filter.ValidateResponse(request.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: &openapi3filter.RequestValidationInput{
			Request: request,
			Route:   &routers.Route{Spec: api, Operation: item.GetOperation(request.Method)},
		},
		Status:  a.status,
		Header:  a.header,
		Body:    io.NopCloser(bytes.NewReader(a.body)),
		Options: &openapi3filter.Options{IncludeResponseStatus: true},
	})
}

// describedRoute lets a route's parameter, which always comes last, hold slashes.
func describedRoute(api *openapi3.T, path string) *openapi3.PathItem {
	for route, item := range api.Paths.Map() {
		if prefix, _, hasParameter := strings.Cut(route, "{"); hasParameter && strings.HasPrefix(path, prefix) {
			return item
		}
	}
	return api.Paths.Value(path)
}

func TestServedDescriptionIsTheOneThatAnswersAreHeldAgainst(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, nil)
	want, err := os.ReadFile(descriptionFile)
	if err != nil {
		t.Fatal(err)
	}
	if served := c.get("/openapi.yaml"); !bytes.Equal(served.body, want) {
		served.fail("want " + descriptionFile)
	}
}

func TestUndescribedRoutesAreErrors(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, nil)
	c.get("/nothing").refuses(404, "not_found")
	c.get("/view?path=/a/").refuses(405, "method_not_allowed")
	c.post("/top", object{}).refuses(405, "method_not_allowed")
}

func TestPreflightsAllowJSON(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, nil)
	browser := c.onPage("https://blog.test").
		with("Access-Control-Request-Method", "POST").with("Access-Control-Request-Headers", "content-type")
	for _, route := range []string{"/view", "/views", "/react"} {
		a := browser.send(http.MethodOptions, route, "")
		if a.status != http.StatusNoContent || a.header.Get("Access-Control-Allow-Headers") == "" {
			a.fail("want 204 with Access-Control-Allow-Headers")
		}
	}
}
