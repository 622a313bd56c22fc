package doctor

import "github.com/tally/tally/internal/phrase"

// FewAddresses is for a server that has seen most of today's traffic come from a few addresses.
var FewAddresses = warning("addresses",
	phrase.Fixed("most of today's views and reactions come from a few addresses, whose readers share their allowances and limits"),
	phrase.Fixed("if a proxy is in front of Tally, add it to TALLY_TRUSTED_PROXIES; for an office, use TALLY_CROWDS; for a script, do nothing"))
