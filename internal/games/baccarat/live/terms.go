package live

import (
	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/game"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

// rulesVersion goes up when the same cards and stakes would be paid differently.
const rulesVersion = 1

// config is a table's settings with nothing left to a default, as the journal keeps them.
type config struct {
	Rules Rules `json:"rules,omitzero"`
	Plan  plan  `json:"plan"`
	Pace  pace  `json:"pace"`
	// Barcodes has the cards by their normal codes. It stays on the server, so that no console can read a hidden card.
	Barcodes map[string]card.Card `json:"barcodes,omitempty"`
}

type pace struct {
	Betting game.Duration `json:"betting"`
	Card    game.Duration `json:"card"`
	Result  game.Duration `json:"result"`
	Shuffle game.Duration `json:"shuffle"`
	Squeeze game.Duration `json:"squeeze"`
	Away    game.Duration `json:"away"`
}

// Terms is what a round is played and paid under.
type Terms struct {
	common.Offer

	RulesVersion       int  `json:"rules_version"`
	SideBetsUntilRound int  `json:"side_bets_until_round" doc:"0 for the whole shoe."`
	CloseFavourable    bool `json:"close_favourable_side_bets" doc:"A side bet closes for the shoe once it favours the player."`
}

// Rules is what the limits panel and the help page are made from.
type Rules struct {
	Terms             Terms                    `json:"terms"`
	Returns           map[baccarat.Bet]float64 `json:"returns" doc:"Each bet's return from a full shoe, as a share of the stake."`
	Decks             int                      `json:"decks"`
	Burn              bool                     `json:"burn"`
	CutCard           int                      `json:"cut_card" doc:"Cards behind the cut card."`
	BettingSeconds    float64                  `json:"betting_seconds"`
	Procedure         procedure                `json:"procedure" enum:"standard,squeeze,six-scanner"`
	Scanner           bool                     `json:"scanner" doc:"Whether cards that lie face down are entered before they are shown."`
	SqueezeSeconds    float64                  `json:"squeeze_seconds" doc:"How long a screen takes to bend a card open."`
	DoubleReadSeconds float64                  `json:"double_read_seconds" doc:"The console counts one code once within this time."`
}
