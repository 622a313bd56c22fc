package config

import (
	"errors"
	"strings"
)

func (d *draft) readTrustedProxies(value string) error {
	if d.OnVercel {
		// Vercel's edge replaces X-Forwarded-For with the reader's address. Its last proxy runs beside Tally.
		value += " 127.0.0.1 ::1"
	}
	return d.TrustedProxies.UnmarshalText([]byte(value))
}

func (d *draft) readClientIPHeader(value string) error {
	if strings.EqualFold(value, "Forwarded") {
		return errors.New("name a header that holds plain addresses, such as X-Forwarded-For")
	}
	return matching(&d.ClientIPHeader, `^[\w-]*$`, "give one header's name alone, as in X-Real-IP")(value)
}
