package dice52

import (
	"time"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/core/betting"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// View is what everyone at the table sees.
type View struct {
	Series   SeriesView   `json:"series"`
	Seats    []SeatView   `json:"seats" doc:"The seats that are taken."`
	Shooter  int          `json:"shooter" doc:"The seat that has the dice, or would get them if betting closed now. 0 for none."`
	LoneSeat int          `json:"lone_seat" doc:"The seat of a player who is alone here, and can end betting with ready. 0 for none."`
	Throw    ThrowView    `json:"throw"`
	Latest   [][]int      `json:"latest" doc:"The last 16 throws, newest first."`
	Pool     money.Amount `json:"pool" doc:"The shooter's bonus pool."`

	Crowd map[dice52.Bet]betting.Crowd `json:"crowd" doc:"All players' stakes, by bet."`
}

// SeriesView is the series that is being bet on or thrown, or that has just ended.
type SeriesView struct {
	Number         int    `json:"number"`
	Started        bool   `json:"started" doc:"The main game takes no more stakes."`
	Over           bool   `json:"over"`
	Field          int    `json:"field" doc:"Where the stakes stand, from 0 to 52."`
	Commitment     string `json:"commitment,omitempty"`
	NextCommitment string `json:"next_commitment,omitempty"`
	LastDisclosure string `json:"last_disclosure,omitempty" doc:"The text, with the seed, of the last series that is over."`
}

// SeatView is a seat that is taken.
type SeatView struct {
	Seat     int    `json:"seat"`
	Nickname string `json:"nickname"`
	Tag      string `json:"tag" doc:"Tells players with the same nickname apart."`
	Playing  bool   `json:"playing" doc:"In the main game of this series."`
	Leaving  bool   `json:"leaving"`
	Bets     Stakes `json:"bets" doc:"The main game's stakes that are still on the table."`

	Currency    ledger.Currency `json:"currency,omitzero" doc:"Only with foreign_bets."`
	ForeignBets Stakes          `json:"foreign_bets,omitempty" doc:"The same stakes in the player's own currency. Only staff get it."`
}

// ThrowView is this round's throw.
type ThrowView struct {
	Dice       []int        `json:"dice" doc:"Empty until they have landed."`
	By         time.Time    `json:"by,omitzero" doc:"When an automatic table throws for the shooter."`
	NoRolls    int          `json:"no_rolls" doc:"How often the throw was called void."`
	TakenBack  int          `json:"taken_back" doc:"How often the croupier has taken back dice that were entered wrongly."`
	Bonus      money.Amount `json:"bonus,omitempty" doc:"What the shooter has won from the pool."`
	VoidReason string       `json:"void_reason,omitempty"`

	ForeignBonus []ledger.MixedPart `json:"foreign_bonus,omitempty" doc:"The bonus in the shooter's currency. Only staff get it."`
}

// PlayerView is what a player has at the table.
type PlayerView struct {
	Seat      int               `json:"seat" doc:"0 for none."`
	Bets      Stakes            `json:"bets" doc:"Every stake on the table, but for those on the ladder."`
	Ladder    []RungView        `json:"ladder"`
	Rides     bool              `json:"rides" doc:"Whether the ladder's stakes ride, or are collected at the close."`
	Secured   money.Amount      `json:"secured" doc:"What the main game has paid in this series, stakes included."`
	CanUndo   bool              `json:"can_undo"`
	CanRebet  bool              `json:"can_rebet" doc:"Whether there is something to repeat while betting is open."`
	CanRejoin bool              `json:"can_rejoin,omitempty" doc:"The seat was freed, so only a join repeats the main game."`
	Settled   []game.SettledBet `json:"settled" doc:"What this round has decided so far. A win whose stake stays has a stake of 0."`
}

// RungView is a seven that has won and is not paid.
type RungView struct {
	Stake  money.Amount `json:"stake"`
	Sevens int          `json:"sevens"`
	Worth  money.Amount `json:"worth" doc:"What collecting brings back, stake included."`
	Next   money.Amount `json:"next" doc:"Its worth after one more seven."`
}

// LobbySummary is what the lobby shows.
type LobbySummary struct {
	Field  int          `json:"field"`
	Seated int          `json:"seated"`
	Pool   money.Amount `json:"pool"`
	Latest [][]int      `json:"latest"`
}

func diceOf(roll dice52.Roll) []int {
	if !roll.Valid() {
		return []int{}
	}
	return roll[:]
}

func (s *state) latest() [][]int {
	throws := [][]int{}
	for _, roll := range s.Latest {
		throws = append(throws, diceOf(roll))
	}
	return throws
}

func (s *state) seatViews() []SeatView {
	seats := []SeatView{}
	for i, seat := range s.Seats {
		if seat.Player != 0 {
			seats = append(seats, s.seatView(i+1, seat))
		}
	}
	return seats
}

func (s *state) seatView(number int, taken seat) SeatView {
	bets, d := s.held(taken.Player).Only(dice52.Bet.IsMain), s.purseOf(taken.Player).Denomination
	view := SeatView{
		Seat: number, Nickname: taken.Nickname, Tag: taken.Player.Tag(), Leaving: taken.Leaving,
		Playing: bets[base] > 0 || s.inSeries(taken.Player), Bets: bets.Value(d),
	}
	if len(bets) > 0 && !d.Currency.IsBase() {
		view.Currency = d.Currency
		view.ForeignBets = bets
	}
	return view
}

func (s *state) LobbySummary() any {
	return LobbySummary{Field: s.Series.Field, Seated: len(s.seatViews()), Pool: s.Pool, Latest: s.latest()}
}

func (s *state) View() any {
	view := View{
		Series: SeriesView{
			Number: s.Series.Number, Started: s.Series.Started, Over: s.Series.Over, Field: s.Series.Field,
			Commitment: commitmentOf(s.Series.Seed), LastDisclosure: disclosureOf(s.LastSeed),
		},
		Seats:    s.seatViews(),
		Shooter:  s.seatOf(s.Series.Shooter),
		LoneSeat: s.loneSeat(),
		Throw: ThrowView{
			Dice: diceOf(s.Round.Dice), NoRolls: len(s.Round.NoRolls), TakenBack: len(s.Round.TakenBack),
			Bonus: s.Round.Bonus.Amount, ForeignBonus: s.Round.Bonus.Foreign, VoidReason: s.Round.VoidReason,
		},
		Latest: s.latest(),
		Pool:   s.Pool,
		Crowd:  s.ShownCrowds(),
	}
	if !s.Series.Started {
		view.Shooter = s.Rotation.admit(s.entrants()).shooter().Seat
	}
	if s.config().Automatic {
		view.Series.NextCommitment = commitmentOf(s.NextSeed)
	}
	if s.config().Automatic && s.Phase == throwing {
		view.Throw.By = s.Since.Add(s.timeToThrow())
	}
	return view
}

func (s *state) PlayerView(player ledger.PlayerID) any {
	h, slip := s.holdingOf(player), s.SlipOf(player)
	view := PlayerView{
		Seat: s.seatOf(player), Bets: slip.Held.Clone(), Ladder: []RungView{}, Rides: h.Rides, Secured: h.Secured,
		CanUndo: s.Phase == game.Betting && slip.CanUndo(), Settled: game.List(s.Round.Settled[player]),
		CanRejoin: s.canRejoin(player),
	}
	view.CanRebet = len(s.repeatable(player, view.Seat > 0)) > 0
	for _, r := range h.Ladder {
		worth, next := r.worth(h.Denomination, r.Sevens), r.worth(h.Denomination, r.Sevens+1)
		view.Ladder = append(view.Ladder, RungView{Stake: r.Stake, Sevens: r.Sevens, Worth: worth, Next: next})
	}
	return view
}
