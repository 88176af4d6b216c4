package main

import (
	"crypto/rand"
	"encoding/json"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
	"github.com/sabot-games/sabot/money"
)

// With the settings everyoneWinsClubs, every round starts a bonus, and all but one in ten million win the clubs jackpot.
const everyoneWinsClubs = `min_bet = "1500"
max_bet = "1600"
[jackpot]
stake_per_bonus = "1500"
weights = { clubs = 1000000000 }
`

// soloist is a player who plays a given number of rounds and bonuses. It remembers the command that a kill left unanswered.
type soloist struct {
	token    string
	standing wire.Standing
	rounds   int
	picks    int
	doubtful apitest.Fields
}

// play returns when the player has finished or the server is gone. It calls answered after each answer.
func (s *soloist) play(server apitest.Client, rounds int, answered func()) {
	for s.rounds < rounds || s.standing.Phase == "bonus" {
		if s.doubtful == nil {
			s.doubtful = apitest.Fields{"id": rand.Text(), "round": s.standing.Round, "type": "deal", "bets": apitest.Fields{"banker": "1500.37"}}
			if s.standing.Phase == "bonus" {
				s.doubtful = apitest.Fields{"id": rand.Text(), "round": s.standing.Round, "type": "pick", "position": s.picks}
			}
		}
		response, err := server.As(s.token).Try(http.MethodPost, commands, s.doubtful)
		if err != nil {
			return
		}
		if response.Status != http.StatusOK || json.Unmarshal(response.Body, &s.standing) != nil {
			server.T.Errorf("%v: %s", s.doubtful, response.Body)
			return
		}
		if s.picks++; s.doubtful["type"] == "deal" {
			s.rounds, s.picks = s.rounds+1, 0
		}
		s.doubtful = nil
		answered()
	}
}

func TestManyWinOneLevelAtOnceThroughKillsAndThePoolsAddUp(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		const rounds = 3
		e := newEvening(t, "solo-baccarat", everyoneWinsClubs)
		var soloists []*soloist
		for _, token := range e.players {
			soloists = append(soloists, &soloist{token: token, standing: wire.Standing{Round: e.server.As(token).Look(table).Round}})
		}
		for _, killAfter := range []int32{60, 70, 80, 90, 0} {
			var answers atomic.Int32
			var all sync.WaitGroup
			for _, s := range soloists {
				all.Go(func() {
					s.play(e.server.Client, rounds, func() {
						if answers.Add(1) == killAfter {
							_ = e.server.cmd.Process.Kill()
						}
					})
				})
			}
			all.Wait()
			if inBonus := slices.ContainsFunc(soloists, func(s *soloist) bool { return s.standing.Phase == "bonus" }); inBonus != (killAfter > 0) {
				t.Fatalf("with a kill after %d answers, someone is in mid-bonus: %t", killAfter, inBonus)
			}
			e.restart()
		}

		var paid, left money.Amount
		for _, token := range e.players {
			paid += prizesOf(e.server.As(token), rounds)
		}
		for _, pool := range apitest.Into[wire.Lobby](e.server.Get("/tables")).Jackpot.Pools {
			left += pool
		}
		bonuses := money.Amount(rounds * len(e.players))
		if wentIn := 260_00 + bonuses*5_00 + 4*(bonuses*1500_37/1000); paid+left != wentIn {
			t.Errorf("%s went into the pools, %s was paid and %s is left", wentIn, paid, left)
		}
	})
}

// prizesOf checks that a player's history accounts for their balance, with one bonus for each round.
func prizesOf(player apitest.Client, rounds int) (prizes money.Amount) {
	history, balance := apitest.Into[wire.History](player.Get("/me/history")).Rounds, money.Amount(10_000_00)
	for _, round := range history {
		if balance += round.Returned - round.Staked; round.Bets[0].Bet == "jackpot" {
			prizes += round.Returned
		}
	}
	if len(history) != 2*rounds || balance.String() != player.Balance() {
		player.T.Errorf("%d entries in the history lead to %s, and the balance is %s", len(history), balance, player.Balance())
	}
	return prizes
}
