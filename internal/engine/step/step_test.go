package step_test

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/engine/step"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

var (
	p1, p2 = game.PlayerSender(1), game.PlayerSender(2)
	noon   = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
)

func TestABetIsStoredWithItsMoneyAndReceiptAndToldToItsPlayer(t *testing.T) {
	b := whileBetting(t, "")
	before := b.own.Entries
	ready := b.run(b.bet(p1, "x", "player", "10.00"))

	rows := ready.Store
	if len(rows.Entries) != 1 || len(rows.Receipts) != 1 || len(rows.Books) != 1 || len(rows.Snapshots) != 0 {
		t.Fatalf("the step would store %+v", rows)
	}
	stake := []ledger.Transfer{{From: ledger.Player(1), To: ledger.Stakes("a"), Amount: 10_00, Reason: ledger.Stake}}
	if e := rows.Entries[0]; e.Number != before+1 || e.By != p1 || !e.At.Equal(noon) || !slices.Equal(e.Transfers, stake) {
		t.Errorf("the entry is %+v", e)
	}
	if key := (store.ReceiptKey{Book: "a", Round: 1, Sender: "player:1", ID: "x"}); rows.Receipts[0].ReceiptKey != key {
		t.Errorf("the receipt is %+v", rows.Receipts[0])
	}
	if book := rows.Books[0]; book.Entries != before+1 || !book.Busy {
		t.Errorf("the book is %+v", book)
	}
	b.wantBalance(ledger.Player(1), 90_00)

	seat, tell := step.Seat{Book: b.own, Player: 1}, ready.Tell
	if !slices.Equal(tell.Seats, []step.Seat{seat}) || !slices.Equal(tell.Changes, []step.Change{{Book: b.own, After: before}}) {
		t.Errorf("the step would tell %+v", tell)
	}
	if tell.Urgent || ready.Answers[0].Seat != seat {
		t.Errorf("the update is urgent: %t, and the answer is %+v", tell.Urgent, ready.Answers[0])
	}
}

func TestEachActionSeesThoseBeforeItAndARefusalSpoilsNoOther(t *testing.T) {
	b := whileBetting(t, "")
	otherRound := b.bet(p2, "1", "player", "1.00")
	otherRound.Round.Number++
	ready := b.run(
		b.bet(p1, "1", "player", "60.00"), b.bet(p1, "2", "player", "60.00"), otherRound,
		step.Refused{Refusal: refusal.NotFound("unknown_round", "No.")}, b.bet(p1, "3", "player", "40.00"),
		b.command(gametest.Dealer, "close", "close", "{}"), b.bet(p2, "2", "player", "1.00"),
	)
	wantAnswers(t, ready, "ok insufficient_funds wrong_round unknown_round ok ok betting_closed")
	b.wantBalance(ledger.Stakes("a"), 100_00)
	if len(ready.Store.Entries) != 3 || len(ready.Store.Receipts) != 3 || len(ready.Tell.Seats) != 1 || !ready.Tell.Urgent {
		t.Errorf("the step would store %+v and tell %+v", ready.Store, ready.Tell)
	}
}

func TestACommandCountsOnceHoweverLateItIsSentAgain(t *testing.T) {
	b := whileBetting(t, "")
	first, changed := b.bet(p1, "x", "player", "10.00"), b.bet(p1, "x", "player", "11.00")
	wantAnswers(t, b.run(first, first, changed, b.bet(p2, "x", "player", "1.00")), "ok ok id_reused ok")
	b.wantBalance(ledger.Stakes("a"), 11_00)

	b.run(b.command(gametest.Supervisor, "void", "void", `{"reason": "test"}`))
	wantAnswers(t, b.run(b.command(gametest.Dealer, "next", "open", "{}")), "ok")
	late := b.run(first, changed)
	wantAnswers(t, late, "ok id_reused")
	wantNothingToDo(t, late)
}

func TestAStakeThatALimitRefusesLeavesNoTrace(t *testing.T) {
	b := whileBetting(t, `max_exposure = "50.00"`)
	blocked := b.loaded.Players[2]
	blocked.Guard.Blocked = true
	b.loaded.Players[2] = blocked
	before := gametest.JSON(t, b.own.State)

	ready := b.run(b.bet(p1, "1", "player", "51.00"), b.bet(p2, "1", "player", "1.00"))
	wantAnswers(t, ready, "exposure_limit blocked")
	wantNothingToDo(t, ready)
	b.wantBalance(ledger.Stakes("a"), 0)
	if after := gametest.JSON(t, b.own.State); after != before {
		t.Errorf("the state was\n%s\nand is\n%s", before, after)
	}
}

func TestAStakeThatLowersTheExposureIsTakenAboveTheLimit(t *testing.T) {
	b := whileBetting(t, "")
	b.run(b.bet(p1, "1", "player", "80.00"))
	b.loaded.Table.MaxExposure = 50_00
	wantAnswers(t, b.run(b.bet(p2, "1", "player", "1.00"), b.bet(p2, "2", "banker", "10.00")), "exposure_limit ok")
}

func TestOnlyTheStakeThatStartsASessionChangesAPlayersProtection(t *testing.T) {
	b := whileBetting(t, "")
	first, second := b.run(b.bet(p1, "1", "player", "1.00")), b.run(b.bet(p1, "2", "player", "1.00"))
	guarded := slices.Collect(maps.Keys(first.Store.Guarded))
	if !slices.Equal(guarded, []ledger.PlayerID{1}) || len(first.Tell.Protections) != 1 || first.Tell.Protections[0].Player != 1 {
		t.Errorf("the first stake stores the guards of %v, and tells %+v", guarded, first.Tell.Protections)
	}
	if len(second.Store.Guarded) > 0 || len(second.Tell.Protections) > 0 {
		t.Errorf("the second stake stores %+v, and tells %+v", second.Store.Guarded, second.Tell.Protections)
	}
}

func TestASettlementTellsEveryPlayerAndTheNextRoundTakesASnapshot(t *testing.T) {
	b := whileBetting(t, "")
	b.run(b.bet(p1, "1", "player", "10.00"), b.bet(p2, "1", "banker", "10.00"))
	actions := []step.Action{step.DueMove{Book: b.own, Move: b.own.State.Due().Move}}
	for card := range strings.FieldsSeq("9S 2H KD 5C") {
		actions = append(actions, b.command(gametest.Dealer, card, "card", `{"card": "`+card+`"}`))
	}
	paid := b.run(append(actions, b.command(gametest.Dealer, "confirm", "confirm", "{}"))...)
	wantAnswers(t, paid, "ok ok ok ok ok ok")
	b.wantBalance(ledger.Player(1), 110_00)
	if len(paid.Store.Rounds) != 1 || len(paid.Store.Rounds[0].Results) != 2 || len(paid.Tell.Seats) != 2 || len(paid.Store.Snapshots) != 0 {
		t.Errorf("the step would store %+v and tell %+v", paid.Store, paid.Tell)
	}

	rebet := b.command(p2, "rebet", "rebet", "{}")
	rebet.Round.Number++
	next := b.run(b.command(gametest.Dealer, "next", "open", "{}"), rebet)
	wantAnswers(t, next, "ok ok")
	b.wantBalance(ledger.Player(2), 80_00)
	if snapshots := next.Store.Snapshots; len(snapshots) != 1 || snapshots[0].Entry != b.own.Entries {
		t.Errorf("the book has %d entries, and the snapshots are %+v", b.own.Entries, snapshots)
	}
}

func TestADueMoveThatTheGameRefusesFailsTheBatch(t *testing.T) {
	b := whileBetting(t, "")
	closing := step.DueMove{Book: b.own, Move: b.own.State.Due().Move}
	b.loaded.Actions = []step.Action{closing, closing}
	if ready, err := step.Run(b.loaded, stoppedClock{}, gametest.Random(1)); err == nil || ready.ChangesBooks() {
		t.Errorf("closing twice gave %v and %+v", err, ready.Store)
	}
}

func TestATableThatIsSetAsideRefusesOnlyPlayersWhoCameAfterTheDueMove(t *testing.T) {
	b := whileBetting(t, "")
	b.loaded.Table.SetAside = true
	late, pause := b.bet(p2, "1", "player", "1.00"), b.command(gametest.Supervisor, "pause", "pause", `{"reason": "test"}`)
	late.Queued = b.own.State.Due().At()
	pause.Queued = late.Queued
	wantAnswers(t, b.run(b.bet(p1, "1", "player", "1.00"), late, pause), "ok table_set_aside ok")
}

func TestOpeningABookStoresOnlyWhatIsNew(t *testing.T) {
	b := whileBetting(t, "")
	visit := step.Visit{Seat: step.Seat{Book: b.own, Player: 1}}
	b.loaded.Opened = []*step.Book{b.own}
	wantNothingToDo(t, b.run(visit))

	b.own.Rebuilt = true
	b.loaded.Opened = []*step.Book{b.own}
	rebuilt := b.run(visit)
	if len(rebuilt.Store.Snapshots) != 1 || !rebuilt.ChangesBooks() || len(rebuilt.Store.Entries) > 0 || len(rebuilt.Tell.Changes) > 0 {
		t.Errorf("for a rebuilt book, the step would store %+v and tell %+v", rebuilt.Store, rebuilt.Tell)
	}
}

func TestOpeningABookAfterARestoreReturnsItsStakes(t *testing.T) {
	b := whileBetting(t, "")
	b.run(b.bet(p1, "1", "player", "10.00"))
	b.loaded.Table.Restores = 1
	b.loaded.Opened = []*step.Book{b.own}
	if ready := b.run(); len(ready.Store.Rounds) != 1 || !ready.Store.Rounds[0].Void {
		t.Errorf("the rounds are %+v", ready.Store.Rounds)
	}
	b.wantBalance(ledger.Player(1), 100_00)
	b.loaded.Opened = []*step.Book{b.own}
	wantNothingToDo(t, b.run())
}

func TestAPauseStopsTheSoloDealsBehindItInTheSameBatch(t *testing.T) {
	b := newBench(t, gametest.Table(t, "a", "solo-baccarat", ""))
	ready := b.run(b.soloDeal(p1), b.command(gametest.Supervisor, "pause", "pause", `{"reason": "test"}`), b.soloDeal(p2))
	wantAnswers(t, ready, "ok ok table_paused")
	var snapshots []string
	for _, snapshot := range ready.Store.Snapshots {
		snapshots = append(snapshots, snapshot.Book)
	}
	if !slices.Equal(snapshots, []string{"a.1", "a.2"}) {
		t.Errorf("%q get a snapshot, want each player's book and not the table's own", snapshots)
	}
	wantAnswers(t, b.run(b.soloDeal(game.PlayerSender(3))), "table_paused")
}

func TestTheSameInputAndRandomNumbersGiveTheSameRows(t *testing.T) {
	play := func(seed byte) store.Batch {
		b := newBench(t, gametest.Table(t, "a", "solo-baccarat", ""))
		b.loaded.Actions = []step.Action{b.soloDeal(p1), b.soloDeal(p2)}
		ready, err := step.Run(b.loaded, stoppedClock{}, gametest.Random(seed))
		gametest.Must(t, err)
		wantAnswers(t, ready, "ok ok")
		return ready.Store
	}
	if first, again, other := play(1), play(1), play(2); !reflect.DeepEqual(first, again) || reflect.DeepEqual(first, other) {
		t.Errorf("one seed gave\n%+v\nand\n%+v\nand another\n%+v", first, again, other)
	}
}
