// Tally counts views and reactions for blogs and static sites.
package main

import (
	"os"

	"github.com/tally/tally/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }
