package live

import (
	"slices"

	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/shoereader"
)

// reading is what a card-reading shoe has reported of a round. Its cards are secret. They are laid one by one, as the table's
// procedure calls for them, which at a squeeze can be well after they were drawn.
type reading struct {
	// Cards has the places that have been drawn. A card is blank for as long as the shoe withholds its face.
	Cards   laid               `json:"cards,omitempty"`
	Verdict shoereader.Verdict `json:"verdict,omitzero"`
	// IsByHand is true once the dealer has taken a card back. The shoe's cards are then only compared with the dealer's.
	IsByHand bool `json:"by_hand,omitempty"`
	// Fault is why the round was held. From then on, the shoe has no say in it.
	Fault fault `json:"fault,omitempty"`
}

// fault is a reason for holding a round until a supervisor has looked at it.
type fault string

const (
	framesLost    fault = "frames-lost"
	powerLost     fault = "power-lost"
	drawnEarly    fault = "drawn-early"
	drawnTwice    fault = "drawn-twice"
	oneTooMany    fault = "one-too-many"
	newShoeInPlay fault = "new-shoe"
	cardDiffers   fault = "card-differs"
	resultDiffers fault = "result-differs"
)

// faultReasons has what the staff's log says. It never names a card.
var faultReasons = map[fault]string{
	framesLost:    "A message from the shoe was lost.",
	powerLost:     "The shoe lost power during the round.",
	drawnEarly:    "A card was drawn before betting had closed.",
	drawnTwice:    "The shoe reported two cards for one place.",
	oneTooMany:    "The shoe read a card of which every copy has been drawn.",
	newShoeInPlay: "A new shoe was started during the round.",
	cardDiffers:   "The dealer entered another card than the shoe read.",
	resultDiffers: "The shoe's result differs from the cards.",
}

// log puts a fault into the staff's log. Without a fault, it does nothing.
func (f fault) log(s *state, outcome *game.Outcome) {
	if f != "" {
		outcome.Log("shoe-fault", s.Round.Number, faultReasons[f])
	}
}

// hold stops the dealer until a supervisor acts. Without a fault, it does nothing.
func (f fault) hold(s *state) {
	if f != "" {
		s.Round.Reading.Fault = f
		s.Floor.Held = true
	}
}

func (r reading) isDrawn(place int) bool {
	return slices.ContainsFunc(r.Cards, func(c laidCard) bool { return c.Place == place })
}

// with returns the reading after a signal, and leaves r as it is.
func (r reading) with(signal shoereader.Signal) reading {
	switch signal.Kind {
	case shoereader.Drawn, shoereader.Face:
		read := laidCard{DrawnCard: DrawnCard{Card: signal.Card, At: signal.At}, Place: signal.Place}
		if r.isDrawn(signal.Place) {
			read.At = r.Cards.at(signal.Place).At
		}
		r.Cards = append(r.Cards.without(signal.Place), read)
	case shoereader.Result:
		r.Verdict = signal.Verdict
	}
	return r
}

// compare returns the fault between the shoe's reading and the cards on the table, if there is one.
func (r reading) compare(onTable laid) fault {
	if r.Fault != "" || len(r.Cards) == 0 && r.Verdict.Winner == "" {
		return ""
	}
	for _, read := range r.Cards {
		if entered := onTable.at(read.Place).Card; entered != 0 && read.Card != 0 && entered != read.Card {
			return cardDiffers
		}
	}
	known := slices.Concat(onTable, r.Cards)
	needed := known.needed()
	switch {
	case r.Verdict.Winner == "":
		return ""
	case r.Verdict.Winner == shoereader.Forced:
		return resultDiffers
	case known.firstEmpty(needed) != 0:
		// The dealer is still to enter a card that the shoe could not read.
		return ""
	case slices.ContainsFunc(r.Cards, func(c laidCard) bool { return !slices.Contains(needed, c.Place) }):
		return resultDiffers
	case shoereader.VerdictOf(known.hands()) != r.Verdict:
		return resultDiffers
	}
	return ""
}

// waiting returns the places that have been drawn, and whose cards the shoe is still to lay.
func (r reading) waiting(onTable laid) (places []int) {
	for _, place := range allSix {
		if r.Fault == "" && !r.IsByHand && r.isDrawn(place) && onTable.at(place).Card == 0 {
			places = append(places, place)
		}
	}
	return places
}

// outWithReading returns every card that is known to have left the shoe, whether or not it has been laid.
func (s *state) outWithReading() []card.Card {
	out := slices.Clone(s.Shoe.Out)
	for _, place := range s.Round.Reading.waiting(s.Round.Laid) {
		out = append(out, s.Round.Reading.Cards.at(place).Card)
	}
	return out
}

// layReadCards lays the cards that the shoe has read, for as long as the procedure calls for one of them.
func (s *state) layReadCards() {
	for {
		next, r := s.nextStep(), s.Round.Reading
		read := r.Cards.at(next.Place).DrawnCard
		if next.Command != "card" || read.Card == 0 || !slices.Contains(r.waiting(s.Round.Laid), next.Place) {
			return
		}
		read.IsRead = true
		s.lay(read, next.Place)
	}
}
