package live

import (
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/games/punto"
)

// The moves. moveTypes says what each does.
type (
	betMove struct {
		Bets punto.Stakes `json:"bets" doc:"Amounts by bet, added to what is there."`
	}
	undoMove   struct{}
	clearMove  struct{}
	doubleMove struct{}
	rebetMove  struct{}

	newShoeMove struct{}
	cutCardMove struct{}
	openMove    struct{}
	closeMove   struct{}
	cardMove    struct {
		Card card.Card `json:"card" doc:"Rank and suit, such as 7H."`
	}
	discardMove struct {
		Card card.Card `json:"card" doc:"Rank and suit, such as 7H."`
	}
	confirmMove  struct{}
	handOverMove struct{}

	suspendSideBetsMove struct{}
	resumeSideBetsMove  struct{}
	voidMove            struct {
		Reason string `json:"reason" doc:"Up to 200 characters. Players see it."`
	}
)

var moveTypes = []game.MoveType{
	{Name: "bet", Role: game.RolePlayer, Zero: betMove{}, Doc: "Places stakes, all of them or none."},
	{Name: "undo", Role: game.RolePlayer, Zero: undoMove{}, Doc: "Takes back the last bet, double or rebet."},
	{Name: "clear", Role: game.RolePlayer, Zero: clearMove{}, Doc: "Takes back every stake."},
	{Name: "double", Role: game.RolePlayer, Zero: doubleMove{}, Doc: "Doubles every stake."},
	{Name: "rebet", Role: game.RolePlayer, Zero: rebetMove{}, Doc: "Adds the bets of the last round played here."},
	{Name: "new-shoe", Role: game.RoleDealer, Zero: newShoeMove{}, Doc: "Starts a shoe, between rounds."},
	{Name: "cut-card", Role: game.RoleDealer, Zero: cutCardMove{}, Doc: "Makes the round in play, or the next, the shoe's last."},
	{Name: "open", Role: game.RoleDealer, Zero: openMove{}, Doc: "Starts a round and its countdown."},
	{Name: "close", Role: game.RoleDealer, Zero: closeMove{}, Doc: "Ends betting before its time."},
	{Name: "card", Role: game.RoleDealer, Zero: cardMove{}, Doc: "Enters the burn card or the coup's next card."},
	{Name: "discard", Role: game.RoleDealer, Zero: discardMove{}, Doc: "Enters a card that left the shoe by mistake."},
	{Name: "confirm", Role: game.RoleDealer, Zero: confirmMove{}, Doc: "Pays the finished coup."},
	{Name: "hand-over", Role: game.RoleDealer, Zero: handOverMove{}, Doc: "Frees the table for another dealer, between rounds."},
	{Name: "suspend-side-bets", Role: game.RoleSupervisor, Zero: suspendSideBetsMove{}, Doc: "Closes side bets from the next round on."},
	{Name: "resume-side-bets", Role: game.RoleSupervisor, Zero: resumeSideBetsMove{}, Doc: "Ends that, from the next round on."},
	{Name: "void", Role: game.RoleSupervisor, Zero: voidMove{}, Doc: "Ends the round in play and returns every stake."},
}
