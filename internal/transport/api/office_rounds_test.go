package api_test

import (
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

// wantInOrder checks that a page's text has the parts one after another.
func wantInOrder(t *testing.T, page apitest.Response, parts ...string) {
	t.Helper()
	rest := textOf(page)
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing or out of order: %s", part, textOf(page))
		}
	}
}

func TestListsMarkARoundThatWasAmendedAfterPayment(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, diceTable)
		dealer, pia, _ := c.playFirstCoup()
		sam := c.staff("Sam", game.RoleSupervisor)
		for range 2 {
			dealer.Do(studio, "open")
			finishRound(dealer, playerWins)
		}
		sam.Do(studio, "correct", "of", "studio.1", "player", []string{"KS", "QD"}, "banker", []string{"4H", "4C"}, "reason", "misread")
		wantInOrder(t, sam.Page("/office/tables/studio"), "studio.2", "studio.1", "corrected")
		wantInOrder(t, sam.Page("/office/players/1"), "studio.1", "correction", "studio.1", "corrected later")

		sam.Do(studio, "void", "of", "studio.1", "reason", "in doubt")
		list := sam.Page("/office/tables/studio")
		wantInOrder(t, list, "studio.3", "studio.2", "studio.1", "voided after payment")
		if marks := strings.Count(textOf(list), "voided"); marks != 1 {
			t.Errorf("%d rounds are marked: %s", marks, textOf(list))
		}
		wantPage(t, sam.Page("/office/players/1"), 200, "100.00 200.00 10,100.00 voided later")
		lines := apitest.Into[wire.History](pia.Get("/me/history")).Rounds
		if len(lines) != 3 || lines[0].VoidedLater || lines[1].VoidedLater || !lines[2].VoidedLater {
			t.Errorf("only the round's own line of %+v should be marked", lines)
		}
		if !apitest.Into[wire.PlayedRound](pia.Get("/rounds/studio.1")).VoidedLater {
			t.Error("the round is not marked")
		}

		c.playFirstThrow(sam)
		sam.Do("dice", "adjust", "of", "dice.1", "player", 1, "amount", "1.00", "reason", "a five")
		wantInOrder(t, sam.Page("/office/tables/dice"), "dice.1", "adjusted")
	})
}

func TestARoundsPageNamesEveryDealerTheCallsAndWhoVoidedIt(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, diceTable)
		ana, bo := c.staff("Ana", game.RoleDealer), c.staff("Bo", game.RoleDealer)
		sam, sue := c.staff("Sam", game.RoleSupervisor), c.staff("Sue", game.RoleSupervisor)
		ana.Do(studio, "new-shoe")
		ana.Do(studio, "open")
		ana.Do(studio, "close")
		ana.Deal(studio, "9S")
		ana.Do(studio, "call-supervisor", "reason", "I feel ill")
		sam.Do(studio, "hand-over", "reason", "Ana has left")
		sam.Do(studio, "release")
		bo.Deal(studio, "2H")
		sue.Do(studio, "void", "reason", "a card fell")
		page := sam.Page(firstCoup)
		wantPage(t, page, 200, "Dealt by Ana , Bo Voided by Sue", "Bo deals from here on", "Sam lets the dealer go on")
		wantInOrder(t, page, "Ana deals", "Ana calls a supervisor: I feel ill", "Sam frees the table: Ana has left",
			"Sue voids the round: a card fell")

		// Ana held the table until the end of this throw, and a supervisor finished it.
		ana.Do("dice", "open")
		player := c.Guest()
		player.Do("dice", "sit", "seat", 1)
		player.Do("dice", "bet", "bets", fields{"base": "5.00", "odds-4": "5.00"})
		ana.Do("dice", "call-supervisor", "reason", "a cracked die")
		finishThrow(sam, 2, 4)
		sue.Do("dice", "void", "reason", "no spare dice")
		wantPage(t, sam.Page(firstThrow), 200, "Dealt by Ana , Sam What happened", "Ana calls a supervisor: a cracked die")
		wantPage(t, sam.Page("/office/rounds/dice.2"), 200, "Voided by Sue", "Series 1 is void", "no spare dice")
	})
}

func TestTheOfficeTellsPlayersWithOneNicknameApart(t *testing.T) {
	t.Parallel()
	c := start(t, "")
	ada := c.staff("Ada", game.RoleAdmin)
	for range 2 {
		c.guestNamed("Pia").Post("/tables/studio/chat", fields{"text": "hello"})
	}
	wantPage(t, ada.Page("/office/chat"), 200, "Pia #GHHFT hello", "Pia #QGQW2 hello")
	wantPage(t, ada.Page("/office/players"), 200, "Pia (1) #GHHFT", "Pia (2) #QGQW2")
	wantPage(t, ada.Page("/office/players/2"), 200, "Pia #QGQW2")
	wantPage(t, ada.Page("/office/players.csv"), 200, "state,tag", ",QGQW2")
}
