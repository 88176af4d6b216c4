package solo

import (
	"cmp"
	"maps"
	"math/big"
	"slices"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/game"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/internal/games/jackpot"
)

// rulesVersion goes up when the same cards and stakes would be paid differently.
const rulesVersion = 1

var bets = []baccarat.Bet{baccarat.BetPlayer, baccarat.BetBanker, baccarat.BetTie, baccarat.BetPlayerPair, baccarat.BetBankerPair}

// Terms is what a round is played and paid under.
type Terms struct {
	common.Offer

	RulesVersion int           `json:"rules_version"`
	Jackpot      jackpot.Terms `json:"jackpot"`
}

// Rules is a table's settings with nothing left to a default. The limits panel and the help page are made from it.
type Rules struct {
	Terms         Terms                    `json:"terms"`
	Returns       map[baccarat.Bet]float64 `json:"returns" doc:"Each bet's return from a full shoe, without the jackpot."`
	JackpotReturn float64                  `json:"jackpot_return" doc:"What the jackpot adds to each, at the table's minimum."`
	Decks         int                      `json:"decks"`
	CutCard       int                      `json:"cut_card" doc:"Cards behind the cut card."`
}

func (r Rules) plan() common.Plan { return common.Plan{Decks: r.Decks, Cut: r.CutCard} }

// settings is a solo table in the settings file. docs/reference/settings.md describes each field.
type settings struct {
	common.Settings

	CutCard *int `toml:"cut_card"`

	jackpot jackpot.Terms
}

func defaultSettings() *settings {
	s := &settings{Settings: common.Defaults()}
	s.OppositeBets = true
	return s
}

func (s *settings) Feed(terms jackpot.Terms) { s.jackpot = terms }

func (s *settings) shoeRules() Rules {
	// A quarter of the shoe is never dealt, because a player alone with a computer can count a deep one.
	rules := Rules{Decks: s.Decks, CutCard: s.Decks * card.PerDeck / 4}
	if s.CutCard != nil {
		rules.CutCard = *s.CutCard
	}
	return rules
}

func (s *settings) Setup() (game.Setup, error) {
	rules := s.shoeRules()
	offer, offerErr := s.Offer(bets)
	if err := cmp.Or(rules.plan().Check(), offerErr); err != nil {
		return game.Setup{}, err
	}
	returns, err := offer.Returns(s.Decks)
	if err != nil {
		return game.Setup{}, err
	}
	rules.Terms, rules.Returns = Terms{Offer: offer, RulesVersion: rulesVersion, Jackpot: s.jackpot}, common.Shares(returns)
	rules.JackpotReturn, _ = s.jackpot.Return(s.MinBet.Amount).Float64()
	setup := game.Setup{Config: rules, MinBet: s.MinBet.Amount, MaxBet: s.MaxBet.Amount, Jackpot: true}
	return setup, s.checkEdge(offer, returns)
}

// checkEdge judges each bet by its smallest stake, to which the jackpot adds most.
func (s *settings) checkEdge(offer common.Offer, returns map[baccarat.Bet]*big.Rat) error {
	for _, bet := range slices.Sorted(maps.Keys(returns)) {
		if whole := new(big.Rat).Add(returns[bet], s.jackpot.Return(offer.Bets[bet].Min)); whole.Cmp(big.NewRat(1, 1)) >= 0 {
			share, _ := whole.Float64()
			return game.BadSetting("jackpot", "lifts the return of %s at table %q to %.2f%%, and it must stay below 100%%: "+
				"lower contribution or starts, or raise stake_per_bonus", bet, s.ID, 100*share)
		}
	}
	return nil
}
