// Package upstash carries Redis commands over Upstash's REST API, so that a Redis client can use it unchanged.
//
// It speaks as the official client does: JSON posted to /pipeline, with results in base64.
// Upstash can also answer in RESP, but does not document how it then frames a pipeline.
package upstash

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"github.com/tally/tally/store/socketless"
)

const (
	syncHeader = "Upstash-Sync-Token"
	maxReply   = 8 << 20
)

// Dialer returns a dialer for conn.ToDialer. Its connections share their HTTP connections,
// and each command or pipeline is one request. Transactions are refused: a script does the same.
func Dialer(address, token string) func(ctx context.Context, network, addr string) (net.Conn, error) {
	db, err := newDatabase(address, token)
	return func(context.Context, string, string) (net.Conn, error) {
		if err != nil {
			return nil, err
		}
		return socketless.New("upstash", db.answer), nil
	}
}

type database struct {
	pipelineURL string
	token       string
	transport   *http.Transport // used without an http.Client, so no redirect is followed
	syncToken   atomic.Value    // the latest, which makes a replica wait for our writes
}

func newDatabase(address, token string) (*database, error) {
	base, err := url.Parse(address)
	if err != nil || base.Host == "" || (base.Scheme != "https" && base.Scheme != "http") {
		// The address is not quoted: it may be the token, pasted in the wrong place.
		return nil, errors.New("upstash: the REST URL should look like https://NAME.upstash.io")
	}
	if token == "" {
		return nil, errors.New("upstash: the REST token is empty; copy it from the database's page")
	}
	return &database{pipelineURL: base.JoinPath("pipeline").String(), token: token, transport: newTransport()}, nil
}

func (db *database) answer(ctx context.Context, commands [][]string) ([]byte, error) {
	if reason := refusal(commands); reason != "" {
		return failEach(len(commands), reason), nil
	}
	replies, err := db.post(ctx, commands)
	if err != nil {
		// What killed this connection has probably killed the idle ones, and the next try must not get one.
		db.transport.CloseIdleConnections()
		if strings.Contains(err.Error(), db.token) { // net/http quotes a malformed answer, which may be an echo
			err = errors.New(hide(db.token, err.Error()))
		}
		return nil, fmt.Errorf("upstash: %w", err)
	}
	return replies, nil
}

// stateful commands change a connection, which REST does not have.
var stateful = []string{"HELLO", "AUTH", "CLIENT", "SELECT", "WATCH", "MULTI"}

// refusal says why none of the commands can be sent, if that is so.
func refusal(commands [][]string) string {
	for _, command := range commands {
		if name := strings.ToUpper(command[0]); slices.Contains(stateful, name) {
			return "ERR " + name + " is not available over Upstash's REST API"
		}
		for _, word := range command {
			if !utf8.ValidString(word) {
				return "ERR an argument is not UTF-8, which Upstash's REST API would damage; connect with REDIS_URL instead"
			}
		}
	}
	return ""
}

func (db *database) post(ctx context.Context, commands [][]string) ([]byte, error) {
	body, err := json.Marshal(commands)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, db.pipelineURL, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.GetBody = nil // without it net/http cannot send the request again; that is the store's decision
	request.Header.Set("Authorization", "Bearer "+db.token)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Upstash-Encoding", "base64")
	if latest, ok := db.syncToken.Load().(string); ok {
		request.Header.Set(syncHeader, latest)
	}

	response, err := db.transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if latest := response.Header.Get(syncHeader); latest != "" {
		db.syncToken.Store(latest)
	}
	body, err = io.ReadAll(http.MaxBytesReader(nil, response.Body, maxReply))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, fmt.Errorf("the reply is over %d MB", maxReply>>20)
	} else if err != nil {
		return nil, err
	}
	return reply{status: response.StatusCode, body: body, token: db.token}.toRESP(len(commands))
}
