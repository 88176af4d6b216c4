package wallettest_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/wallettest"
)

const handDealt = `
[[table]]
id = "cards"
game = "baccarat"
dealer = "human"
burn = false
betting_time = "1h"
[[table]]
id = "dice"
game = "dice52"
dealer = "human"
betting_time = "1h"
between_throws = "1h"
[[table]]
id = "solo"
game = "solo-baccarat"
`

var dealer, supervisor = gametest.Dealer, gametest.Supervisor

// atTables runs a test with betting open at both shared tables, for a player with €100 and one with ¥10,000 in a sloppy wallet.
func atTables(t *testing.T, test func(s *studio, euro, yen player)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		s := openStudio(t, handDealt)
		s.do("cards", dealer, "new-shoe", nil)
		s.do("cards", dealer, "open", nil)
		s.do("dice", dealer, "open", nil)
		test(s, s.addPlayer("careful", "eva", 100), s.addPlayer("sloppy", "yuki", 100))
		s.audit()
	})
}

// failing makes a wallet's next calls of a kind fail in these ways, one after another. It returns all attempts of any kind.
func failing(p player, kind string, faults ...wallettest.Fault) *[]wallettest.Request {
	var attempts []wallettest.Request
	p.wallet.SetFaults(func(r wallettest.Request) (fault wallettest.Fault) {
		if r.Kind != "balance" {
			attempts = append(attempts, r)
		}
		if r.Kind == kind && len(faults) > 0 {
			fault, faults = faults[0], faults[1:]
		}
		return fault
	})
	return &attempts
}

func describe(calls []wallettest.Request) string {
	var words []string
	for _, call := range calls {
		words = append(words, strings.TrimSuffix(fmt.Sprint(call.Kind, " ", float64(call.Amount)/100_000), "back 0"))
	}
	return strings.Join(words, ", ")
}

// wantDone gives the outbox a few seconds, and compares the calls that a wallet has carried out.
func (s *studio) wantDone(p player, want string) {
	s.t.Helper()
	time.Sleep(3 * time.Second)
	if calls, _ := p.wallet.Done(); describe(calls) != want {
		s.t.Errorf("the wallet has done %q, want %q", describe(calls), want)
	}
}

func (s *studio) wantRefusal(code, table string, sender game.Sender, kind string, more fields) {
	s.t.Helper()
	if _, err := s.node.try(table, sender, kind, more); refusal.CodeOf(err) != code {
		s.t.Errorf("%s gets %v, want %s", kind, err, code)
	}
}

func (s *studio) wantVerdict(table string, p player, want string) {
	s.t.Helper()
	if seen, err := s.node.look(table, p.sender()); err != nil || seen.Debit != want {
		s.t.Errorf("%s's debit is %q, %v, want %s", p.user, seen.Debit, err, want)
	}
}

func (s *studio) playerWins() {
	for card := range strings.FieldsSeq("9S 2H KD 5C") {
		s.do("cards", dealer, "card", fields{"card": card})
	}
	s.do("cards", dealer, "confirm", nil)
}

func (s *studio) throw(dice ...int) {
	s.do("dice", dealer, "close", nil)
	s.do("dice", dealer, "roll", fields{"dice": dice})
	s.do("dice", dealer, "confirm", nil)
	s.do("dice", dealer, "open", nil)
	time.Sleep(time.Second)
}

// awaitPhase returns the number of the table's latest entry, as soon as it is in a phase.
func (s *studio) awaitPhase(table, phase string) int64 {
	for range 10_000 {
		if seen, _ := s.node.look(table, dealer); seen.Phase == phase {
			return seen.Seq
		}
		time.Sleep(10 * time.Millisecond)
	}
	s.t.Fatalf("%s has not reached the phase %s", table, phase)
	return 0
}
