package api_test

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/records/audit"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func TestACorrectionIsPaidLoggedAndShownInHistoryAndADebtIsReported(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "[guests]\nbalance = \"100.00\"")
		dealer, supervisor, winner, loser := c.openRound(), c.staff("Sam", game.RoleSupervisor), c.Guest(), c.Guest()
		winner.Do(studio, "bet", "bets", fields{"player": "100.00"})
		loser.Do(studio, "bet", "bets", fields{"banker": "20.00"})
		finishRound(dealer, playerWins)
		shown := apitest.Into[wire.RoundPlayers](dealer.Get("/rounds/studio.1/players"))
		if shown.Count != 1 || shown.Players[0].Returned != 200_00 {
			t.Errorf("the dealer's winners are %+v", shown)
		}
		winner.Post("/me/transactions", fields{"id": "a", "type": "withdrawal", "amount": "170.00"})
		told := winner.Stream("annex")
		told.Next("balance")

		correct := func(of string) apitest.Fields {
			return supervisor.Command(studio, "correct", "of", of,
				"player", []string{"6S", "KD"}, "banker", []string{"2H", "5C"}, "reason", "misread")
		}
		supervisor.Post("/tables/annex/commands", correct("studio.1")).Refused(404, "unknown_round")
		supervisor.Post(commands, correct("studio.2")).Refused(404, "unknown_round")
		// The command is sent under two ids at the same time, and then repeated under one of them. It must still pay only once.
		var all sync.WaitGroup
		for _, command := range append(slices.Repeat([]apitest.Fields{correct("studio.1")}, 2), correct("studio.1")) {
			all.Go(func() { supervisor.Post(commands, command) })
		}
		all.Wait()
		wantBalance(loser, "119.00")
		shown = apitest.Into[wire.RoundPlayers](dealer.Get("/rounds/studio.1/players"))
		if shown.Count != 1 || shown.Players[0].Returned != 39_00 {
			t.Errorf("after the correction, the winners are %+v", shown)
		}
		if balance := told.Next("balance").Balance.Amount; balance != 0 || apitest.Into[wire.Me](winner.Get("/me")).Debt != 170_00 {
			t.Errorf("the winner is left with %s", balance)
		}

		lines := apitest.Into[wire.History](winner.Get("/me/history")).Rounds
		if len(lines) != 2 || lines[0].Staked != 30_00 || lines[0].Correction.Change.OnDebt != -170_00 || !lines[1].Corrected ||
			!strings.Contains(string(lines[0].Record), `"winner":"banker"`) || !strings.Contains(string(lines[1].Record), `"winner":"player"`) {
			t.Errorf("the history is %s", winner.Get("/me/history").Body)
		}
		round := apitest.Into[wire.PlayedRound](loser.Get("/rounds/studio.1"))
		if len(round.Corrections) != 1 || round.Corrections[0].By != "Sam" || round.Corrections[0].Change.Difference != 39_00 {
			t.Errorf("the round has %+v", round.Corrections)
		}
		wantLogAndDebt(t, supervisor)

		dealer.Do(studio, "open")
		loser.Do(studio, "rebet")
		wantBalance(loser, "99.00")
		if report, err := audit.Run(t.Context(), c.db, games.All); err != nil || len(report.Findings) > 0 || report.Corrections != 1 {
			t.Errorf("the audit found %+v, %v", report, err)
		}
	})
}

func wantLogAndDebt(t *testing.T, supervisor apitest.Client) {
	logged := apitest.Into[wire.Incidents](supervisor.Get("/tables/studio/log")).Incidents
	want := (game.Sums{Paid: 39_00, Taken: 30_00, Debts: 170_00})
	if len(logged) != 1 || logged[0].Sums != want || logged[0].Reason != "misread" {
		t.Errorf("the log has %+v", logged)
	}
	if debts := apitest.Into[wire.Debts](supervisor.Get("/debts")).Debts; len(debts) != 1 || debts[0].Amount != 170_00 {
		t.Errorf("the debts are %+v", debts)
	}
}

func TestAnAdjustmentIsItsPlayersBusinessAlone(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "[[table]]\nid = \"dice\"\ngame = \"dice52\"\ndealer = \"human\"\n")
		supervisor, player, other := c.staff("Sam", game.RoleSupervisor), c.Guest(), c.Guest()
		supervisor.Do("dice", "open")
		player.Do("dice", "sit", "seat", 1)
		player.Do("dice", "bet", "bets", fields{"base": "5.00", "odds-4": "5.00"})
		supervisor.Do("dice", "close")
		supervisor.Do("dice", "roll", "dice", []int{2, 3})
		supervisor.Do("dice", "confirm")
		adjust := func(who int) apitest.Response {
			return supervisor.Post("/tables/dice/commands",
				supervisor.Command("dice", "adjust", "of", "dice.1", "player", who, "amount", "7.50", "reason", "why"))
		}
		adjust(3).Refused(404, "unknown_player")
		// A repeat with the same id in a later round pays nothing more.
		command := supervisor.Command("dice", "adjust", "of", "dice.1", "player", 1, "amount", "7.50", "reason", "why")
		apitest.Into[wire.Standing](supervisor.Post("/tables/dice/commands", command))
		paidOnce := player.Balance()
		command["round"] = supervisor.Do("dice", "open").Round
		apitest.Into[wire.Standing](supervisor.Post("/tables/dice/commands", command))
		wantBalance(player, paidOnce)
		line := apitest.Into[wire.History](player.Get("/me/history")).Rounds[0]
		seen := other.Get("/rounds/dice.1").Body
		if line.Returned != 7_50 || line.Correction.Reason != "why" || bytes.Contains(seen, []byte("why")) {
			t.Errorf("the player has %+v, and another sees %s", line, seen)
		}
	})
}
