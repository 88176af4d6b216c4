package live

import (
	"maps"
	"slices"
	"time"

	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/shoereader"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

// reading is what a card-reading shoe has reported of a round. Its cards are secret. They are laid one by one, as the table's
// procedure calls for them, which at a squeeze can be well after they were drawn.
type reading struct {
	// DrawnAt has the time at which each place's card was drawn. Cards has those cards whose faces the shoe has reported.
	DrawnAt map[int]time.Time  `json:"drawn_at,omitempty"`
	Cards   laid               `json:"cards,omitempty"`
	Verdict shoereader.Verdict `json:"verdict,omitzero"`
	// IsByHand is true once the dealer has taken a card back. The shoe's cards are then only compared with the dealer's.
	IsByHand bool `json:"by_hand,omitempty"`
	// HadError is true once the shoe has shown an error, after which it may skip a place.
	HadError bool `json:"had_error,omitempty"`
	// Fault is why the round was held. Once it is set, the shoe's signals no longer lay or check this round's cards.
	Fault fault `json:"fault,omitempty"`
}

// unchecked is a round that was paid before the shoe had sent its result. The shoe's faces and result can still differ from it.
type unchecked struct {
	Laid    laid    `json:"laid,omitempty"`
	Reading reading `json:"reading,omitzero"`
}

// isAwaited reports whether the shoe has begun the round, and is still to send its result.
func (r reading) isAwaited() bool {
	return len(r.DrawnAt) > 0 && r.Verdict.Winner == "" && r.Fault == ""
}

// leftUnchecked returns the round that has just been paid, if the shoe is still to send its result.
func (s *state) leftUnchecked() unchecked {
	if s.Phase != paid || !s.Round.Reading.isAwaited() {
		return unchecked{}
	}
	return unchecked{Laid: s.Round.Laid, Reading: s.Round.Reading}
}

func (r reading) isDrawn(place int) bool {
	_, isDrawn := r.DrawnAt[place]
	return isDrawn
}

// with returns the reading after a signal, and leaves r as it is.
func (r reading) with(signal shoereader.Signal) reading {
	switch signal.Kind {
	case shoereader.Drawn, shoereader.Face:
		drawnAt := map[int]time.Time{signal.Place: signal.At}
		maps.Copy(drawnAt, r.DrawnAt)
		r.DrawnAt = drawnAt
		// The first face stands, because it is the one that was checked against the shoe's other cards.
		if signal.Card != 0 && r.Cards.at(signal.Place).Card == 0 {
			read := laidCard{DrawnCard: DrawnCard{Card: signal.Card, At: drawnAt[signal.Place]}, Place: signal.Place}
			r.Cards = append(slices.Clone(r.Cards), read)
		}
	case shoereader.Error:
		r.HadError = true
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
		if entered := onTable.at(read.Place).Card; entered != 0 && entered != read.Card {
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
	case slices.ContainsFunc(allSix, func(place int) bool { return r.isDrawn(place) && !slices.Contains(needed, place) }):
		return resultDiffers
	case common.VerdictOf(known.hands()) != r.Verdict:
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
	for _, read := range s.Round.Reading.Cards {
		if s.Round.Laid.at(read.Place).Card == 0 {
			out = append(out, read.Card)
		}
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
