package dice52

import (
	"fmt"
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
)

// Record is what history keeps of a round: one throw, a window that nobody entered, or a void.
type Record struct {
	Series     int              `json:"series"`
	Throw      int              `json:"throw" doc:"The throw's number in its series."`
	Commitment string           `json:"commitment,omitempty" doc:"The automatic series' commitment."`
	Shooter    int              `json:"shooter,omitempty" doc:"The shooter's seat."`
	Dealer     string           `json:"dealer,omitempty" doc:"The croupier who held the table."`
	EndedBy    string           `json:"ended_by,omitempty" doc:"The member of staff who confirmed or voided the round."`
	OpenedAt   time.Time        `json:"opened_at,omitzero"`
	ClosedAt   time.Time        `json:"closed_at,omitzero"`
	RolledAt   time.Time        `json:"rolled_at,omitzero"`
	Dice       []int            `json:"dice" doc:"Empty if none were thrown."`
	NoRolls    []CancelledThrow `json:"no_rolls,omitempty"`
	TakenBack  []CancelledThrow `json:"taken_back,omitempty" doc:"Dice that the croupier had entered by mistake."`
	VoidReason string           `json:"void_reason,omitempty"`
}

// CancelledThrow is a throw that the croupier called void or took back.
type CancelledThrow struct {
	At   time.Time `json:"at"`
	Dice []int     `json:"dice" doc:"Empty if they had not been entered."`
}

// Detail describes [betting.Detail] for the API.
type Detail struct {
	Actions []Action `json:"actions"`
}

// Action is one accepted command of a player.
type Action struct {
	At      time.Time `json:"at"`
	Command string    `json:"command" enum:"bet,double,rebet,undo,clear,take-down,sit,leave,ride,collect,declined"`
	Bets    Stakes    `json:"bets" doc:"What it placed or took back."`
}

// ended returns a round for history, with what it has settled so far and what its last verdict settles.
func (s *state) ended(r round, last verdict, end game.Step) *game.EndedRound {
	record := Record{
		Series: s.Series.Number, Throw: s.Series.Field + 1, Commitment: commitmentOf(s.Series.Seed),
		Shooter: s.seatOf(s.Series.Shooter), Dealer: s.Floor.DealerName(s.config().Automatic), EndedBy: end.By.Name,
		OpenedAt: r.OpenedAt, ClosedAt: r.ClosedAt, RolledAt: r.RolledAt,
		Dice: diceOf(r.Dice), NoRolls: r.NoRolls, TakenBack: r.TakenBack, VoidReason: r.VoidReason,
	}
	ended := &game.EndedRound{Round: r.Number, Void: r.VoidReason != "", Record: record, Terms: *s.terms()}
	settled := map[ledger.PlayerID][]game.SettledBet{}
	for _, p := range last.payments {
		settled[p.Player] = append(settled[p.Player], p.settled())
	}
	for _, player := range s.players() {
		bets, slip := append(game.List(r.Settled[player]), settled[player]...), s.SlipOf(player)
		if !ended.Void && s.climbs(player) {
			bets = append(bets, game.SettledBet{Bet: ladderName})
		}
		if len(bets) > 0 || len(slip.Actions) > 0 {
			ended.Results = append(ended.Results, game.Result{Purse: s.purseOf(player), Bets: bets, Detail: slip.Detail()})
		}
	}
	return ended
}

// Story tells the round for the back office.
func (r Record) Story() []game.Moment {
	opening := fmt.Sprintf("Betting opens: series %d, throw %d", r.Series, r.Throw)
	if r.Commitment != "" {
		opening += ", run by the table, under the commitment " + r.Commitment
	}
	story := []game.Moment{
		{At: r.OpenedAt, Text: opening},
		{At: r.ClosedAt, Text: "Betting closes"},
		{At: r.RolledAt, Text: fmt.Sprintf("Seat %d throws %s", r.Shooter, diceText(r.Dice))},
	}
	for _, throw := range r.NoRolls {
		story = append(story, game.Moment{At: throw.At, Text: "No roll " + diceText(throw.Dice)})
	}
	for _, throw := range r.TakenBack {
		story = append(story, game.Moment{At: throw.At, Text: diceText(throw.Dice) + " is taken back"})
	}
	story = slices.DeleteFunc(story, func(m game.Moment) bool { return m.At.IsZero() })
	game.SortByTime(story)
	return append(story, game.Moment{Text: r.result()})
}

func (r Record) result() string {
	switch {
	case r.VoidReason != "":
		return fmt.Sprintf("Series %d is void, and the stakes on the table go back", r.Series)
	case len(r.Dice) == 0:
		return "Nobody was in the main game, so no dice were thrown"
	}
	return fmt.Sprintf("Throw %d of series %d is paid as %s", r.Throw, r.Series, diceText(r.Dice))
}
