package live

import (
	"cmp"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/betting"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

// Rules is what the limits panel and the help page are made from.
type Rules struct {
	Terms             Terms                  `json:"terms"`
	Returns           map[common.Bet]float64 `json:"returns" doc:"Each bet's return from a full shoe, as a share of the stake."`
	Decks             int                    `json:"decks"`
	Burn              bool                   `json:"burn"`
	CutCard           int                    `json:"cut_card" doc:"Cards behind the cut card."`
	BettingSeconds    float64                `json:"betting_seconds"`
	Procedure         procedure              `json:"procedure" enum:"standard,squeeze,six-scanner"`
	Scanner           bool                   `json:"scanner" doc:"Whether cards that lie face down are entered before they are shown."`
	HasReader         bool                   `json:"reader,omitempty" doc:"Whether a card-reading shoe enters the cards."`
	SqueezeSeconds    float64                `json:"squeeze_seconds" doc:"How long a screen takes to bend a card open."`
	DoubleReadSeconds float64                `json:"double_read_seconds" doc:"The console counts one code once within this time."`
}

// View is what everyone at the table sees.
type View struct {
	Shoe              ShoeView                     `json:"shoe"`
	RoundInShoe       int                          `json:"round_in_shoe" doc:"0 before a shoe's first round."`
	SideBetsOpen      bool                         `json:"side_bets_open" doc:"Whether this round takes side bets."`
	ClosedBets        []common.Bet                 `json:"closed_bets" doc:"Side bets that are closed even so, for the rest of the shoe."`
	Crowd             map[common.Bet]betting.Crowd `json:"crowd" doc:"All players' stakes, by bet."`
	Player            common.Hand                  `json:"player"`
	Banker            common.Hand                  `json:"banker"`
	NextCard          string                       `json:"next_card" enum:",player,banker" doc:"The hand that is waiting for a card."`
	Next              Step                         `json:"next"`
	FaceDown          []int                        `json:"face_down" doc:"The places of the cards that the hands do not show yet."`
	Squeezed          []int                        `json:"squeezed" doc:"The places whose cards were squeezed."`
	TakenBack         []TakenBack                  `json:"taken_back" doc:"Cards that the dealer has taken back in this round."`
	CanTakeBack       bool                         `json:"can_take_back"`
	SideBetsSuspended bool                         `json:"side_bets_suspended" doc:"By a supervisor, from the next round on."`
	Discards          []DrawnCard                  `json:"discards" doc:"Cards that left the shoe by mistake since the last round."`
	Reader            ReaderView                   `json:"reader"`
	Result            Result                       `json:"result"`
	Roads             []common.Mark                `json:"roads" doc:"This shoe's results, oldest first."`
	PastShoes         []PastShoe                   `json:"past_shoes" doc:"The last two shoes, newest first."`
}

// ShoeView is what may be known of the shoe in use.
type ShoeView struct {
	Number         int       `json:"number" doc:"0 before the table's first shoe."`
	BurnCard       card.Card `json:"burn_card,omitempty"`
	Burnt          int       `json:"burnt" doc:"The number of cards burnt face down."`
	Carried        int       `json:"carried" doc:"At 6 Scanner, the number of cards that the last round left for this deal."`
	CutCardOut     bool      `json:"cut_card_out"`
	Finished       bool      `json:"finished" doc:"The next round needs a new shoe."`
	Commitment     string    `json:"commitment,omitempty"`
	NextCommitment string    `json:"next_commitment,omitempty"`
}

// PastShoe is a shoe that is over.
type PastShoe struct {
	Number     int           `json:"number"`
	Roads      []common.Mark `json:"roads"`
	Commitment string        `json:"commitment,omitempty"`
	Disclosure string        `json:"disclosure,omitempty" doc:"The text whose SHA-256 is the commitment. It ends with the seed."`
}

// Result is how the round ended. It is empty until then.
type Result struct {
	Winner      string        `json:"winner,omitempty" enum:"player,banker,tie"`
	Natural     bool          `json:"natural,omitempty"`
	WinningBets []common.Bet  `json:"winning_bets,omitempty"`
	Winners     betting.Crowd `json:"winners,omitzero"`
	VoidReason  string        `json:"void_reason,omitempty"`
}

// PlayerView is a player's own part in the round.
type PlayerView struct {
	Bets    common.Stakes     `json:"bets"`
	CanUndo bool              `json:"can_undo"`
	LeftOut []common.Bet      `json:"left_out,omitempty" doc:"Closed side bets that the rebet just made did not repeat."`
	Settled []game.SettledBet `json:"settled,omitempty" doc:"What each bet brought back, once the round has ended."`
}

// LobbySummary is what the lobby shows.
type LobbySummary struct {
	BankerPays baccarat.BankerPays `json:"banker_pays" enum:"commission,half-on-six,push-on-three-card-7"`
	Procedure  procedure           `json:"procedure" enum:"standard,squeeze,six-scanner"`
	Roads      []common.Mark       `json:"roads"`

	BettingSeconds float64 `json:"betting_seconds"`
	HasNewSideBets bool    `json:"has_new_side_bets,omitempty" doc:"Whether it offers any bet besides the first twenty."`
}

// Convert implements [game.Converter].
func (r *Rules) Convert(viewer game.Viewpoint) { r.Terms.Convert(viewer) }

// Convert implements [game.Converter].
func (v *View) Convert(viewer game.Viewpoint) {
	betting.ConvertCrowds(v.Crowd, viewer)
	v.Result.Winners.Mixed = v.Result.Winners.In(viewer.Denomination)
}

func (s *state) roads() []common.Mark {
	if s.Shoe == nil {
		return []common.Mark{}
	}
	return s.Shoe.Roads.marks()
}

func (s *state) Rules() any {
	c := s.config()
	terms := c.Terms
	terms.Offer = terms.WithAllLines()
	return Rules{
		Terms: terms, Returns: c.RTPs, Decks: c.Plan.Decks, Burn: c.Plan.Burn, CutCard: c.CutCard,
		Procedure: c.Plan.Procedure, Scanner: c.Plan.Scanner, HasReader: c.HasReader,
		BettingSeconds: c.Pace.Betting.Seconds(), SqueezeSeconds: c.Pace.Squeeze.Seconds(), DoubleReadSeconds: c.DoubleReadSeconds,
	}
}

func (s *state) LobbySummary() any {
	c := s.config()
	return LobbySummary{
		BankerPays: c.Terms.BankerPays, Procedure: c.Plan.Procedure, Roads: s.roads(),
		BettingSeconds: c.Pace.Betting.Seconds(), HasNewSideBets: c.Terms.HasNewSideBets(),
	}
}

func (s *state) View() any {
	coup := s.Round.coup()
	view := View{
		Shoe:         s.shoeView(),
		RoundInShoe:  s.Round.InShoe,
		SideBetsOpen: s.Round.takesSideBets(),
		ClosedBets:   game.List(s.Round.ClosedBets),
		Crowd:        s.ShownCrowds(),
		Player:       common.HandOf(coup.Player),
		Banker:       common.HandOf(coup.Banker),
		Discards:     game.List(s.Discards),
		Reader:       s.readerView(),
		Result:       s.result(coup),
		Roads:        s.roads(),
		PastShoes:    []PastShoe{},

		Next: s.nextStep(), FaceDown: []int{}, Squeezed: []int{},
		TakenBack: game.List(s.Round.TakenBack), CanTakeBack: s.canTakeBack(), SideBetsSuspended: s.SideBetsSuspended,
	}
	if view.Next.Command == "card" {
		view.NextCard = sideOf(view.Next.Place).String()
	}
	if s.Shoe != nil {
		view.FaceDown = s.faceDownPlaces()
	}
	for _, c := range s.Round.Laid.shown() {
		if c.Squeezed {
			view.Squeezed = append(view.Squeezed, c.Place)
		}
	}
	for _, past := range s.PastShoes {
		view.PastShoes = append(view.PastShoes, PastShoe{past.Number, past.Roads.marks(), past.Sealed.commitment(), past.Sealed.disclosure()})
	}
	return view
}

func (s *state) shoeView() ShoeView {
	inUse := cmp.Or(s.Shoe, &shoe{})
	view := ShoeView{
		Number: inUse.Number, Burnt: inUse.Burnt, Carried: len(inUse.Carried), CutCardOut: inUse.CutCardOut,
		Finished: !s.inPlay() && s.needsShoe(), Commitment: inUse.Sealed.commitment(), NextCommitment: s.NextShoe.commitment(),
	}
	if inUse.Burnt > 0 {
		view.BurnCard = inUse.Shown[0]
	}
	return view
}

func (s *state) result(coup baccarat.Coup) Result {
	if s.Phase != paid {
		return Result{VoidReason: s.Round.VoidReason}
	}
	result := Result{Winner: coup.Winner().String(), Natural: coup.Natural(), Winners: s.Round.Winners}
	for _, bet := range s.Round.Config.Terms.Winning(coup) {
		if s.Round.takes(bet) == nil {
			result.WinningBets = append(result.WinningBets, bet)
		}
	}
	return result
}

func (s *state) PlayerView(player ledger.PlayerID) any {
	slip := s.SlipOf(player)
	view := PlayerView{Bets: slip.Held.Clone(), CanUndo: slip.CanUndo(), LeftOut: slip.LeftOut}
	switch s.Phase {
	case paid:
		view.Settled = s.Round.settlement().In(slip.Denomination).All(slip.Held)
	case void:
		view.Settled = common.StakeBack.All(slip.Held)
	}
	return view
}
