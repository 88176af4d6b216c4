package live

import (
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/game"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

// The moves. moveTypes says what each does.
type (
	betMove struct {
		Bets common.Stakes `json:"bets" doc:"Amounts by bet, added to what is there."`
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
		NamedCard

		Place *int `json:"place,omitempty" nullable:"false" doc:"At 6 Scanner, 1 to 6. Without it, the first that is empty."`
	}
	revealMove   struct{}
	takeBackMove struct{ game.Why }
	discardMove  struct {
		NamedCard
		game.Why
	}
	discardCarriedMove struct{ game.Why }
	confirmMove        struct{}

	suspendSideBetsMove struct{ game.Why }
	resumeSideBetsMove  struct{ game.Why }
	voidMove            struct {
		Reason string `json:"reason" doc:"Up to 200 characters. Players see it."`
		Of     string `json:"of,omitempty" doc:"The id of a round that is already paid. Without it, the round in play."`
	}
	correctMove struct {
		Of     string      `json:"of" doc:"The id of a round that a person dealt and that is paid."`
		Player []card.Card `json:"player" doc:"The hand as it really was, such as 9S KD."`
		Banker []card.Card `json:"banker" doc:"The hand as it really was, such as 2H 5C 3D."`
		Reason string      `json:"reason" doc:"Up to 200 characters. Players see it."`
	}
)

// NamedCard is one of two ways to name a card.
type NamedCard struct {
	Card card.Card `json:"card,omitempty" doc:"Rank and suit, such as 7H."`
	Code string    `json:"code,omitempty" doc:"Its barcode, in place of the card."`
}

var moveTypes = append([]game.MoveType{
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
	{Name: "reveal", Role: game.RoleDealer, Zero: revealMove{}, Doc: "Shows the next card that lies face down."},
	{Name: "take-back", Role: game.RoleDealer, Zero: takeBackMove{}, Doc: "Takes back the card entered or shown last."},
	{Name: "discard", Role: game.RoleDealer, Zero: discardMove{}, Doc: "Enters a card that left the shoe by mistake."},
	{Name: "discard-carried", Role: game.RoleDealer, Zero: discardCarriedMove{}, Doc: "Discards 6 Scanner's carried cards face down."},
	{Name: "confirm", Role: game.RoleDealer, Zero: confirmMove{}, Doc: "Pays the finished coup."},
	{Name: "suspend-side-bets", Role: game.RoleSupervisor, Zero: suspendSideBetsMove{}, Doc: "Closes side bets from the next round on."},
	{Name: "resume-side-bets", Role: game.RoleSupervisor, Zero: resumeSideBetsMove{}, Doc: "Ends that, from the next round on."},
	{Name: "void", Role: game.RoleSupervisor, Zero: voidMove{}, First: true, Doc: "Returns a round's stakes, and takes back any wins."},
	{Name: "correct", Role: game.RoleSupervisor, Zero: correctMove{}, First: true, Doc: "Gives a paid round other cards, and pays anew."},
}, game.FloorMoves...)
