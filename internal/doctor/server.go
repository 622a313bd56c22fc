package doctor

import (
	"strings"

	"github.com/tally/tally/store/conn"
)

func checkEviction(server conn.Server) Finding {
	const subject, fix = "eviction", "set maxmemory-policy to noeviction"
	switch policy := server.Eviction; {
	case policy == "noeviction":
		return fine(subject, "Redis drops no key when it is full")
	case strings.HasPrefix(policy, "allkeys-"):
		return fault(subject, "with "+policy+", a full Redis can drop your counts", fix)
	case strings.HasPrefix(policy, "volatile-"):
		return warning(subject, "with "+policy+", a full Redis keeps totals but can drop daily rankings", fix)
	}
	return warning(subject, "the policy could not be seen",
		"check that maxmemory-policy is noeviction; on Upstash, that Eviction is off, as it is by default")
}

func checkPersistence(server conn.Server) Finding {
	const subject, fix = "persistence", "set appendonly to yes"
	switch server.Persistence {
	case conn.AppendOnly:
		return fine(subject, "Redis logs its writes to disk")
	case conn.Snapshots:
		return warning(subject, "Redis only takes snapshots, so a crash loses the counts since the last one", fix)
	case conn.NoPersistence:
		return fault(subject, "Redis saves nothing, so a restart loses every count", fix)
	default:
		return warning(subject, "whether Redis saves to disk could not be seen",
			"check that appendonly is yes, or that your provider keeps data on disk; Upstash and `tally local` do")
	}
}

func onNode(server conn.Server, finding Finding) Finding {
	if server.Node != "" {
		finding.Text = server.Node + ": " + finding.Text
	}
	return finding
}
