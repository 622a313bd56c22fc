package cli

import (
	"errors"
	"fmt"

	"github.com/tally/tally/internal/backup"
)

func (c *restoreCommand) advice(err error) string {
	switch interrupted := errors.Is(err, backup.ErrInterrupted); {
	case interrupted && c.Add:
		return "Part of the backup may have been added, and --add again would count it twice. See docs/backups.md"
	case interrupted:
		return "To start over, run the same command with --replace"
	case errors.Is(err, backup.ErrNotEmpty):
		return "Nothing was changed. Use --add to keep both, or --replace to keep only the backup's"
	default:
		return "Nothing was changed"
	}
}

func printRestored(result backup.Result, served bool) {
	fmt.Printf("Restored site %q: %d pages, %d views.\n", result.Name, result.Pages(), result.Views)
	if result.UniquesAsBase {
		fmt.Println("  This store cannot take HyperLogLogs. Visitors carry over as a number, and returning ones will count again.")
	}
	if result.TicketsSkipped > 0 {
		fmt.Printf("  The store kept its own secret, so the reactions of %d tickets count but cannot be taken back.\n", result.TicketsSkipped)
	}
	if result.SecretReplaced {
		fmt.Println("  The site now has the backup's secret, so reactions that the store already had cannot be taken back.")
	}
	if !served {
		fmt.Println("  Add it to TALLY_SITES to serve it.")
	}
}
