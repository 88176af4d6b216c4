package api_test

import (
	"io"
	"log/slog"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/sabot-games/sabot/internal/app"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/people/staff"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func TestMain(m *testing.M) { servers.Main(m) }

type fields = apitest.Fields

const (
	studio   = "studio"
	commands = "/tables/studio/commands"
	// Cards in dealing order.
	playerWins = "9S 2H KD 5C"
	bankerWins = "KS 4H QD 4C"
)

const studioTables = `
[[table]]
id = "studio"
game = "baccarat"
dealer = "human"
burn = false
betting_time = "1h"

[[table]]
id = "annex"
game = "baccarat"
dealer = "human"
burn = false
betting_time = "1h"
`

// casino is a real server on a real database. Its own client has not signed in.
type casino struct {
	apitest.Client

	db    *store.Store
	where store.Where
	log   *lockedLog
}

type lockedLog struct {
	sync.Mutex

	text []byte
}

func (l *lockedLog) Write(line []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	l.text = append(l.text, line...)
	return len(line), nil
}

func (l *lockedLog) String() string {
	l.Lock()
	defer l.Unlock()
	return string(l.text)
}

func start(t *testing.T, settings string) casino {
	t.Helper()
	cfg, err := config.Parse([]byte(settings + studioTables))
	if err != nil {
		t.Fatal(err)
	}
	where := servers.Database(t)
	db, err := store.Open(t.Context(), where, store.ToServe)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	log := &lockedLog{}
	options := app.Options{Log: slog.New(slog.NewTextHandler(io.MultiWriter(t.Output(), log), nil))}
	server, err := app.Open(t.Context(), cfg, db, options, app.Host{HTTPAddress: "127.0.0.1:0"})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	web := httptest.NewServer(server.Handler())
	t.Cleanup(web.Close)
	return casino{Client: apitest.Client{T: t, URL: web.URL}, db: db, where: where, log: log}
}

func (c casino) staff(name string, role game.Role) apitest.Client {
	c.T.Helper()
	token, err := staff.Add(c.T.Context(), c.db, staff.CommandLine, name, role)
	if err != nil {
		c.T.Fatal(err)
	}
	return c.As(token)
}

// openRound returns a dealer who has opened betting at the studio table.
func (c casino) openRound() apitest.Client {
	c.T.Helper()
	dealer := c.staff("Dealer", game.RoleDealer)
	dealer.Do(studio, "new-shoe")
	dealer.Do(studio, "open")
	return dealer
}

func finishRound(dealer apitest.Client, cards string) {
	dealer.T.Helper()
	dealer.Do(studio, "close")
	dealer.Deal(studio, cards)
	dealer.Do(studio, "confirm")
}

func wantBalance(player apitest.Client, want string) {
	player.T.Helper()
	if got := player.Balance(); got != want {
		player.T.Errorf("the balance is %s, want %s", got, want)
	}
}
