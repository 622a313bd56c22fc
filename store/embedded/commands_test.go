package embedded_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/internal/testenv"
)

func TestAnswersMatchRedis(t *testing.T) {
	server := testenv.StartRedis(t).Client
	_, engine := open(t, "")
	for line := range strings.Lines(`ZADD a 1 x 2 y 3 z 3 w
		ZADD b 10 x 0.5 v
		ZUNION 3 a b none WEIGHTS 1 0.25 2 WITHSCORES
		ZMSCORE a x none z
		ZMSCORE none x y
		ZRANGE a +inf (1 BYSCORE REV LIMIT 1 2 WITHSCORES
		ZRANGE a +inf (0 BYSCORE REV LIMIT 10 5
		ZSCAN a 0 MATCH [xy] COUNT 100
		HSET h v:/a 1 v:/b 2 u:/a 3
		HSCAN h 0 MATCH v:* COUNT 100
		SET lock 1 NX PX 60000
		SET lock 2 NX PX 60000
		GET lock
		UNLINK a b none
		PFADD empty
		PFADD empty
		PFCOUNT empty none
		PFADD p 1 2 3
		PFADD p 3
		PFADD q 3 4
		PFCOUNT p q none
		EXPIRE q 1000
		PFMERGE q p none
		PFCOUNT q
		PFADD q 5
		PERSIST q
		TYPE q
		PFMERGE fresh
		EXISTS fresh
		PFADD lock 1
		PFCOUNT p h
		PFMERGE p lock
		PFCOUNT
		EVAL return{redis.call('PFADD','p','9'),redis.call('PFCOUNT','p','q'),redis.call('PFMERGE','r','p')} 0
		PFCOUNT r`) {
		var command []any
		for word := range strings.FieldsSeq(line) {
			command = append(command, word)
		}
		t.Run(strings.TrimSpace(line), func(t *testing.T) { want(t, engine, reply(t, server, command...), command...) })
	}
}

func TestScriptTakesThousandsOfKeysAndArguments(t *testing.T) {
	_, client := open(t, "")
	var keys []string
	var args []any
	for i := range 1500 {
		keys = append(keys, "key"+strconv.Itoa(i))
		args = append(args, i)
	}
	counts, err := client.Eval(t.Context(), `
		redis.call('HSET', KEYS[1], unpack(ARGV))
		return {#KEYS, #redis.call('HMGET', KEYS[1], unpack(ARGV)), redis.call('HLEN', KEYS[1])}`,
		keys, args...).Int64Slice()
	check(t, err)
	if counts[0] != 1500 || counts[1] != 1500 || counts[2] != 750 {
		t.Errorf("got %v, want 1500, 1500, 750", counts)
	}
}

func TestLongPipelineOfLargeCommands(t *testing.T) {
	_, client := open(t, "")
	large := strings.Repeat("x", 20_000)
	pipe := client.Pipeline()
	echoes := make([]*redis.StringCmd, 500)
	for i := range echoes {
		echoes[i] = pipe.Echo(t.Context(), large+strconv.Itoa(i))
	}
	_, err := pipe.Exec(t.Context())
	check(t, err)
	for i, echo := range echoes {
		if echo.Val() != large+strconv.Itoa(i) {
			t.Fatalf("reply %d is wrong", i)
		}
	}
}

func TestTransactionMayHoldHyperLogLogs(t *testing.T) {
	engine, client := open(t, "")
	defaults := redis.NewClient(&redis.Options{Dialer: engine.Dial})
	defer defaults.Close()
	for _, c := range []*redis.Client{client, defaults} {
		tx := c.TxPipeline()
		tx.Del(t.Context(), "p")
		added := tx.PFAdd(t.Context(), "p", "a", "b")
		count := tx.PFCount(t.Context(), "p")
		_, err := tx.Exec(t.Context())
		check(t, err)
		if added.Val() != 1 || count.Val() != 2 {
			t.Errorf("got %v and %v, want 1 and 2", added, count)
		}
		want(t, c, "2", "PFCOUNT", "p")
	}
}

func TestScanMissesNothingWhileDeleting(t *testing.T) {
	_, client := open(t, "")
	ctx := t.Context()
	for i := range 50 {
		want(t, client, "1", "ZADD", "z", i, i)
		want(t, client, "OK", "SET", i, i)
	}
	for member := range client.ZScan(ctx, "z", 0, "*", 10).Iterator().Vals(ctx) {
		client.ZRem(ctx, "z", member)
	}
	want(t, client, "0", "ZCARD", "z")
	for key := range client.Scan(ctx, 0, "*", 10).Iterator().Vals(ctx) {
		client.Unlink(ctx, key)
	}
	want(t, client, "0", "DBSIZE")
}
