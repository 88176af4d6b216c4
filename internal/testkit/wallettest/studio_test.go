package wallettest_test

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/engine/registry"
	"github.com/sabot-games/sabot/internal/engine/step"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/funds/wallet"
	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/people/tokens"
	"github.com/sabot-games/sabot/internal/records/audit"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/tabletest"
	"github.com/sabot-games/sabot/internal/testkit/wallettest"
	"github.com/sabot-games/sabot/money"
)

type fields = map[string]any

// Signing takes most of a simulation's time, so it uses the shortest key that Go accepts.
var (
	shortKey = sync.OnceValues(func() (*rsa.PrivateKey, error) {
		return rsa.GenerateKey(rand.Reader, 1024) //nolint:gosec // The simulation signs tens of thousands of calls.
	})
	operatorsKey = sync.OnceValues(func() (*rsa.PrivateKey, error) { return rsa.GenerateKey(rand.Reader, 2048) })
)

// studio is real tables and a real outbox on SQLite, with two operators' wallets. It runs on a test's own clock.
// The operator "careful" has euros and Hub88's form, and "sloppy" has yen and Caleta's.
type studio struct {
	t       *testing.T
	folder  string
	config  *config.Config
	db      *store.Store
	log     *tabletest.Log
	wallets map[string]*wallettest.Wallet
	node    *node
}

// player is a wallet player. Unit is what their currency has for one euro of a table's limits.
type player struct {
	id             ledger.PlayerID
	user, operator string
	wallet         *wallettest.Wallet
	unit           money.Amount
}

func (p player) sender() game.Sender { return game.PlayerSender(p.id) }

func openStudio(t *testing.T, settings string) *studio {
	t.Helper()
	cfg, err := config.Parse([]byte(settings))
	gametest.Must(t, err)
	s := &studio{t: t, folder: t.TempDir(), config: cfg, log: &tabletest.Log{}, wallets: map[string]*wallettest.Wallet{
		"careful": {Form: operators.Hub88, Delay: 50 * time.Millisecond},
		"sloppy":  {Form: operators.Caleta, Delay: 80 * time.Millisecond, IsSloppy: true},
	}}
	s.db, err = store.Open(t.Context(), store.Where{Folder: s.folder}, store.ToServe)
	gametest.Must(t, err)
	t.Cleanup(func() {
		s.node.stop()
		gametest.Must(t, s.db.Close())
	})
	s.install()
	s.node = s.startNode()
	_, err = s.node.directory.SetRate(t.Context(), "test", "JPY", operators.RateChange{Rate: "160", Multiplier: new(int64(100))})
	gametest.Must(t, err)
	s.addOperator("careful", "EUR")
	s.addOperator("sloppy", "JPY")
	return s
}

func (s *studio) install() {
	key, err := shortKey()
	gametest.Must(s.t, err)
	text := pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})
	gametest.Must(s.t, s.db.Write(s.t.Context(), func(tx *store.Tx) error {
		_, err := tx.Install("real", "EUR")
		return errors.Join(err, tx.Exec(`INSERT INTO signing_keys VALUES ('current', ?, 0)`, string(text)))
	}))
}

func (s *studio) addOperator(id, currency string) {
	key, err := operatorsKey()
	gametest.Must(s.t, err)
	its := operators.Wallet{URL: "https://" + id + ".test/", Form: s.wallets[id].Form, PublicKey: wallet.PublicPEM(key)}
	patch := map[string]json.RawMessage{"currencies": []byte(`["` + currency + `"]`), "wallet": []byte(gametest.JSON(s.t, its))}
	_, err = s.node.directory.Put(s.t.Context(), operators.Edit{By: "test", ID: id, Patch: patch})
	gametest.Must(s.t, err)
}

// launch starts a session with a new token.
func (s *studio) launch(p *player) {
	scope, err := s.node.directory.ScopeOf(tokens.Holder{Home: store.Home{Operator: p.operator}})
	gametest.Must(s.t, err)
	gametest.Must(s.t, scope.StartWalletSession(s.t.Context(), operators.NewPlayer{Player: p.user}, "<secret&"+rand.Text(), "cards"))
	stored, err := scope.Player(s.t.Context(), p.user)
	gametest.Must(s.t, err)
	p.id = stored.ID
}

// addPlayer gives a new player so many of their units.
func (s *studio) addPlayer(operator, user string, units money.Amount) player {
	p := player{user: user, operator: operator, wallet: s.wallets[operator], unit: 1_00}
	if operator == "sloppy" {
		p.unit = 100_00
	}
	p.wallet.Deposit(user, units*p.unit)
	s.launch(&p)
	s.node.wallets.Refresh(s.t.Context(), operator, p.id)
	return p
}

func (s *studio) audit() audit.Report {
	s.t.Helper()
	report, err := audit.Run(s.t.Context(), s.db, games.All)
	if err != nil || len(report.Findings) > 0 {
		s.t.Fatalf("the audit found %q, %v", report.Findings, err)
	}
	for operator, its := range s.wallets {
		if _, breaches := its.Done(); len(breaches) > 0 {
			s.t.Fatalf("the %s wallet has seen %q", operator, breaches[:min(len(breaches), 5)])
		}
	}
	return report
}

func (s *studio) known(p player) money.Amount {
	balance, err := store.Get(s.t.Context(), s.db, func(tx *store.Tx) (ledger.Balance, error) { return tx.Balance(ledger.Player(p.id)) })
	gametest.Must(s.t, err)
	return balance.Amount
}

// node is one server process. It has a connection of its own to the database, which a kill closes under it.
type node struct {
	studio    *studio
	db        *store.Store
	directory *operators.Directory
	wallets   *wallet.Wallets
	tables    *registry.Registry
	stop      func()

	// stepsLeft counts down with each commit of a table and each call to a wallet, if it is above zero. At zero the node is killed.
	stepsLeft        atomic.Int64
	isDead, isFenced atomic.Bool
}

func (s *studio) startNode() *node {
	db, err := store.Open(s.t.Context(), store.Where{Folder: s.folder}, store.ToPrepare)
	gametest.Must(s.t, err)
	n := &node{studio: s, db: db, directory: &operators.Directory{Store: db}, tables: &registry.Registry{}}
	gametest.Must(s.t, n.directory.Follow(s.t.Context()))
	installation, err := store.Get(s.t.Context(), db, (*store.Tx).Installation)
	gametest.Must(s.t, err)
	hub, log := feed.NewHub(), slog.New(slog.NewTextHandler(s.log, nil))
	n.wallets = wallet.New(wallet.Options{
		Store: db, Directory: n.directory, Hub: hub, Config: s.config, Log: log, Nudge: n.tables.Nudge, Transport: n,
	})
	options := table.Options{
		Hub: hub, Log: log, Directory: n.directory, Wallets: n.wallets, Policy: step.PolicyOf(s.config), LargestBatch: 512,
		Restores: installation.Restores,
	}
	gametest.Must(s.t, n.tables.Open(s.config.Tables, func(string) (table.Lease, error) { return n, nil }, options))
	running, cancel := context.WithCancel(context.Background())
	var outbox sync.WaitGroup
	outbox.Go(func() { n.wallets.Run(running) })
	n.stop = sync.OnceFunc(func() {
		cancel()
		outbox.Wait()
		n.tables.Close()
		_ = db.Close()
	})
	return n
}

func (s *studio) restart() {
	s.node.kill()
	s.node.stop()
	s.node = s.startNode()
}

func (n *node) kill() {
	if !n.isDead.Swap(true) {
		_ = n.db.Close()
	}
}

// takeStep reports whether the node is still alive after one more step.
func (n *node) takeStep() bool {
	if n.stepsLeft.Load() > 0 && n.stepsLeft.Add(-1) == 0 {
		n.kill()
	}
	return !n.isDead.Load()
}

var errKilled = errors.New("the node was killed")

func (n *node) Write(ctx context.Context, work func(*store.Tx) error) error {
	if !n.takeStep() {
		return errKilled
	}
	err := n.db.Write(ctx, func(tx *store.Tx) error {
		if n.isFenced.Load() {
			return store.ErrFenced
		}
		return work(tx)
	})
	if !n.takeStep() {
		return errKilled
	}
	return err
}

func (n *node) Read(ctx context.Context, work func(*store.Tx) error) error {
	return n.db.Read(ctx, work)
}
func (*node) Fence() int64 { return 0 }

func (n *node) RoundTrip(r *http.Request) (*http.Response, error) {
	its := n.studio.wallets[r.URL.Host[:len(r.URL.Host)-len(".test")]]
	if !n.takeStep() {
		return nil, errKilled
	}
	response, err := its.RoundTrip(r)
	if !n.takeStep() {
		return nil, errKilled
	}
	return response, err
}

func (n *node) look(id string, sender game.Sender) (wire.Table, error) {
	t, err := n.tables.Table(id)
	if err != nil {
		return wire.Table{}, err
	}
	return t.Look(context.Background(), sender)
}

// try sends a command for the table's round. It has a new id, unless the fields give one.
func (n *node) try(id string, sender game.Sender, kind string, more fields) (wire.Standing, error) {
	seen, err := n.look(id, sender)
	if err != nil {
		return wire.Standing{}, err
	}
	command := fields{"id": rand.Text(), "round": seen.Round, "type": kind}
	maps.Copy(command, more)
	text, _ := json.Marshal(command)
	t, _ := n.tables.Table(id)
	return t.Do(context.Background(), sender, text)
}

func (s *studio) do(id string, sender game.Sender, kind string, more fields) wire.Standing {
	s.t.Helper()
	standing, err := s.node.try(id, sender, kind, more)
	if err != nil {
		s.t.Fatalf("%s %v: %v\n%s", kind, more, err, s.log)
	}
	return standing
}

// stakes returns the fields of a bet. Each name is followed by a number of the player's units.
func (p player) stakes(bets ...any) fields {
	amounts := fields{}
	for bet := range slices.Chunk(bets, 2) {
		amounts[fmt.Sprint(bet[0])] = money.Amount(bet[1].(int)) * p.unit
	}
	return fields{"bets": amounts}
}
