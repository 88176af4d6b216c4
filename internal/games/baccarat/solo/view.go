package solo

import (
	"slices"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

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

// PlayerView is the latest round and its bonus. It is in the view too, and here so that an answer shows what it did.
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
	WinningBets []baccarat.Bet    `json:"winning_bets"`
	Bets        []game.SettledBet `json:"bets"`
}

// LobbySummary is what the lobby shows besides the jackpot.
type LobbySummary struct {
	BankerPays baccarat.BankerPays `json:"banker_pays" enum:"commission,half-on-six"`
}

// roundOf returns the round that a deal makes from this state.
func (s *state) roundOf(event dealt) Round {
	coup := event.Coup
	return Round{
		Number: s.nextRound(), Shoe: s.Shoe.Number, InShoe: len(s.Shoe.Roads) + 1, EndedShoe: event.NextSeed != nil,
		Player: common.HandOf(coup.Player), Banker: common.HandOf(coup.Banker), Winner: coup.Winner().String(), Mark: common.MarkOf(coup),
		WinningBets: slices.DeleteFunc(slices.Clone(bets), func(bet baccarat.Bet) bool { return !bet.Wins(coup) }),
		Bets:        s.Config.Terms.Settlement(coup).All(event.Bets),
	}
}

func (s *state) Rules() any { return s.Config }

func (s *state) LobbySummary() any { return LobbySummary{BankerPays: s.Config.Terms.BankerPays} }

func (s *state) View() any {
	shoe := ShoeView{
		Number: s.Shoe.Number, Commitment: s.Shoe.commitment(), PlayerSeed: s.Shoe.PlayerSeed,
		NextCommitment: s.NextShoe.commitment(), NextPlayerSeed: s.NextShoe.PlayerSeed,
	}
	return View{Shoe: shoe, Roads: game.List(s.Shoe.Roads), Latest: s.latest()}
}

func (s *state) PlayerView(player ledger.PlayerID) any {
	if player != s.place.Player {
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
