package solo

import (
	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

// Rules is what the limits panel and the help page are made from.
type Rules struct {
	Terms         Terms                  `json:"terms"`
	Returns       map[common.Bet]float64 `json:"returns" doc:"Each bet's return from a full shoe, without the jackpot."`
	JackpotReturn float64                `json:"jackpot_return" doc:"What the jackpot adds to each, at the table's minimum."`
	Decks         int                    `json:"decks"`
	CutCard       int                    `json:"cut_card" doc:"Cards behind the cut card."`
}

// View is what a player sees of their game. Anyone else sees one that has no shoe.
type View struct {
	Shoe   ShoeView      `json:"shoe"`
	Roads  []common.Mark `json:"roads" doc:"This shoe's results, oldest first."`
	Latest PlayerView    `json:"latest"`
}

// ShoeView is what may be known of the shoe in use and of the next.
type ShoeView struct {
	Number         int    `json:"number"`
	Commitment     string `json:"commitment,omitempty"`
	PlayerSeed     string `json:"player_seed"`
	NextCommitment string `json:"next_commitment,omitempty"`
	NextPlayerSeed string `json:"next_player_seed"`
}

// PlayerView is the latest round and its bonus. The View has it too. It is repeated here so that the answer to a command shows
// the result.
type PlayerView struct {
	Round *Round `json:"round,omitempty" doc:"Missing before the first deal."`
	Bonus *Bonus `json:"bonus,omitempty" doc:"Missing unless that round started one."`
}

// Round is a round that has been dealt and paid.
type Round struct {
	Number      int64             `json:"number"`
	Shoe        int               `json:"shoe"`
	InShoe      int               `json:"in_shoe"`
	EndedShoe   bool              `json:"ended_shoe" doc:"The cut card came out, and the next shoe is in."`
	Player      common.Hand       `json:"player"`
	Banker      common.Hand       `json:"banker"`
	Winner      string            `json:"winner" enum:"player,banker,tie"`
	Mark        common.Mark       `json:"mark"`
	WinningBets []common.Bet      `json:"winning_bets"`
	Bets        []game.SettledBet `json:"bets"`
	VoidReason  string            `json:"void_reason,omitempty" doc:"Set if the round was voided. Each bet then shows its stake returned."`
}

// LobbySummary is what the lobby shows besides the jackpot.
type LobbySummary struct {
	BankerPays baccarat.BankerPays `json:"banker_pays" enum:"commission,half-on-six,push-on-three-card-7"`
}

// Convert implements [game.Converter]. The view needs no such method, because all of its amounts are its player's own.
func (r *Rules) Convert(viewer game.Viewpoint) {
	r.Terms.Convert(viewer)
	r.Terms.Jackpot.Convert(viewer)
}

func (s *state) Rules() any {
	rules := Rules(s.Config)
	rules.Terms.Offer = rules.Terms.WithAllLines()
	return rules
}

func (s *state) LobbySummary() any { return LobbySummary{BankerPays: s.Config.Terms.BankerPays} }

func (s *state) View() any {
	shoe := ShoeView{
		Number: s.Shoe.Number, Commitment: s.Shoe.commitment(), PlayerSeed: s.Shoe.PlayerSeed,
		NextCommitment: s.NextShoe.commitment(), NextPlayerSeed: s.NextShoe.PlayerSeed,
	}
	return View{Shoe: shoe, Roads: game.List(s.Shoe.Roads), Latest: s.latest()}
}

func (s *state) PlayerView(player ledger.PlayerID) any {
	if player != s.Place.Player {
		return PlayerView{}
	}
	return s.latest()
}

func (s *state) latest() PlayerView {
	if s.Latest.Number == 0 {
		return PlayerView{}
	}
	return PlayerView{Round: new(s.Latest), Bonus: s.Bonus.shown()}
}
