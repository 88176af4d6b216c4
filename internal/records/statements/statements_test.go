package statements_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/records/audit"
	"github.com/sabot-games/sabot/internal/records/statements"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/tabletest"
)

// books is a table with a clock that the test sets, and the statements of its one operator.
type books struct {
	*tabletest.Room
	t      *testing.T
	keeper *statements.Keeper
	terms  statements.Terms
	now    time.Time
}

func open(t *testing.T) *books {
	b := &books{t: t, terms: statements.Terms{TimeZone: "Asia/Tokyo", RevenueShare: "10%"}, now: time.Now()}
	b.Room = tabletest.Open(t, t.TempDir(), 10_000_00, gametest.Table(t, "cards", "baccarat", "dealer = \"human\"\nburn = false"))
	gametest.Must(t, b.DB.Write(t.Context(), func(tx *store.Tx) error {
		_, err := tx.Install("play", "EUR")
		return err
	}))
	b.keeper = &statements.Keeper{
		Store: b.DB, Now: func() time.Time { return b.now },
		Terms: func(*store.Tx) (map[string]statements.Terms, error) {
			return map[string]statements.Terms{store.DefaultOperator: b.terms}, nil
		},
	}
	b.Do(0, gametest.Order{Sender: gametest.Dealer, Type: "new-shoe"})
	return b
}

func (b *books) setClock(moment string) {
	at, err := time.Parse(time.RFC3339, moment)
	gametest.Must(b.t, err)
	b.MoveClock(at.Sub(b.now))
	b.now = at
}

// lose plays a round in which a stake is lost.
func (b *books) lose(stake string) {
	deal := func(kind string, fields map[string]any) {
		b.Do(0, gametest.Order{Sender: gametest.Dealer, Type: kind, Fields: fields})
	}
	deal("open", nil)
	b.Do(0, gametest.Order{Sender: game.PlayerSender(1), Type: "bet", Fields: map[string]any{"bets": map[string]string{"banker": stake}}})
	deal("close", nil)
	for card := range strings.FieldsSeq("9S 2H KD 5C") {
		deal("card", map[string]any{"card": card})
	}
	deal("confirm", nil)
}

func (b *books) want(month, want string) {
	b.t.Helper()
	s, err := b.keeper.Statement(b.t.Context(), store.DefaultOperator, month)
	gametest.Must(b.t, err)
	got := fmt.Sprintf("final %t, GGR %s, %s is %s", s.Final, s.GGR, s.Share, s.ShareAmount)
	for _, line := range s.Currencies {
		got += fmt.Sprintf(", voids %s", line.Voids)
	}
	if got != want {
		b.t.Errorf("%s: %s, want %s", month, got, want)
	}
}

func TestAMonthEndsInItsOperatorsZoneAndThenNeverChanges(t *testing.T) {
	b := open(t)
	b.setClock("2040-01-31T14:30:00Z")
	b.lose("100.00")
	b.want("2040-01", "final false, GGR 100.00, 10% is 10.00, voids 0.00")
	// In Tokyo it is February.
	b.setClock("2040-01-31T15:30:00Z")
	b.lose("7.77")
	const january = "final true, GGR 100.00, 10% is 10.00, voids 0.00"
	b.want("2040-01", january)

	b.terms = statements.Terms{TimeZone: "America/New_York", RevenueShare: "20%"}
	b.Do(0, gametest.Order{Sender: gametest.Supervisor, Type: "void", Fields: map[string]any{"of": "cards.1", "reason": "test"}})
	b.want("2040-01", january)
	// In New York it is still January, but that month is frozen.
	b.want("2040-02", "final false, GGR -92.23, 20% is -18.44, voids 100.00")
	b.want("2039-06", "final true, GGR 0.00, 10% is 0.00")
	b.Audit()
}

func TestMonthsThatEndedWhileTheServerWasDownAreEachFrozenWithTheirOwnRounds(t *testing.T) {
	b := open(t)
	b.setClock("2040-01-10T00:00:00Z")
	b.lose("1.00")
	b.setClock("2040-03-10T00:00:00Z")
	b.lose("3.00")
	b.setClock("2040-05-10T00:00:00Z")
	b.want("2040-01", "final true, GGR 1.00, 10% is 0.10, voids 0.00")
	b.want("2040-02", "final true, GGR 0.00, 10% is 0.00")
	b.want("2040-03", "final true, GGR 3.00, 10% is 0.30, voids 0.00")
	for month, want := range map[string]string{"2040-06": "unknown_month", "2040-13": "malformed", "2040-1": "malformed"} {
		if _, err := b.keeper.Statement(t.Context(), store.DefaultOperator, month); refusal.CodeOf(err) != want {
			t.Errorf("%s gives %v", month, err)
		}
	}
}

func TestTwoNodesCountEachResultOnce(t *testing.T) {
	b := open(t)
	b.setClock("2040-01-10T00:00:00Z")
	b.lose("5.00")
	// The other node gets in between this one's reading and its writing.
	other := &statements.Keeper{Store: b.DB, Now: b.keeper.Now, Terms: b.keeper.Terms}
	var once sync.Once
	b.keeper.Terms = func(tx *store.Tx) (map[string]statements.Terms, error) {
		once.Do(func() { gametest.Must(t, other.Update(t.Context())) })
		return other.Terms(tx)
	}
	b.want("2040-01", "final false, GGR 5.00, 10% is 0.50, voids 0.00")
}

func TestTheAuditFindsAStatementThatWasChanged(t *testing.T) {
	b := open(t)
	b.lose("5.00")
	gametest.Must(t, b.keeper.Update(t.Context()))
	b.Exec(`UPDATE statement_lines SET value = '1'`)
	report, err := audit.Run(t.Context(), b.DB, games.All)
	if err != nil || len(report.Findings) != 1 || !strings.Contains(report.Findings[0], `statements of the operator "default"`) {
		t.Errorf("the audit found %q, %v", report.Findings, err)
	}
}
