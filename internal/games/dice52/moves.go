package dice52

import (
	"maps"
	"slices"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// The moves. moveTypes says what each does.
type (
	sitMove struct {
		Seat int `json:"seat" doc:"1 to 6."`
	}
	leaveMove struct{}
	betMove   struct {
		Bets Stakes `json:"bets" doc:"Amounts by bet, added to what is there."`
	}
	takeDownMove struct {
		Bets Stakes `json:"bets" doc:"Amounts by white field, taken off what is there."`
	}
	undoMove    struct{}
	clearMove   struct{}
	doubleMove  struct{}
	rebetMove   struct{}
	rideMove    struct{}
	collectMove struct{}
	throwMove   struct{}

	openMove  struct{}
	closeMove struct{}
	rollMove  struct {
		Dice []int `json:"dice" doc:"Two numbers from 1 to 6."`
	}
	noRollMove   struct{ game.Why }
	takeBackMove struct{ game.Why }
	confirmMove  struct{}
	adjustMove   struct {
		Of     string          `json:"of" doc:"The id of a croupier's throw that is paid."`
		Player ledger.PlayerID `json:"player" doc:"The player's number."`
		Amount money.Amount    `json:"amount" doc:"What the player gets, or gives back if it is negative."`
		Reason string          `json:"reason" doc:"Up to 200 characters. The player sees it."`
	}
	voidMove struct {
		Reason string `json:"reason" doc:"Up to 200 characters. Players see it."`
	}
)

var moveTypes = append([]game.MoveType{
	{Name: "sit", Role: game.RolePlayer, Zero: sitMove{}, Doc: "Takes a free seat, or moves to it."},
	{Name: "leave", Role: game.RolePlayer, Zero: leaveMove{}, Doc: "Gives the seat up. Stakes in a series that is under way play on."},
	{Name: "bet", Role: game.RolePlayer, Zero: betMove{}, Doc: "Places stakes, all of them or none."},
	{Name: "take-down", Role: game.RolePlayer, Zero: takeDownMove{}, Doc: "Lowers or removes white stakes."},
	{Name: "undo", Role: game.RolePlayer, Zero: undoMove{}, Doc: "Takes back this window's last bet, double or rebet."},
	{Name: "clear", Role: game.RolePlayer, Zero: clearMove{}, Doc: "Takes back all that was placed in this window."},
	{Name: "double", Role: game.RolePlayer, Zero: doubleMove{}, Doc: "Doubles every stake that can be changed now, but never the base."},
	{Name: "rebet", Role: game.RolePlayer, Zero: rebetMove{}, Doc: "Repeats the last black stakes and, before a series, the main game's."},
	{Name: "ride", Role: game.RolePlayer, Zero: rideMove{}, Doc: "Lets a won seven ride on another."},
	{Name: "collect", Role: game.RolePlayer, Zero: collectMove{}, Doc: "Has a won seven paid at the close."},
	{Name: "throw", Role: game.RolePlayer, Zero: throwMove{}, Doc: "The shooter's throw, at an automatic table."},
	{Name: "open", Role: game.RoleDealer, Zero: openMove{}, Doc: "Opens betting before a throw."},
	{Name: "close", Role: game.RoleDealer, Zero: closeMove{}, Doc: "Ends betting before its time."},
	{Name: "roll", Role: game.RoleDealer, Zero: rollMove{}, Doc: "Enters the dice."},
	{Name: "no-roll", Role: game.RoleDealer, Zero: noRollMove{}, Doc: "Calls the throw void, entered or not. It is thrown again."},
	{Name: "confirm", Role: game.RoleDealer, Zero: confirmMove{}, Doc: "Pays the throw."},
	{Name: "take-back", Role: game.RoleDealer, Zero: takeBackMove{}, Doc: "Takes back dice that were entered wrongly, until confirmed."},
	{Name: "adjust", Role: game.RoleSupervisor, Zero: adjustMove{}, First: true, Doc: "Pays or charges a player for a wrong throw."},
	{Name: "void", Role: game.RoleSupervisor, Zero: voidMove{}, Doc: "Ends the series and returns the stakes on the table."},
}, game.FloorMoves...)

var (
	base  = dice52.Bet{Kind: dice52.Base}
	seven = dice52.Bet{Kind: dice52.Seven}
)

// Stakes is an amount for each of some bets.
type Stakes map[dice52.Bet]money.Amount

// UnmarshalJSON gives an unknown bet a refusal of its own.
func (s *Stakes) UnmarshalJSON(data []byte) (err error) {
	*s, err = game.DecodeStakes(data, dice52.ParseBet)
	return err
}

// bets returns the bets in the order of the board, so that nothing depends on the order of a map.
func (s Stakes) bets() []dice52.Bet { return slices.SortedFunc(maps.Keys(s), dice52.Bet.Compare) }

func (s Stakes) only(wanted func(dice52.Bet) bool) Stakes {
	kept := Stakes{}
	for bet, amount := range s {
		if wanted(bet) {
			kept[bet] = amount
		}
	}
	return kept
}
