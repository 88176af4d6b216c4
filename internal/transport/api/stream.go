package api

import (
	"context"
	"encoding/json"
	"net/http"
	"runtime/debug"
	"sync/atomic"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/tokens"
	"github.com/sabot-games/sabot/internal/store"
)

const (
	streamPath = "/tables/{id}/stream"
	// mostFloodedMessages is how many messages in a row can be refused as a flood before the connection is ended.
	mostFloodedMessages = 200
)

// stream is one caller's conversation with one table.
type stream struct {
	server *Server
	table  table.Table
	caller caller
	reader *feed.Reader
	// release gives back the caller's share of connections, and releaseConnection the server's.
	release, releaseConnection func()
	// heard counts the client's messages, and flooded those in a row that came too fast.
	heard, flooded int
	// awaitsToken is set if the client has asked to be sent nothing until its first message has signed it in.
	awaitsToken bool
	// lacksToken tells the socket why it is closed.
	lacksToken atomic.Bool
}

func (s *Server) stream(w http.ResponseWriter, r *http.Request) {
	if err := s.converse(w, r); err != nil {
		writeProblem(w, s.problemOf(err))
	}
}

// converse returns an error only while HTTP can still carry it.
func (s *Server) converse(w http.ResponseWriter, r *http.Request) error {
	t, err := s.lobby.Table(r.PathValue("id"))
	if err != nil {
		return err
	}
	st := &stream{
		server: s, table: t, caller: callerOf(r.Context()), reader: feed.NewReader(t.Spec().ID),
		awaitsToken: r.URL.Query().Get("auth") == "message",
	}
	if st.awaitsToken {
		// The browser may have sent another player's cookie.
		st.caller = caller{address: st.caller.address}
	}
	if st.releaseConnection, err = s.limits.takeConnection(); err != nil {
		return err
	}
	if st.release, err = s.limits.takeSocket(st.caller); err == nil && !st.awaitsToken {
		err = st.watch(r.Context())
	}
	var client *socket
	if err == nil {
		client = upgrade(w, r, &st.lacksToken)
	}
	if client == nil {
		st.end()
		return err
	}
	// The request's goroutine would keep its large stack and its buffers for as long as the stream lasts.
	go st.carry(client)
	return nil
}

// carry moves messages both ways until the client goes or the reader is dropped.
func (st *stream) carry(client *socket) {
	defer st.end()
	st.reader.Connect(client)
	for message := range client.messages {
		st.reader.Gather(func() { st.hearSafely(message) })
	}
}

// hearSafely lets a bug end no more than its own connection, as with a request.
func (st *stream) hearSafely(message []byte) {
	defer func() {
		if cause := recover(); cause != nil {
			st.server.log.Error("a stream failed", "panic", cause, "stack", string(debug.Stack()))
			st.reader.Drop()
		}
	}()
	st.hear(st.server.running, message)
}

// closeForToken ends the stream, and tells the client that connecting again with the same token is of no use.
func (st *stream) closeForToken() {
	st.lacksToken.Store(true)
	st.reader.Drop()
}

func (st *stream) end() {
	st.server.streams.forget(st)
	st.server.hub.Leave(st.reader)
	st.release()
	st.releaseConnection()
}

// watch reads the jackpot and the balance after joining, so that no change of them can fall between the two.
func (st *stream) watch(ctx context.Context) error {
	st.server.streams.note(st, st.caller)
	if err := st.table.Watch(ctx, st.caller.Sender, st.reader); err != nil {
		return err
	}
	jackpot, err := st.server.jackpotIf(ctx, st.table.Spec().Setup.Jackpot)
	if jackpot != nil {
		st.reader.Send(wire.Message{Type: "jackpot", Jackpot: jackpot}.Encode())
	}
	st.server.showVideo(st.table.Spec().ID, func(v *wire.Video) { st.reader.Send(wire.Message{Type: "video", Video: v}.Encode()) })
	if err != nil || st.caller.player() == 0 {
		return err
	}
	me, err := st.server.describe(ctx, st.caller.Sender)
	if err == nil {
		st.reader.Send(wire.Message{Type: "protection", Protection: me.Protection}.Encode())
		st.reader.Send(wire.Balance{Amount: me.Balance, Version: me.BalanceVersion}.News())
	}
	return err
}

// heading is what the stream itself reads of a client's message.
type heading struct {
	Type  string `json:"type"`
	ID    string `json:"id"`
	Token string `json:"token"`
}

// hear handles one message at a time, so a client's commands are done and answered in the order sent.
func (st *stream) hear(ctx context.Context, message []byte) {
	var h heading
	_ = json.Unmarshal(message, &h) // The table refuses what cannot be read, and says why.
	st.heard++
	if st.awaitsToken && st.heard == 1 {
		st.signInOrClose(ctx, h.Token)
		return
	}
	answer := wire.Answer{ID: h.ID}
	err := st.admit(message)
	switch {
	case err != nil:
	case h.Type == "ping":
		st.reader.Send(wire.Message{Type: "pong", Pong: store.Now()}.Encode())
		return
	case h.Type == "auth" || h.Type == "" && h.Token != "":
		if err = st.signIn(ctx, h.Token); err == nil {
			return
		}
	default:
		answer.Standing, err = st.command(ctx, message)
	}
	if err != nil {
		answer.Problem = st.server.problemOf(err)
	}
	st.reader.Send(wire.Message{Type: "answer", Answer: &answer}.Encode())
}

func (st *stream) admit(message []byte) error {
	if err := st.server.limits.admit(st.caller, true); err != nil {
		if st.flooded++; st.flooded > mostFloodedMessages {
			st.reader.Drop()
		}
		return err
	}
	if st.flooded = 0; len(message) > largestMessage {
		return tooLarge()
	}
	return nil
}

// signInOrClose handles the first message of a stream that awaits its token. The handshake has been counted as a request,
// so this message is not.
func (st *stream) signInOrClose(ctx context.Context, token string) {
	err := st.signIn(ctx, token)
	if err == nil {
		return
	}
	if st.server.problemOf(err).Code == "bad_token" {
		st.closeForToken()
	} else {
		st.reader.Drop()
	}
}

func (st *stream) signIn(ctx context.Context, token string) (err error) {
	if st.heard > 1 {
		return refusal.Invalid("malformed", "Only a stream's first message can sign in.")
	}
	known := st.caller
	known.token = token
	if known.Sender, err = tokens.Identify(ctx, st.server.store, token); err != nil {
		return err
	}
	release, err := st.server.limits.takeSocket(known)
	if err != nil {
		return err
	}
	st.release()
	st.caller, st.release = known, release
	return st.watch(ctx)
}

func (st *stream) command(ctx context.Context, message []byte) (*wire.Standing, error) {
	if err := forSignedIn.admit(st.caller); err != nil {
		return nil, err
	}
	// Staff lose their rights at once. For players, whose tokens only expire, the periodic check of all streams is enough,
	// and the table itself stops one who is blocked.
	sender := st.caller.Sender
	if forStaff.admit(st.caller) == nil {
		var err error
		if sender, err = tokens.Identify(ctx, st.server.store, st.caller.token); err != nil {
			return nil, err
		}
	}
	standing, err := st.server.do(ctx, st.table, sender, message)
	if err != nil {
		return nil, err
	}
	return &standing, nil
}
