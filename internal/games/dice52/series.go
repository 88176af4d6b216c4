package dice52

import (
	"cmp"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
)

// series is the series that is being bet on or thrown, or the one that has just ended.
type series struct {
	Number int        `json:"number"`
	Config config     `json:"config,omitzero"`
	Rules  Rules      `json:"rules,omitzero"`
	Seed   *fair.Seed `json:"seed"`
	// Started is set when betting closes before the first throw.
	Started bool `json:"started"`
	Over    bool `json:"over"`
	// FirstRound is the number of the round with the first throw.
	FirstRound int64 `json:"first_round"`
	// Field is the number of throws without a seven.
	Field   int             `json:"field"`
	Shooter ledger.PlayerID `json:"shooter"`
	// ShooterAway is set once the table has had to throw for the shooter, until the shooter acts again.
	ShooterAway bool `json:"shooter_away"`
	// Heaviest is the denomination in which a base stake was worth most when the series started. See [bonusShare].
	Heaviest ledger.Denomination `json:"heaviest,omitzero"`
}

func (s *series) underWay() bool { return s.Started && !s.Over }

// startSeries gives the dice to the next shooter among the entrants.
func (s *state) startSeries(entrants []member, heaviest ledger.Denomination) {
	for _, entrant := range entrants {
		heaviest = heaviest.Heavier(s.purseOf(entrant.Player).Denomination)
	}
	s.Series.Heaviest = heaviest
	rotation := s.Rotation.admit(entrants)
	s.Series.Started = true
	s.Series.FirstRound = s.Round.Number
	s.Series.Shooter = rotation.shooter().Player
	s.Rotation = rotation.afterTurn()
}

func (s *state) throwEndsSeries() bool {
	return s.Round.Dice.IsSeven() || s.Series.Field+1 == dice52.LastField
}

func (s *state) endSeries() {
	s.LastSeed = cmp.Or(s.Series.Seed, s.LastSeed)
	s.Series.Over = true
	for i, seat := range s.Seats {
		if seat.Leaving {
			s.Seats[i].free()
		}
	}
}

// disclosure publishes the seed of a series that is about to end. It is empty if the series has no seed, or is already over.
func (s *state) disclosure() game.Disclosure {
	if s.Series.Over {
		return game.Disclosure{}
	}
	spent := game.Disclosure{Text: disclosureOf(s.Series.Seed), FirstRound: s.Round.Number + 1, LastRound: s.Round.Number}
	if s.Series.Started {
		spent.FirstRound = s.Series.FirstRound
	}
	return spent
}
