package doctor

import (
	"strings"

	"github.com/tally/tally/internal/phrase"
	"github.com/tally/tally/store/conn"
)

func checkEviction(server conn.Server) Finding {
	const subject = "eviction"
	fix := phrase.Fixed("set maxmemory-policy to noeviction")
	switch policy := server.Eviction; {
	case policy == "noeviction":
		return fine(subject, "Redis drops no key when it is full")
	case strings.HasPrefix(policy, "allkeys-"):
		return fault(subject, phrase.New("with %s, a full Redis can drop your counts", policy), fix)
	case strings.HasPrefix(policy, "volatile-"):
		return warning(subject, phrase.New("with %s, a full Redis keeps totals but can drop daily rankings", policy), fix)
	}
	return warning(subject, phrase.Fixed("the policy could not be seen"),
		phrase.Fixed("check that maxmemory-policy is noeviction; on Upstash, that Eviction is off, as it is by default"))
}

func checkPersistence(server conn.Server) Finding {
	const subject = "persistence"
	fix := phrase.Fixed("set appendonly to yes")
	switch server.Persistence {
	case conn.AppendOnly:
		return fine(subject, "Redis logs its writes to disk")
	case conn.Snapshots:
		return warning(subject, phrase.Fixed("Redis only takes snapshots, so a crash loses the counts since the last one"), fix)
	case conn.NoPersistence:
		return fault(subject, phrase.Fixed("Redis saves nothing, so a restart loses every count"), fix)
	default:
		return warning(subject, phrase.Fixed("whether Redis saves to disk could not be seen"),
			phrase.Fixed("check that appendonly is yes, or that your provider keeps data on disk; Upstash and `tally local` do"))
	}
}

func onNode(server conn.Server, finding Finding) Finding {
	if server.Node != "" {
		return newFinding(finding.Subject, finding.Level, phrase.New("%s: %s", server.Node, finding.text), finding.fix)
	}
	return finding
}
