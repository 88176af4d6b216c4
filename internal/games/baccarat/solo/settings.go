package solo

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/odds"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/internal/games/jackpot"
)

// defaultOffer is what a table offers unless its settings say otherwise.
var defaultOffer = []common.Bet{common.Player, common.Banker, common.Tie, "player-pair", "banker-pair"}

// settings is a solo table in the settings file. docs/reference/settings.md describes each field.
type settings struct {
	common.Settings

	CutCard *int `toml:"cut_card" doc:"Cards behind the cut card. By default, a quarter of the shoe."`

	jackpot jackpot.Terms
}

func defaultSettings() *settings {
	s := &settings{Settings: common.Defaults()}
	s.OppositeBets = true
	return s
}

func (s *settings) Feed(terms jackpot.Terms) { s.jackpot = terms }

func (s *settings) plan() common.Plan {
	// By default a quarter of the shoe is never dealt, because a player alone with a computer can count a deep one.
	plan := common.Plan{Decks: s.Decks, Cut: s.Decks * card.PerDeck / 4}
	if s.CutCard != nil {
		plan.Cut = *s.CutCard
	}
	return plan
}

func (s *settings) offer() (common.Offer, error) {
	for _, name := range slices.Sorted(maps.Keys(s.Bets)) {
		if s.Bets[name].UntilRound != 0 {
			return common.Offer{}, game.BadSetting("bets."+name+".until_round", "is for live tables: at a solo table, raise cut_card")
		}
	}
	return s.Offer(defaultOffer)
}

func (s *settings) Setup() (game.Setup, error) {
	offer, offerErr := s.offer()
	if err := cmp.Or(s.plan().Check(), offerErr); err != nil {
		return game.Setup{}, err
	}
	shown, exact, err := s.RTPs(offer)
	if err != nil {
		return game.Setup{}, err
	}
	// Each bet must keep a house edge with the jackpot too. That is checked at its minimum stake, where the jackpot adds most.
	for i, bet := range offer.Offered() {
		exact = append(exact, game.RTP{
			Bet:   bet.String() + " with the jackpot",
			Share: new(big.Rat).Add(exact[i].Share, s.jackpot.Return(offer.Bets[bet].Min)), Setting: "jackpot",
			Complaint: fmt.Sprintf("lifts the return of %s at table %q", bet, s.ID) +
				" to %s, and it must stay below 100%%: lower contribution or starts, or raise stake_per_bonus",
		})
	}
	checked := config{
		Terms: Terms{Offer: offer, RulesVersion: rulesVersion, Jackpot: s.jackpot}, Decks: s.Decks, CutCard: s.plan().Cut,
		Returns: shown, JackpotReturn: odds.Float(s.jackpot.Return(s.MinBet.Amount)),
	}
	return game.Setup{
		Config: checked, MinBet: s.MinBet.Amount, MaxBet: s.MaxBet.Amount, Jackpot: !s.jackpot.IsOff, RTPs: exact, Warnings: s.Warnings(offer),
	}, nil
}
