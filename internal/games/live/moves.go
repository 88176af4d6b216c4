package live

import (
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/game"
)

// The moves. moveTypes says what each does.
type (
	Bet struct {
		Bets Stakes `json:"bets" doc:"Amounts by bet, added to what is there."`
	}
	Undo   struct{}
	Clear  struct{}
	Double struct{}
	Rebet  struct{}

	NewShoe struct{}
	CutCard struct{}
	Open    struct{}
	Close   struct{}
	Card    struct {
		Card card.Card `json:"card" doc:"Rank and suit, such as 7H."`
	}
	Discard struct {
		Card card.Card `json:"card" doc:"Rank and suit, such as 7H."`
	}
	Confirm  struct{}
	HandOver struct{}

	Void struct {
		Reason string `json:"reason" doc:"Up to 200 characters. Players see it."`
	}
)

var moveTypes = []game.MoveType{
	{Name: "bet", Role: game.RolePlayer, Zero: Bet{}, Doc: "Places stakes, all of them or none."},
	{Name: "undo", Role: game.RolePlayer, Zero: Undo{}, Doc: "Takes back the last bet, double or rebet."},
	{Name: "clear", Role: game.RolePlayer, Zero: Clear{}, Doc: "Takes back every stake."},
	{Name: "double", Role: game.RolePlayer, Zero: Double{}, Doc: "Doubles every stake."},
	{Name: "rebet", Role: game.RolePlayer, Zero: Rebet{}, Doc: "Adds the bets of the last round played here."},
	{Name: "new-shoe", Role: game.RoleDealer, Zero: NewShoe{}, Doc: "Starts a shoe, between rounds."},
	{Name: "cut-card", Role: game.RoleDealer, Zero: CutCard{}, Doc: "Makes the round in play, or the next, the shoe's last."},
	{Name: "open", Role: game.RoleDealer, Zero: Open{}, Doc: "Starts a round and its countdown."},
	{Name: "close", Role: game.RoleDealer, Zero: Close{}, Doc: "Ends betting before its time."},
	{Name: "card", Role: game.RoleDealer, Zero: Card{}, Doc: "Enters the burn card or the coup's next card."},
	{Name: "discard", Role: game.RoleDealer, Zero: Discard{}, Doc: "Enters a card that left the shoe by mistake."},
	{Name: "confirm", Role: game.RoleDealer, Zero: Confirm{}, Doc: "Pays the finished coup."},
	{Name: "hand-over", Role: game.RoleDealer, Zero: HandOver{}, Doc: "Frees the table for another dealer, between rounds."},
	{Name: "void", Role: game.RoleSupervisor, Zero: Void{}, Doc: "Ends the round in play and returns every stake."},
}
