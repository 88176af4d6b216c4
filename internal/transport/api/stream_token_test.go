package api_test

import (
	"errors"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/people/players"
	"github.com/sabot-games/sabot/internal/people/staff"
	"github.com/sabot-games/sabot/internal/people/tokens"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

// closeCodeOf reads a stream to its end, and returns the code with which the server closed it.
func closeCodeOf(t *testing.T, stream *apitest.Stream) int {
	t.Helper()
	for {
		_, err := stream.Read()
		if closed, isClosed := errors.AsType[*websocket.CloseError](err); isClosed {
			return closed.Code
		} else if err != nil {
			t.Fatalf("the server did not close the stream: %v", err)
		}
	}
}

// The tokens are ended in the database alone, as another process or node would do it.
func TestAStreamThatOnlyListensDoesNotOutlastItsToken(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		player, operator := c.Guest(), c.As(newKey(c, "site"))
		revoked, demoted := c.staff("Ana", game.RoleDealer), c.staff("Sam", game.RoleSupervisor)
		lasting := []*apitest.Stream{c.Stream(studio), player.Stream(studio), c.staff("Bo", game.RoleDealer).Stream(studio)}
		byMessage := c.Stream(studio)
		byMessage.Send(fields{"type": "auth", "token": revoked.Token})
		byMessage.Next("table")
		byMessage.Next("table")
		ofDemoted := demoted.Stream(studio)
		ending := []*apitest.Stream{byMessage, revoked.Stream(studio), operator.Stream(studio), c.streamWithExpiredToken(player)}

		gametest.Must(t, errors.Join(
			staff.Revoke(t.Context(), c.db, staff.CommandLine, "Ana"),
			operators.RevokeKey(t.Context(), c.db, staff.CommandLine, "site"),
			staff.SetRole(t.Context(), c.db, staff.CommandLine, "Sam", game.RoleDealer),
		))
		for i, stream := range ending {
			if code := closeCodeOf(t, stream); code != websocket.ClosePolicyViolation {
				t.Errorf("stream %d was closed with %d", i, code)
			}
		}
		if code := closeCodeOf(t, ofDemoted); code != websocket.CloseTryAgainLater {
			t.Errorf("after a change of role, the stream was closed with %d", code)
		}
		for _, stream := range lasting {
			stream.Send(fields{"type": "ping"})
			stream.Next("pong")
		}
	})
}

func newKey(c casino, name string) string {
	key, err := operators.AddKey(c.T.Context(), c.db, staff.CommandLine, store.DefaultOperator, name)
	gametest.Must(c.T, err)
	return key
}

// streamWithExpiredToken opens a stream with a second token of a player, and then moves that token's expiry into the past.
func (c casino) streamWithExpiredToken(player apitest.Client) *apitest.Stream {
	id := ledger.PlayerID(apitest.Into[wire.Me](player.Get("/me")).ID)
	expireIn := func(life time.Duration) {
		gametest.Must(c.T, c.db.Write(c.T.Context(), func(tx *store.Tx) error {
			deleted := tx.Exec(`DELETE FROM tokens WHERE hash = ?`, tokens.Hash("second"))
			return errors.Join(deleted, players.SaveToken(tx, id, "second", store.Now().Add(life)))
		}))
	}
	expireIn(time.Hour)
	stream := c.As("second").Stream(studio)
	expireIn(-time.Second)
	return stream
}

func TestAStreamThatAwaitsItsTokenIgnoresCookiesAndSendsOnlyThatPlayersTable(t *testing.T) {
	t.Parallel()
	c := start(t, "")
	c.openRound()
	browser, launched := c.browserAfter(c.Post("/guests", nil)), c.Guest()
	launched.Do(studio, "bet", "bets", fields{"tie": "7.00"})

	stream := browser.WithQuery("auth=message").Stream(studio)
	stream.Send(fields{"type": "auth", "token": launched.Token})
	if first, err := stream.Read(); err != nil || first.Table == nil || first.Table.You == nil {
		t.Fatalf("the first message is %+v, %v", first, err)
	}
	if balance := stream.Next("balance").Balance.Amount; balance != 9993_00 {
		t.Errorf("the first balance is %s", balance)
	}

	for _, first := range []fields{{"type": "auth", "token": "made-up"}, {"type": "ping"}} {
		refused := browser.WithQuery("auth=message").Stream(studio)
		refused.Send(first)
		if code := closeCodeOf(t, refused); code != websocket.ClosePolicyViolation {
			t.Errorf("after %v, the stream was closed with %d", first, code)
		}
	}
}

func TestAProgramCanStillSendItsTokenAsASubprotocol(t *testing.T) {
	t.Parallel()
	c := start(t, "")
	stream := c.With("Sec-WebSocket-Protocol", "sabot, bearer."+c.Guest().Token).Stream(studio)
	if stream.Next("table").Table.You == nil || stream.Socket.Subprotocol() != "sabot" {
		t.Error("the stream is not the player's")
	}
}
