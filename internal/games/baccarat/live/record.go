package live

import (
	"maps"
	"slices"
	"time"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/game"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

// Record is what history keeps of a round.
type Record struct {
	Shoe        int         `json:"shoe"`
	RoundInShoe int         `json:"round_in_shoe"`
	Commitment  string      `json:"commitment,omitempty" doc:"The automatic shoe's commitment."`
	Dealer      string      `json:"dealer,omitempty" doc:"The dealer who held the table."`
	HasReader   bool        `json:"reader,omitempty" doc:"The table had a card-reading shoe."`
	EndedBy     string      `json:"ended_by,omitempty" doc:"The member of staff who confirmed or voided the round."`
	OpenedAt    time.Time   `json:"opened_at"`
	ClosedAt    time.Time   `json:"closed_at,omitzero" doc:"Missing if the round was voided during betting."`
	Cards       []DrawnCard `json:"cards" doc:"In the order shown, each with the time of its entry."`
	FaceDown    int         `json:"face_down,omitempty" doc:"How many more a void took out of the shoe unseen."`
	TakenBack   []TakenBack `json:"taken_back,omitempty"`
	Discards    []DrawnCard `json:"discards,omitempty" doc:"Cards that left the shoe by mistake since the round before."`
	Player      common.Hand `json:"player"`
	Banker      common.Hand `json:"banker"`
	Winner      string      `json:"winner,omitempty" enum:"player,banker,tie"`
	VoidReason  string      `json:"void_reason,omitempty"`

	BetNames map[common.Bet]common.Names `json:"bet_names,omitempty" doc:"What the house called the bets that were played."`
}

// DrawnCard is a card and the time at which the table took it.
type DrawnCard struct {
	Card   card.Card `json:"card"`
	At     time.Time `json:"at"`
	IsRead bool      `json:"read,omitempty" doc:"A card-reading shoe entered it, and not the dealer."`
}

// TakenBack is a card that the dealer had entered by mistake.
type TakenBack struct {
	Card card.Card `json:"card,omitempty" doc:"Missing if it lay face down."`
	At   time.Time `json:"at"`
}

// Detail describes [betting.Detail] for the API.
type Detail struct {
	Actions []Action `json:"actions"`
}

// Action is one accepted command of a player.
type Action struct {
	At      time.Time     `json:"at"`
	Command string        `json:"command" enum:"bet,double,rebet,undo,clear,declined"`
	Bets    common.Stakes `json:"bets" doc:"What it placed, or what undo and clear took back."`
}

func (s *state) record(end game.Step) Record {
	record := Record{
		Shoe:        s.Shoe.Number,
		RoundInShoe: s.Round.InShoe,
		Commitment:  s.Shoe.Sealed.commitment(),
		Dealer:      s.Floor.DealerName(s.config().Plan.Automatic),
		HasReader:   s.Round.Config.HasReader,
		EndedBy:     end.By.Name,
		OpenedAt:    s.Round.OpenedAt,
		ClosedAt:    s.Round.ClosedAt,
		Discards:    s.Discards,
		TakenBack:   s.Round.TakenBack,
		BetNames:    s.Round.Config.Terms.NamesOf(slices.Collect(maps.Keys(s.Crowds))),
	}
	record.setCards(s.Round.Laid.shown())
	return record
}

func (r *Record) setCards(shown laid) {
	coup := shown.hands()
	r.Player = common.HandOf(coup.Player)
	r.Banker = common.HandOf(coup.Banker)
	r.Winner = coup.Winner().String()
	r.Cards = []DrawnCard{}
	for _, c := range shown {
		r.Cards = append(r.Cards, c.DrawnCard)
	}
}

func (r *Record) setVoid(reason string) {
	r.Winner = ""
	r.VoidReason = reason
}

func (r *Record) coup() baccarat.Coup {
	return baccarat.Coup{Player: r.Player.Cards, Banker: r.Banker.Cards}
}

func (r *Record) cards() []card.Card { return slices.Concat(r.Player.Cards, r.Banker.Cards) }
