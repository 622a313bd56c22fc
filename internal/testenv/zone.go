package testenv

import (
	"fmt"
	"time"
)

// ZoneAtNoon is a time zone where the day will not end during a test.
func ZoneAtNoon() string { return fmt.Sprintf("Etc/GMT%+d", time.Now().UTC().Hour()-12) }
