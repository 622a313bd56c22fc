package conn

import (
	"errors"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// offer makes a call every 100 ms for a while, and returns how many reached Redis.
func offer(h *health, access access, during time.Duration, result error) (tries int) {
	for range during / (100 * time.Millisecond) {
		if h.admit(access) == nil {
			tries++
			_ = h.report(access, result)
		}
		time.Sleep(100 * time.Millisecond)
	}
	return tries
}

func watchedHealth() (*health, *strings.Builder) {
	log := new(strings.Builder)
	return newHealth(slog.New(slog.NewTextHandler(log, nil))), log
}

func TestALongOutageIsLoggedOnceAndTriedSeldom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h, log := watchedHealth()
		quota := errors.New("ERR max requests limit exceeded. Limit: 500000")
		offer(h, writing, time.Minute, quota)
		if tries := offer(h, reading, time.Hour, quota); tries != int(time.Hour/maxPause) {
			t.Errorf("tried %d times in an hour", tries)
		}
		if offer(h, reading, maxPause, nil); h.failure(writing) != nil {
			t.Error("still failing after Redis came back")
		}
		if lines := strings.Split(log.String(), "\n"); len(lines) != 3 || !strings.Contains(lines[0], "cause=quota") {
			t.Errorf("logged:\n%s", log)
		}
	})
}

func TestReadsGoOnAndLogNothingWhileTheDatabaseIsFull(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h, log := watchedHealth()
		for range 100 {
			offer(h, writing, time.Second, errors.New("OOM command not allowed when used memory > 'maxmemory'"))
			if tries := offer(h, reading, time.Second, nil); tries != 10 {
				t.Fatalf("only %d of 10 reads went through", tries)
			}
		}
		if strings.Count(log.String(), "\n") != 1 {
			t.Errorf("logged:\n%s", log)
		}
	})
}

func TestAFlakyConnectionDoesNotFillTheLog(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h, log := watchedHealth()
		for range 100 {
			offer(h, reading, 100*time.Millisecond, errors.New("EOF"))
			offer(h, reading, 100*time.Millisecond, nil)
		}
		if strings.Count(log.String(), "\n") != 2 {
			t.Errorf("logged:\n%s", log)
		}
	})
}

func TestAnEchoedPasswordReachesNeitherLogNorError(t *testing.T) {
	h, log := watchedHealth()
	err := h.report(reading, errors.New("ERR unknown command 'auth', with args beginning with: 'hunter2'"))
	if told := log.String() + err.Error(); strings.Contains(told, "hunter2") || !strings.Contains(told, "unknown command") {
		t.Errorf("told: %s", told)
	}
}
