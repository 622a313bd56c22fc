package config

import (
	"errors"
	"net/url"
	"strings"
)

// readArchiveURL passes on none of net/url's errors, which quote the password.
func (d *draft) readArchiveURL(value string) error {
	d.ArchiveURL = value
	switch scheme, rest, _ := strings.Cut(value, ":"); {
	case scheme == "sqlite" && d.OnVercel:
		return errors.New("a SQLite archive would be lost, because Vercel keeps no files: use postgres:// or mysql://")
	case value == "" || (scheme == "sqlite" && strings.Trim(rest, "/") != ""):
		return nil
	case scheme != "postgres" && scheme != "postgresql" && scheme != "mysql":
		return errors.New("write postgres://USER:PASSWORD@HOST/DATABASE, the same with mysql://, or sqlite:FILE")
	}
	u, err := url.Parse(value)
	if err != nil || u.Fragment != "" || len(u.Path) < 2 || strings.Contains(u.Path, "@") {
		return errors.New("name the database, as in postgres://USER:PASSWORD@HOST/DATABASE, and percent-encode any of / ? # % in the password")
	}
	return nil
}
