package odds

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

type simulatedLine struct {
	Bet           string `json:"bet"`
	Plays         int64  `json:"plays"`
	Return        Figure `json:"rtp"`
	StandardError Figure `json:"stderr"`
	Exact         Figure `json:"exact"`
	CutCardEffect Figure `json:"cut_card_effect"`
	// ZScore is how many standard errors Return lies from its expected value, which is Exact plus CutCardEffect.
	ZScore Figure `json:"z"`
}

func (s Simulation) line(i int) simulatedLine {
	o, sample := s.Odds[i], s.Samples[i]
	// The exact variance is preferred. For a bet that rarely wins, the sample's own variance is unreliable.
	standardError := math.Sqrt(Float(o.Variance) / float64(sample.Plays))
	if o.Variance == nil {
		standardError = sample.StandardError()
	}
	return simulatedLine{
		Bet:           o.Bet,
		Plays:         sample.Plays,
		Return:        Figure(sample.Mean()),
		StandardError: Figure(standardError),
		Exact:         Figure(Float(o.Return)),
		CutCardEffect: Figure(sample.CutCardEffect),
		ZScore:        Figure((sample.Mean() - Float(o.Return) - sample.CutCardEffect) / standardError),
	}
}

// Extent is the part of a report that says how many rounds were played, from which seed.
type Extent struct {
	Rounds      int64  `json:"rounds"`
	Seed        string `json:"seed"`
	Interrupted bool   `json:"interrupted,omitempty"`
}

// Extent describes the run after played of its rounds. The run counts as interrupted if that is not all of them.
func (r Run) Extent(played int64) Extent { return Extent{played, r.Seed, played < r.Rounds} }

func (e Extent) String() string {
	text := fmt.Sprintf("%s rounds, seed %q", Grouped(e.Rounds), e.Seed)
	if e.Interrupted {
		text += ", interrupted"
	}
	return text
}

// Document returns the report as a value to encode as JSON.
func (s Simulation) Document() any {
	bets, others := byKind(s.Odds, s.line)
	return struct {
		Heading
		Extent

		Bets   []simulatedLine `json:"bets"`
		Others []simulatedLine `json:"others,omitempty"`
	}{s.Heading(), s.Extent(s.Played), bets, others}
}

// Text returns the report for a terminal.
func (s Simulation) Text() string {
	rows := [][]string{{"Bet", "Plays", "Simulated", "Std. error", "Exact", "Cut card", "Errors off"}}
	for i := range s.Odds {
		l := s.line(i)
		// An effect that rounds to zero is shown without a minus sign.
		cutCard := strings.Replace((100 * l.CutCardEffect).Text("%+.4f%%"), "-0.0000", "+0.0000", 1)
		rows = append(rows, []string{
			l.Bet, Grouped(l.Plays), l.Return.Percent(4), l.StandardError.Percent(4), l.Exact.Percent(4),
			cutCard, l.ZScore.Text("%+.2f"),
		})
	}
	explanation := "Exact is for a full shoe. Dealing to a cut card shifts it, and \"Errors off\" allows for that.\n" +
		"The shift is an estimate, and a rough one for one or two decks.\n"
	if !slices.ContainsFunc(s.Samples, func(sample Sample) bool { return sample.CutCardEffect != 0 }) {
		// The game has no cut card, so its column and the explanation are left out.
		explanation = ""
		for i, row := range rows {
			rows[i] = slices.Delete(row, 5, 6)
		}
	}
	return paragraphs(fmt.Sprintf("%s\n%s\n", s.Title(), s.Extent(s.Played)), Columns(rows), explanation+notes(s.Odds))
}
