package api_test

import (
	"log/slog"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/staff"
	"github.com/sabot-games/sabot/internal/records/audit"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

// signedInDealer adds a dealer, and returns a client with the token of a sign-in.
func (c casino) signedInDealer(name string) apitest.Client {
	c.T.Helper()
	c.staff(name, game.RoleDealer)
	invitation, err := staff.Invite(c.T.Context(), c.db, staff.CommandLine, name)
	if err != nil {
		c.T.Fatal(err)
	}
	gate := staff.NewGate(c.db, false, slog.New(slog.DiscardHandler))
	session, err := gate.Accept(c.T.Context(), "127.0.0.1", staff.Acceptance{Invitation: invitation, Password: "a long password"})
	if err != nil {
		c.T.Fatal(err)
	}
	return c.As(session.Token)
}

func TestSigningOutFreesOnlyTheDealersOwnTablesThatAreBetweenRounds(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "[[table]]\nid = \"dice\"\ngame = \"dice52\"\ndealer = \"human\"\n")
		ana, bo := c.signedInDealer("Ana"), c.staff("Bo", game.RoleDealer)
		ana.Do("dice", "take-over")
		ana.Do(studio, "new-shoe")
		ana.Do(studio, "open")
		bo.Do("annex", "take-over")

		apitest.Into[wire.Done](ana.Post("/staff/sign-out", nil))
		for table, want := range map[string]string{"dice": "", studio: "Ana", "annex": "Bo"} {
			if got := c.Look(table).Dealer; got != want {
				t.Errorf("the table %s is held by %q, want %q", table, got, want)
			}
		}
		bo.Do("dice", "take-over")
	})
}

func TestARevokedDealerLosesTheTableAndAnotherFinishesTheRound(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		c.openRound()
		bo, player := c.staff("Bo", game.RoleDealer), c.Guest()
		bo.Do("annex", "take-over")
		player.Do(studio, "bet", "bets", fields{"player": "10.00"})
		if err := staff.Revoke(t.Context(), c.db, staff.CommandLine, "Dealer"); err != nil {
			t.Fatal(err)
		}

		servers.Until(t, "the table is free", func() bool { return c.Look(studio).Dealer == "" })
		finishRound(bo, playerWins)
		wantBalance(player, "10010.00")
		if got := c.Look("annex").Dealer; got != "Bo" {
			t.Errorf("the other table is held by %q", got)
		}
		logged := apitest.Into[wire.Incidents](c.staff("Sam", game.RoleSupervisor).Get("/tables/studio/log")).Incidents
		if len(logged) != 1 || logged[0].Kind != "hand-over" || logged[0].Reason != "The access of Dealer was revoked" {
			t.Errorf("the log has %+v", logged)
		}
		if report, err := audit.Run(t.Context(), c.db, games.All); err != nil || len(report.Findings) > 0 {
			t.Errorf("the audit found %+v, %v", report, err)
		}
	})
}
