package manage

import (
	"context"

	"github.com/tally/tally/store"
)

// Referrals is who sent readers in a period.
type Referrals struct {
	Referrers []Referrer `json:"referrers"` // the most views first
	Other     int64      `json:"other"`     // the views from hosts that are not listed
}

// Referrer is a host, and how many views it sent.
type Referrer struct {
	Host  string `json:"host"`
	Views int64  `json:"views"`
}

// Referrers returns those of a page, or with no spelling those of the site.
func (m Manager) Referrers(ctx context.Context, spelling string, p Period) (Referrals, error) {
	path, err := store.SiteEntry, m.requireKept(p)
	if err == nil && spelling != "" {
		path, _, err = m.present(ctx, spelling)
	}
	if err != nil {
		return Referrals{}, err
	}
	referrers, err := m.numbers().Referrers(ctx, p.days(), path)
	referrals := Referrals{Referrers: []Referrer{}}
	for _, referrer := range referrers {
		if referrer.Host == store.OtherHosts || len(referrals.Referrers) == maxRows {
			referrals.Other += referrer.Views
		} else {
			referrals.Referrers = append(referrals.Referrers, Referrer(referrer))
		}
	}
	return referrals, err
}
