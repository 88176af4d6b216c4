package rounds

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/store"
)

// mostIncidentsTold bounds a round's story. The audit log has the rest.
const mostIncidentsTold = 500

// Story is what happened in a round: the game's own account of it, with who dealt and what else staff did.
type Story struct {
	Moments []game.Moment
	// Dealers are all members of staff who dealt, in the order in which they began.
	Dealers []string
	// VoidedBy is set for a round that was voided, in play or after it was paid.
	VoidedBy string
	// IsCut is true if the round has more incidents than the story lists.
	IsCut bool
}

func storyOf(tx *store.Tx, g *game.Game, round wire.PlayedRound) (Story, error) {
	id := store.ParseRoundID(round.Round)
	played, err := g.Story(round.Record)
	if err != nil {
		return Story{}, err
	}
	var s Story
	if opened := played[0].At; !opened.IsZero() && !g.Private {
		stints, err := stintsOf(tx, id.Book, opened, round.EndedAt)
		if err != nil {
			return Story{}, err
		}
		s.addStints(stints)
	}
	incidents, err := history.IncidentsOf(tx, id, mostIncidentsTold+1)
	if err != nil {
		return Story{}, err
	}
	s.addIncidents(incidents)
	// The game's moments go last, so that at equal times the stable sort puts who acted before what came of it. A moment
	// without a time, such as the result, is sorted to the round's end.
	s.Moments = append(s.Moments, played...)
	slices.SortStableFunc(s.Moments, func(a, b game.Moment) int {
		return cmp.Or(a.At, round.EndedAt).Compare(cmp.Or(b.At, round.EndedAt))
	})
	return s, nil
}

func (s *Story) addStints(stints []stint) {
	for i, stint := range stints {
		if !slices.Contains(s.Dealers, stint.staff) {
			s.Dealers = append(s.Dealers, stint.staff)
		}
		text := stint.staff + " deals"
		if i > 0 {
			text += " from here on"
		}
		s.Moments = append(s.Moments, game.Moment{At: stint.from, Text: text})
	}
}

func (s *Story) addIncidents(incidents []history.Incident) {
	s.IsCut = len(incidents) > mostIncidentsTold
	for _, incident := range incidents[:min(len(incidents), mostIncidentsTold)] {
		s.Moments = append(s.Moments, game.Moment{At: incident.At, Text: describe(incident)})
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
	"close-table":       "is told to close",
	"reopen-table":      "is reopened",
	"goodwill":          "makes a goodwill payment",
	"write-off":         "writes a debt off",
	"collect-debt":      "collects a debt",
	"unpaid":            "books as a debt what a wallet would not give back",
	"take-back":         "takes an entry back",
	"discard":           "discards a card",
	"discard-carried":   "discards the carried cards",
	"shoe-fault":        "calls a supervisor",
	"video-lost":        "loses its video, without which it takes no bets",
	"video-back":        "has its video back",
	"no-roll":           "calls no roll",
	"suspend-side-bets": "suspends side bets",
	"resume-side-bets":  "opens side bets again",
	"void":              "voids the round",
	"correct":           "corrects the round",
	"adjust":            "makes an adjustment",
}

// describe returns an incident's line in a story, such as "Sam voids the round: a card fell".
func describe(i history.Incident) string {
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
