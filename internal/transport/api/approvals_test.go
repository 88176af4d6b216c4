package api_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/staff"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

const secondPerson = "[staff]\nsecond_person_above = \"50.00\"\n"

// requestApproval sends a command that must be refused for want of a second person, and returns what it would move.
func requestApproval(by apitest.Client, table, kind string, fields ...any) string {
	by.T.Helper()
	return by.Post("/tables/"+table+"/commands", by.Command(table, kind, fields...)).Refused(409, "needs_approval").Amount.String()
}

func approve(by apitest.Client, id int, amount string) apitest.Response {
	return by.Post(fmt.Sprintf("/approvals/%d/approve", id), fields{"amount": amount})
}

func wantStates(by apitest.Client, want string) {
	by.T.Helper()
	var states []string
	for _, request := range apitest.Into[wire.Approvals](by.Get("/approvals")).Approvals {
		states = append(states, request.State)
	}
	if got := fmt.Sprint(states); got != want {
		by.T.Errorf("the requests are %s, want %s", got, want)
	}
}

func TestALargeCorrectionWaitsForSomeoneElseAndIsMadeOnce(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, secondPerson)
		sam, ada := c.staff("Sam", game.RoleSupervisor), c.staff("Ada", game.RoleAdmin)
		_, pia, ben := c.playFirstCoup()
		correction := []any{"of", "studio.1", "player", []string{"KS", "QD"}, "banker", []string{"4H", "4C"}, "reason", "misread"}
		for range 2 {
			if amount := requestApproval(sam, studio, "correct", correction...); amount != "278.00" {
				t.Errorf("taking 200.00 and paying 78.00 counts as %s", amount)
			}
		}
		wantStates(sam, "[pending]")
		wantPage(t, ada.Page("/office/approvals"), 200, "The round will read: Player [KS QD] = 0", "loses 200.00", "gains 78.00")
		approve(sam, 1, "278.00").Refused(403, "own_request")
		approve(ada, 1, "27.80").Refused(409, "amount_changed")
		approve(ada, 2, "278.00").Refused(404, "unknown_request")
		sam.Post(commands, sam.Command(studio, "correct", append(correction, "approved", "278.00")...)).Refused(422, "malformed")
		wantBalance(pia, "10100.00")

		for range 2 {
			apitest.Into[wire.Approval](approve(ada, 1, "278.00"))
		}
		wantBalance(pia, "9900.00")
		wantBalance(ben, "10038.00")
		wantStates(sam, "[done]")
		wantPage(t, ada.Page("/office/log"), 200, "Sam request-approval", "Ada request-approved round studio.1 request 1 by Sam", "Sam correct")
		c.wantAudit()
	})
}

func TestEveryWayToMoveALargeSumNeedsASecondPerson(t *testing.T) {
	c := start(t, secondPerson+"[[table]]\nid = \"dice\"\ngame = \"dice52\"\ndealer = \"human\"\n")
	ada := c.staff("Ada", game.RoleAdmin)
	dealer, pia, _ := c.playFirstCoup()
	c.playFirstThrow(ada)
	dealer.Do(studio, "open")
	pia.Do(studio, "bet", "bets", fields{"tie": "50.01"})
	requestApproval(ada, studio, "void", "reason", "in play")
	requestApproval(ada, studio, "void", "of", "studio.1", "reason", "after payment")
	requestApproval(ada, "dice", "adjust", "of", "dice.1", "player", 1, "amount", "-50.01", "reason", "misread")
	requestApproval(ada, "dice", "goodwill", "of", "dice.1", "player", 1, "amount", "50.01", "reason", "sorry")
	wantBalance(pia, "10049.99")
	ada.Do("dice", "goodwill", "of", "dice.1", "player", 1, "amount", "50.00", "reason", "sorry")
	wantBalance(pia, "10099.99")
}

func TestAnApprovalHoldsOnlyForTheSumTheRoundAndTheSupervisorThatItWasFor(t *testing.T) {
	c := start(t, secondPerson)
	sam, ada := c.staff("Sam", game.RoleSupervisor), c.staff("Ada", game.RoleAdmin)
	dealer, player := c.openRound(), c.Guest()
	player.Do(studio, "bet", "bets", fields{"player": "60.00"})
	requestApproval(sam, studio, "void", "reason", "a card fell")
	player.Do(studio, "bet", "bets", fields{"player": "40.00"})
	approve(ada, 1, "60.00").Refused(409, "amount_changed")
	wantStates(ada, "[pending]")
	finishRound(dealer, playerWins)
	dealer.Do(studio, "open")
	approve(ada, 1, "100.00").Refused(409, "wrong_round")

	wantPage(t, ada.Page("/office/log"), 200, "Ada request-changed round studio.1")
	requestApproval(sam, studio, "void", "of", "studio.1", "reason", "a card fell")
	gametest.Must(t, staff.Revoke(t.Context(), c.db, "Ada", "Sam"))
	approve(ada, 2, "100.00").Refused(409, "requester_revoked")
	apitest.Into[wire.Approval](ada.Post("/approvals/2/reject", fields{"reason": "Sam has left"}))
	approve(ada, 2, "100.00").Refused(409, "request_decided")
	wantStates(ada, "[rejected failed]")
	wantBalance(player, "10100.00")
}

func TestAnAdminCannotApproveWithATokenThatTheyHaveMade(t *testing.T) {
	c := start(t, secondPerson)
	ada, sam := c.staff("Ada", game.RoleAdmin), c.staff("Sam", game.RoleSupervisor)
	c.staff("Bob", game.RoleSupervisor)
	c.playFirstCoup()
	requestApproval(ada, studio, "goodwill", "of", "studio.1", "player", 1, "amount", "900.00", "reason", "a friend")
	asBob := c.As(secretOn(t, confirmed(ada, "/office/staff", "do", "new-token", "name", "Bob")))
	approve(asBob, 1, "900.00").Refused(403, "own_request")
	apitest.Into[wire.Approval](approve(sam, 1, "900.00"))
}

func TestTheOfficeShowsWhatElseWasAskedForOrPaidOnTheSameRound(t *testing.T) {
	c := start(t, secondPerson)
	ada, sam := c.staff("Ada", game.RoleAdmin), c.staff("Sam", game.RoleSupervisor)
	c.playFirstCoup()
	requestApproval(sam, studio, "goodwill", "of", "studio.1", "player", 1, "amount", "60.00", "reason", "sorry")
	const waiting = "Request 1 by Sam waits for a second person: goodwill, which moves 60.00"
	wantPage(t, ada.Page("/office/rounds/studio.1"), 200, waiting)
	wantPage(t, ada.Page("/office/rounds/studio.1?do=goodwill&player=1&amount=60&reason=again"), 200, waiting)
	requestApproval(sam, studio, "goodwill", "of", "studio.1", "player", 1, "amount", "60.00", "reason", "so sorry")
	apitest.Into[wire.Approval](approve(ada, 1, "60.00"))
	wantPage(t, ada.Page("/office/approvals"), 200, "Request 2", "player Pia (1)", "Goodwill paid by Sam")
	if list := textOf(ada.Page("/office/rounds")) + textOf(ada.Page("/office/tables/studio")); strings.Contains(list, "amended") ||
		strings.Contains(list, "adjusted") {
		t.Errorf("a round that stands is marked: %s", list)
	}
}

func TestARejectedRequestIsNotFiledAgainByAReload(t *testing.T) {
	c := start(t, secondPerson)
	ada, sam := c.staff("Ada", game.RoleAdmin), c.staff("Sam", game.RoleSupervisor)
	c.playFirstCoup()
	form := ticked(sam.Form("/office/rounds/studio.1", "do", "goodwill", "player", "1", "amount", "70", "reason", "sorry"))
	wantPage(t, sam.Form("/office/rounds/studio.1", form...), 200, "Request 1: goodwill")
	ada.Form("/office/approvals/1", "do", "reject", "reason", "too much")
	wantPage(t, sam.Form("/office/rounds/studio.1", form...), 409, "it is rejected")
	wantStates(ada, "[rejected]")
	wantPage(t, ada.Page("/office/log?q=player+1"), 200, "Ada request-rejected")
}
