package titles

import (
	"context"
	"errors"
	"net/http"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/unicode/norm"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/phrase"
	"github.com/tally/tally/internal/site"
)

const surveyRequestsPerSecond = 20

// Presence is whether a site has a page.
type Presence int

// The answers of a survey.
const (
	Unclear Presence = iota // such as a firewall's 403, or no answer
	Present
	Missing // 404 or 410, however the page is spelled
)

// Survey asks a site which pages it lacks, for an owner who means to delete them.
// It is stricter than a Reader, whose mistakes last an hour, and it stores nothing.
type Survey struct{ client *client }

// NewSurvey returns a survey of a site that has a URL.
func NewSurvey(s *site.Site, namer *page.Namer) *Survey {
	return &Survey{newClient(s, namer, surveyRequestsPerSecond)}
}

// Named returns a test for the pages that the site's sitemap or home page names.
func (s *Survey) Named(ctx context.Context) (isNamed func(name string) bool, err error) {
	var named index
	if err := named.links.load(ctx, s.client.listLinks); err != nil {
		return nil, phrase.Errorf("the home page: %w", err)
	}
	if err := named.sitemap.load(ctx, s.client.listSitemap); err != nil {
		return nil, phrase.Errorf("the sitemap: %w", err)
	}
	return named.names, nil
}

// Ask returns an answer for each page. It fails if the site asks for a rest, or if its home page
// does not load both before and after: a host that is between two deploys may answer 404 to everything.
func (s *Survey) Ask(ctx context.Context, names []string) ([]Presence, error) {
	defer s.client.http.CloseIdleConnections()
	if err := s.requireHome(ctx); err != nil {
		return nil, err
	}
	answers := make([]Presence, len(names))
	asking, untilFailure := errgroup.WithContext(ctx)
	asking.SetLimit(concurrency)
	for i, name := range names {
		asking.Go(func() (err error) {
			answers[i], err = s.ask(untilFailure, name)
			return err
		})
	}
	if err := asking.Wait(); err != nil {
		return nil, err
	}
	return answers, s.requireHome(ctx)
}

func (s *Survey) requireHome(ctx context.Context) error {
	if _, err := s.client.require(ctx, s.client.site.Home); err != nil {
		return phrase.Errorf("the home page: %w", err)
	}
	return nil
}

func (s *Survey) ask(ctx context.Context, name string) (Presence, error) {
	spellings := spellingsOf(name)
	if decomposed := norm.NFD.String(name); decomposed != name { // as some Macs name files
		spellings = append(spellings, spellingsOf(decomposed)...)
	}
	for _, spelling := range spellings {
		switch _, err := s.client.require(ctx, spelling); {
		case err == nil:
			return Present, nil
		case asksForRest(err):
			return Unclear, phrase.Errorf("a page: %w", err)
		case !errors.Is(err, statusError(http.StatusNotFound)) && !errors.Is(err, statusError(http.StatusGone)):
			return Unclear, nil
		}
	}
	return Missing, nil
}
