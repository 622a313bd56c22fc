package embedded_test

import (
	"bytes"
	"errors"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/store/embedded"
)

const dataFile = "tally.data"

// pass moves the clock of a synctest bubble.
func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// afterKill opens what a kill at this moment would leave of dir.
func afterKill(t *testing.T, dir string) *redis.Client {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(dir, dataFile))
	check(t, err)
	left := t.TempDir()
	check(t, os.WriteFile(filepath.Join(left, dataFile), content, 0o600))
	_, client := open(t, left)
	return client
}

func TestDataSurvivesARestart(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "data")
	engine, client := open(t, dir)
	want(t, client, "OK", "MSET", "bytes\xff", "\x00\xfe", "empty", "")
	want(t, client, "2", "HSET", "hash", "/文/", 3, "blank", "")
	want(t, client, "3", "ZADD", "ranks", 0, "a", 0.1, "b", "+inf", "c")
	want(t, client, "1", "SADD", "set", "a")
	want(t, client, "1", "PFADD", "uniques", "a", "b")
	check(t, engine.Close())
	if err := client.Set(t.Context(), "late", 1, 0).Err(); err == nil {
		t.Error("a write after Close was acknowledged")
	}

	_, client = open(t, dir)
	want(t, client, "[\x00\xfe ]", "MGET", "bytes\xff", "empty")
	want(t, client, "[/文/ 3 blank ]", "HGETALL", "hash")
	want(t, client, "[a 0 b 0.1 c inf]", "ZRANGE", "ranks", 0, -1, "WITHSCORES")
	want(t, client, "[a]", "SMEMBERS", "set")
	want(t, client, "0", "PFADD", "uniques", "a")
	want(t, client, "2", "PFCOUNT", "uniques")
	want(t, client, "-1", "TTL", "hash")
}

func TestKeysExpireWhileRunningAndWhileStopped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		engine, client := open(t, dir)
		for _, seconds := range []int{2, 60, 3600} {
			want(t, client, "OK", "SET", seconds, "x", "EX", seconds)
		}
		pass(time.Second)
		want(t, client, "[2 3600 60]", "KEYS", "*")
		pass(time.Second)
		want(t, client, "[3600 60]", "KEYS", "*")
		check(t, engine.Close())
		pass(98 * time.Second)
		_, client = open(t, dir)
		want(t, client, "[3600]", "KEYS", "*")
		want(t, client, "3500", "TTL", 3600)
	})
}

func TestKillLosesAtMostASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		_, client := open(t, dir)
		want(t, client, "1", "EVAL", "return redis.call('PFADD', KEYS[1], 'a')", 1, "uniques")
		pass(time.Second)
		want(t, afterKill(t, dir), "1", "PFCOUNT", "uniques")
	})
}

func TestReadsSaveNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		_, client := open(t, dir)
		want(t, client, "PONG", "PING")
		want(t, client, "0", "PFCOUNT", "p")
		want(t, client, "[]", "ZRANGE", "z", 0, -1)
		want(t, client, "[<nil>]", "ZMSCORE", "z", "a")
		want(t, client, "[<nil>]", "EVAL", "return redis.call('HMGET', 'h', 'f')", 0)
		pass(5 * time.Second)
		if _, err := os.Stat(filepath.Join(dir, dataFile)); !errors.Is(err, os.ErrNotExist) {
			t.Errorf("got %v, want no data file", err)
		}
	})
}

func TestSaveNeverCatchesAScriptHalfDone(t *testing.T) {
	dir := t.TempDir()
	engine, client := open(t, dir)
	const script = "for i = 1, 50 do redis.call('INCR', 'key' .. i) end return 1"
	want(t, client, "1", "EVAL", script, 0)
	var writers sync.WaitGroup
	for range 4 {
		writers.Go(func() {
			for client.Eval(t.Context(), script, nil).Err() == nil {
				continue
			}
		})
	}
	defer writers.Wait()
	defer engine.Close()
	testenv.Eventually(t, "a save", func() bool {
		_, err := os.Stat(filepath.Join(dir, dataFile))
		return err == nil
	})
	saved := afterKill(t, dir)
	for _, key := range saved.Keys(t.Context(), "*").Val() {
		want(t, saved, reply(t, saved, "GET", "key1"), "GET", key)
	}
	want(t, saved, "50", "DBSIZE")
}

func TestFailedSaveIsLoggedOnceAndRetried(t *testing.T) {
	var logged bytes.Buffer
	defer log.SetOutput(log.Writer())
	log.SetOutput(&logged)
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		_, client := open(t, dir)
		obstacle := filepath.Join(dir, dataFile+".new")
		check(t, os.Mkdir(obstacle, 0o700))
		want(t, client, "1", "INCR", "views")
		pass(3 * time.Second)
		check(t, os.Remove(obstacle))
		pass(time.Second)
		want(t, afterKill(t, dir), "1", "GET", "views")
	})
	if strings.Count(logged.String(), "ERROR") != 1 {
		t.Errorf("want one error in the log:\n%s", &logged)
	}
}

func TestFolderServesOneEngineAtATime(t *testing.T) {
	dir := t.TempDir()
	first, _ := open(t, dir)
	if _, err := embedded.Open(dir); !errors.Is(err, embedded.ErrInUse) {
		t.Fatalf("got %v, want ErrInUse", err)
	}
	check(t, first.Close())
	open(t, dir)
}

func TestUnreadableFileIsRefusedAndLeftAlone(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, dataFile)
	engine, client := open(t, dir)
	want(t, client, "1", "INCR", "views")
	check(t, engine.Close())
	good, err := os.ReadFile(file)
	check(t, err)
	badSum := slices.Clone(good)
	badSum[len(badSum)-6] ^= 1

	for _, tc := range []struct {
		content []byte
		says    string
	}{
		{nil, "is damaged"},
		{[]byte("something else"), "is damaged"},
		{good[:len(good)-1], "is damaged"},
		{badSum, "is damaged"},
		{[]byte("tally data 2\nwho knows"), "newer Tally"},
	} {
		check(t, os.WriteFile(file, tc.content, 0o600))
		if _, err := embedded.Open(dir); err == nil || !strings.Contains(err.Error(), tc.says) {
			t.Errorf("%q: got %v, want %q", tc.content, err, tc.says)
		}
		if left, _ := os.ReadFile(file); !bytes.Equal(left, tc.content) {
			t.Errorf("%q was overwritten", tc.content)
		}
	}
}

func TestWritesAreRefusedUntilASaveSucceeds(t *testing.T) {
	dir := t.TempDir()
	engine, client := open(t, dir)
	want(t, client, "1", "INCR", "views")
	check(t, engine.Save())
	obstacle := filepath.Join(dir, dataFile+".new")
	check(t, os.Mkdir(obstacle, 0o700))
	err := engine.Save()
	if !errors.Is(err, embedded.ErrCannotSave) || !strings.Contains(err.Error(), obstacle) {
		t.Fatalf("got %v, want ErrCannotSave and its cause", err)
	}
	for _, command := range [][]any{
		{"PING"}, {"SAVE"}, {"INCR", "views"}, {"PFADD", "uniques", "a"}, {"EVAL", "return redis.call('INCR', 'views')", 0},
	} {
		want(t, client, "MISCONF "+err.Error(), command...)
	}
	want(t, client, "1", "EVAL", "return redis.call('GET', 'views')", 0)
	want(t, client, "0", "PFCOUNT", "uniques")
	want(t, client, "OK", "MULTI")
	want(t, client, "MISCONF "+err.Error(), "INCR", "views")

	check(t, os.Remove(obstacle))
	check(t, engine.Save())
	want(t, client, "QUEUED", "INCR", "views")
	want(t, client, "EXECABORT Transaction discarded because of previous errors.", "EXEC")
	want(t, client, "2", "INCR", "views")
	want(t, client, "OK", "SAVE")
	want(t, afterKill(t, dir), "2", "GET", "views")
}
