package office

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// mostIncidentsTold bounds a round's story. The audit log has the rest.
const mostIncidentsTold = 500

// story is what happened in a round: the game's own account of it, with who dealt and what else staff did.
type story struct {
	Moments []game.Moment
	// Dealers are all members of staff who dealt, in the order in which they began.
	Dealers []string
	// VoidedBy is set for a round that was voided, in play or after it was paid.
	VoidedBy string
	// IsCut is set if the round has more incidents than are told.
	IsCut bool
}

func storyOf(tx *store.Tx, g *game.Game, round wire.PlayedRound) (s story, err error) {
	id := store.ParseRoundID(round.Round)
	played, err := g.Story(round.Record)
	if err != nil {
		return s, err
	}
	if opened := played[0].At; !opened.IsZero() && !g.Private {
		stints, err := tx.Stints(id.Book, opened, round.EndedAt)
		if err != nil {
			return s, err
		}
		s.addStints(stints)
	}
	incidents, err := tx.IncidentsOf(id, mostIncidentsTold+1)
	s.addIncidents(incidents)
	// At equal times, who acted comes before what came of it. A line without a time, such as the result, is of the round's end.
	s.Moments = append(s.Moments, played...)
	slices.SortStableFunc(s.Moments, func(a, b game.Moment) int {
		return cmp.Or(a.At, round.EndedAt).Compare(cmp.Or(b.At, round.EndedAt))
	})
	return s, err
}

func (s *story) addStints(stints []store.Stint) {
	for i, stint := range stints {
		if !slices.Contains(s.Dealers, stint.Staff) {
			s.Dealers = append(s.Dealers, stint.Staff)
		}
		text := stint.Staff + " deals"
		if i > 0 {
			text += " from here on"
		}
		s.Moments = append(s.Moments, game.Moment{At: stint.From, Text: text})
	}
}

func (s *story) addIncidents(incidents []store.Incident) {
	s.IsCut = len(incidents) > mostIncidentsTold
	for _, incident := range incidents[:min(len(incidents), mostIncidentsTold)] {
		s.Moments = append(s.Moments, game.Moment{At: incident.At, Text: told(incident)})
		if incident.Kind == "void" {
			s.VoidedBy = cmp.Or(incident.Staff, "the table")
		}
	}
}

// incidentPhrases says what a member of staff did, by the incident's kind.
var incidentPhrases = map[string]string{
	"call-supervisor":   "calls a supervisor",
	"release":           "lets the dealer go on",
	"take-over":         "takes the table",
	"hand-over":         "frees the table",
	"pause":             "pauses the table",
	"resume":            "resumes play",
	"dealer-away":       "tells players that the dealer is away",
	"take-back":         "takes an entry back",
	"discard":           "discards a card",
	"discard-carried":   "discards the carried cards",
	"no-roll":           "calls no roll",
	"suspend-side-bets": "suspends side bets",
	"resume-side-bets":  "opens side bets again",
	"void":              "voids the round",
	"correct":           "corrects the round",
	"adjust":            "makes an adjustment",
}

func told(i store.Incident) string {
	text := cmp.Or(i.Staff, "The table") + " " + cmp.Or(incidentPhrases[i.Kind], "sends "+i.Kind)
	if i.Player != 0 {
		text += fmt.Sprint(" for player ", i.Player)
	}
	return strings.TrimSuffix(text+": "+i.Reason, ": ")
}

// resultIn returns the last line of a record's story, which says how the round ended.
func resultIn(g *game.Game, record []byte) (string, error) {
	moments, err := g.Story(record)
	if err != nil {
		return "", err
	}
	return moments[len(moments)-1].Text, nil
}

// amendment is a void, correction or adjustment of a round that was paid.
type amendment struct {
	store.Correction

	// Result is how the round ended according to a correction.
	Result string
	// Adjustments has the player whom an adjustment paid or charged.
	Adjustments []namedChange
}

func amendmentsOf(tx *store.Tx, g *game.Game, id store.RoundID) ([]amendment, error) {
	corrections, err := tx.Corrections(id)
	amendments := make([]amendment, len(corrections))
	for i := 0; i < len(corrections) && err == nil; i++ {
		a := amendment{Correction: corrections[i]}
		switch {
		case a.Void:
		case a.HasRecord():
			a.Result, err = resultIn(g, a.Record)
		default:
			changes, changesErr := changesIn(tx, a.Correction)
			a.Adjustments, err = withNicknames(tx, changes)
			err = errors.Join(changesErr, err)
		}
		amendments[i] = a
	}
	return amendments, err
}

// changesIn returns each player's part in a stored correction.
func changesIn(tx *store.Tx, correction store.Correction) ([]game.Change, error) {
	results, err := tx.Results(correction.Round, correction.Entry)
	changes := make([]game.Change, len(results))
	for i := 0; i < len(results) && err == nil; i++ {
		err = json.Unmarshal(results[i].Detail, &changes[i])
	}
	return changes, err
}
