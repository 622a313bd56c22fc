package doctor

import (
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/internal/phrase"
)

const ownPrefix = "TALLY_"

// Settings reads the settings from env. They are nil if a mistake would stop Tally from starting.
func Settings(env map[string]string) (*config.Config, []Finding) {
	var findings []Finding
	cfg, err := config.Parse(env)
	if err != nil {
		findings = Mistakes(err)
	} else {
		findings = []Finding{fine("settings", "every value is valid")}
	}
	known := config.Names()
	for _, name := range slices.Sorted(maps.Keys(env)) {
		if strings.HasPrefix(name, ownPrefix) && !slices.Contains(known, name) {
			findings = append(findings, warning("settings",
				phrase.New("%s is not a setting, so it does nothing", name),
				phrase.New("remove it, or rename it: the nearest setting is %s", nearest(name, known))))
		}
	}
	return cfg, findings
}

// Mistakes gives a fault for each line of an error about the settings.
func Mistakes(err error) []Finding {
	var findings []Finding
	for mistake := range strings.SplitSeq(err.Error(), "\n") {
		findings = append(findings, fault("settings", phrase.Quote(mistake), phrase.Fixed("correct it in the environment or in .env; .env.example describes each setting")))
	}
	return findings
}

// nearest finds the setting that a misspelled name may mean. It ignores the prefix TALLY_, so that TALLY_PORT leads to PORT.
func nearest(name string, known []string) string {
	distance := func(other string) int {
		return levenshtein.ComputeDistance(strings.TrimPrefix(name, ownPrefix), strings.TrimPrefix(other, ownPrefix))
	}
	return slices.MinFunc(known, func(a, b string) int { return distance(a) - distance(b) })
}
