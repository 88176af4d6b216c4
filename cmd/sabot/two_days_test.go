package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/records/reports"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/tabletest"
)

// twoDaysOfFormat1 is the database that [playTwoDays] leaves when it runs on the first release, commit 4950201.
const twoDaysOfFormat1 = "testdata/two-days.db.gz"

// twoDaysReport has, for [playTwoDays]: day, table, bet, bets, stakes, payouts, both per decision, and the voided stakes.
var twoDaysReport = []string{
	// Round 1 counts as its second correction settled it, and round 2 not at all. The correction line has what was paid in
	// error and left standing overnight: 200.00 less 195.00 for round 1, and the 800.00 that round 2 won.
	"2000-01-01 cards banker 1 100.00 195.00 100.00 195.00 0.00",
	"2000-01-01 cards correction 0 0.00 805.00 0.00 0.00 0.00",
	"2000-01-01 cards player 1 100.00 0.00 100.00 0.00 800.00",
	// The standing stake has won twice, and has not left the table yet.
	"2000-01-01 dice white-6 0 0.00 200.00 200.00 400.00 0.00",
	"2000-01-01 solo tie 0 0.00 0.00 0.00 0.00 10.00",
	"2000-01-02 cards correction 0 0.00 -805.00 0.00 0.00 0.00",
	"2000-01-02 cards debt 0 0.00 700.00 0.00 0.00 0.00",
	"2000-01-02 cards player 1 1700.00 0.00 1700.00 0.00 0.00",
	"2000-01-02 dice base 2 10.00 6685.00 10.00 6685.00 0.00",
	"2000-01-02 dice bonus 0 0.00 1.60 0.00 0.00 0.00",
	"2000-01-02 dice correction 0 0.00 50.00 0.00 0.00 0.00",
	"2000-01-02 dice debt 0 0.00 -50.00 0.00 0.00 0.00",
	"2000-01-02 dice odds-9 2 10.00 25.00 10.00 25.00 0.00",
	"2000-01-02 dice white-6 1 100.00 100.00 200.00 200.00 0.00",
	// This stake won once and was then taken down.
	"2000-01-02 dice white-8 0 0.00 20.00 20.00 40.00 0.00",
}

func TestEachDayIsReportedWithTheMoneyThatMovedOnIt(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		room := playTwoDays(t, t.TempDir())
		wantTwoDaysReport(t, room.DB)
		room.Audit()
	})
}

func wantTwoDaysReport(t *testing.T, db *store.Store) {
	t.Helper()
	daily, err := store.Get(t.Context(), db, reports.Turnover)
	gametest.Must(t, err)
	var lines []string
	for key, sums := range daily {
		lines = append(lines, fmt.Sprintf("%s %s %s %d %s %s %s %s %s",
			key.Day, key.Table, key.Bet, sums.Bets, sums.Stakes, sums.Payouts, sums.DecidedStakes, sums.DecidedPayouts, sums.Voided))
	}
	slices.Sort(lines)
	if !slices.Equal(lines, twoDaysReport) {
		t.Errorf("the report has\n%s\nwant\n%s", strings.Join(lines, "\n"), strings.Join(twoDaysReport, "\n"))
	}
}

// scriptedTable sends commands to one table of a room.
type scriptedTable struct {
	room  *tabletest.Room
	index int
}

func (s scriptedTable) do(sender game.Sender, kind string, given fields) {
	s.room.Do(s.index, gametest.Order{Sender: sender, Type: kind, Fields: given})
}

func (s scriptedTable) staff(kind string, given fields) { s.do(gametest.Supervisor, kind, given) }

func (s scriptedTable) deal(cards string) {
	s.staff("close", nil)
	for card := range strings.FieldsSeq(cards) {
		s.staff("card", fields{"card": card})
	}
	s.staff("confirm", nil)
	s.staff("open", nil)
}

func (s scriptedTable) throw(dice ...int) {
	s.staff("close", nil)
	s.staff("roll", fields{"dice": dice})
	s.staff("confirm", nil)
	s.staff("open", nil)
}

// playTwoDays plays all that format 1 reported wrongly, on both sides of a midnight. It needs the clock of a synctest bubble,
// which starts at midnight on 1 January 2000.
func playTwoDays(t *testing.T, folder string) *tabletest.Room {
	time.Sleep(24*time.Hour - time.Millisecond)
	room := tabletest.Open(t, folder, 1000_00,
		gametest.Table(t, "cards", "baccarat", "dealer = \"human\"\nburn = false\nmax_bet = \"5000\""),
		gametest.Table(t, "dice", "dice52", `dealer = "human"`),
		gametest.Table(t, "solo", "solo-baccarat", "[jackpot]\nstake_per_bonus = \"999999999999\""))
	cards, dice, solo := scriptedTable{room, 0}, scriptedTable{room, 1}, scriptedTable{room, 2}
	first, second, third := game.PlayerSender(1), game.PlayerSender(2), game.PlayerSender(3)
	const playerWins, bankerWins = "9S 2H KD 5C", "KS 4H QD 4C"

	cards.staff("new-shoe", nil)
	cards.staff("open", nil)
	cards.do(first, "bet", fields{"bets": fields{"player": "100.00"}})
	cards.do(second, "bet", fields{"bets": fields{"banker": "100.00"}})
	cards.deal(playerWins)
	cards.do(third, "bet", fields{"bets": fields{"player": "800.00"}})
	cards.deal(playerWins)
	cards.staff("correct", fields{"of": "cards.1", "player": []string{"7S", "KD"}, "banker": []string{"2H", "5C"}, "reason": "a tie"})
	solo.do(second, "deal", fields{"bets": fields{"tie": "10.00"}})
	solo.staff("void", fields{"of": "solo.2.1", "reason": "a fault"})
	dice.staff("open", nil)
	dice.do(first, "sit", fields{"seat": 1})
	dice.do(first, "bet", fields{"bets": fields{"base": "5.00", "odds-9": "5.00", "white-6": "100.00"}})
	dice.throw(2, 4)
	dice.throw(2, 4)

	time.Sleep(time.Millisecond)
	dice.throw(2, 4)
	dice.throw(3, 4)
	dice.do(first, "bet", fields{"bets": fields{"base": "5.00", "odds-9": "5.00", "white-8": "20.00"}})
	dice.throw(3, 5)
	dice.do(first, "take-down", fields{"bets": fields{"white-8": "20.00"}})
	for range 51 {
		dice.throw(1, 2)
	}
	cards.staff("correct", fields{"of": "cards.1", "player": []string{"6S", "KD"}, "banker": []string{"2H", "5C"}, "reason": "Banker won"})
	cards.do(third, "bet", fields{"bets": fields{"player": "1700.00"}})
	cards.deal(bankerWins)
	cards.staff("void", fields{"of": "cards.2", "reason": "the win has been played away"})
	dice.staff("adjust", fields{"of": "dice.1", "player": 3, "amount": "50.00", "reason": "pays some of the debt off"})
	return room
}
