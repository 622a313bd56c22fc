package cli

import (
	"errors"
	"fmt"

	"github.com/tally/tally/internal/backup"
)

func restoreAdvice(err error) string {
	switch {
	case errors.Is(err, backup.ErrInterrupted):
		return "Run the same command again to finish it"
	case errors.Is(err, backup.ErrNotEmpty):
		return "Nothing was changed. Use --add to keep both, or --replace to keep only the backup's"
	default:
		return "Nothing was changed"
	}
}

func printRestored(result backup.SiteResult, served bool, maxPages int) {
	if result.WasThere {
		fmt.Printf("Site %q has this backup already.\n", result.Name)
		return
	}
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
	if result.Pages() > maxPages {
		fmt.Println("  That is more than TALLY_MAX_PAGES, so until you raise it, a new page counts only if the site has it.")
	}
	if !served {
		fmt.Println("  Add it to TALLY_SITES to serve it.")
	}
}
