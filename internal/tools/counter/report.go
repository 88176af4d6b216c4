package counter

import (
	"fmt"
	"strconv"

	"github.com/sabot-games/sabot/internal/core/odds"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

// result is what the counter gets from one bet, if the table accepts it only up to a certain round of each shoe.
type result struct {
	// Share is the fraction of all rounds in which the bet is accepted and favours the player.
	Share odds.Figure `json:"share_of_rounds"`
	// Gain is the expected gain per shoe, for a stake of 1.
	Gain          odds.Figure `json:"gain_per_shoe"`
	StandardError odds.Figure `json:"stderr"`
	MeanEdge      odds.Figure `json:"mean_edge"`
}

// line is one bet's line in the report.
type line struct {
	Bet common.Bet `json:"bet"`
	// The embedded result is for the round at which this table's settings really close the bet.
	result

	// UntilRound is set if the bet closes before the table's other side bets.
	UntilRound int `json:"until_round,omitempty"`
	// GainAtMaximum is Gain if every stake is the bet's maximum, in units of the currency.
	GainAtMaximum odds.Figure `json:"gain_per_shoe_at_max"`
	// ByRound holds the results if the bet closed after round 1, after round 2, and so on.
	ByRound []result `json:"closing_after_round"`
}

func (s Study) lines() (lines []line) {
	for i, bet := range s.table.Bets() {
		l := line{Bet: bet}
		for _, total := range s.sums.until[i][:s.sums.longest] {
			bets := float64(total.bets)
			l.ByRound = append(l.ByRound, result{
				Share:         odds.Figure(bets / float64(s.sums.rounds)),
				Gain:          odds.Figure(total.gain.Mean()),
				StandardError: odds.Figure(total.gain.StandardError()),
				MeanEdge:      odds.Figure(total.gain.Mean() * float64(s.sums.shoes) / bets),
			})
		}
		lastRound := s.sums.longest
		if bet.IsSideBet() {
			lastRound = s.closingRound()
		}
		if own := s.table.Offer.Bets[bet].UntilRound; own > 0 && own < lastRound {
			lastRound = own
			l.UntilRound = own
		}
		l.result = l.ByRound[lastRound-1]
		l.GainAtMaximum = l.Gain * odds.Figure(s.table.Offer.Bets[bet].Max) / 100
		lines = append(lines, l)
	}
	return lines
}

// closingRound returns the last round of a shoe in which the table accepts side bets.
func (s Study) closingRound() int {
	if until := s.table.SideBetsUntilRound; until > 0 && until < s.sums.longest {
		return until
	}
	return s.sums.longest
}

// Document returns the report as a value to encode as JSON.
func (s Study) Document() any {
	return struct {
		odds.Heading
		odds.Extent

		Shoes              int64  `json:"shoes"`
		SideBetsUntilRound int    `json:"side_bets_until_round"`
		Bets               []line `json:"bets"`
	}{s.Heading(), s.run.Extent(s.Played), s.sums.shoes, s.table.SideBetsUntilRound, s.lines()}
}

func (s Study) extent() string {
	return fmt.Sprintf("%s, %s whole shoes", s.run.Extent(s.Played), odds.Grouped(s.sums.shoes))
}

// Text returns the report for a terminal.
func (s Study) Text() string {
	lines := s.lines()
	rows := [][]string{{"Bet", "Rounds with an edge", "Mean edge", "Gain per shoe", "Std. error", "At the maximum"}}
	var all line
	for _, l := range lines {
		all.Gain += l.Gain
		all.GainAtMaximum += l.GainAtMaximum
		name := l.Bet.String()
		if l.UntilRound > 0 {
			name += fmt.Sprintf(" (until round %d)", l.UntilRound)
		}
		rows = append(rows, []string{
			name, l.Share.Percent(3), l.MeanEdge.Percent(2), l.Gain.Text("%.4f"), l.StandardError.Text("%.4f"),
			l.GainAtMaximum.Text("%.2f"),
		})
	}
	rows = append(rows, []string{"all", "", "", all.Gain.Text("%.4f"), "", all.GainAtMaximum.Text("%.2f")})
	open := "open for the whole shoe"
	if s.closingRound() < s.sums.longest {
		open = fmt.Sprintf("closed after round %d", s.closingRound())
	}
	return fmt.Sprintf("%s\n%s\n\nA perfect counter stakes 1 on each bet that favours the player. With side bets %s:\n\n%s"+
		"\nGain per shoe, if a bet closes after round:\n\n%s\nRounds with an edge, if a bet closes after round:\n\n%s",
		s.Title(), s.extent(), open, odds.Columns(rows),
		s.byClosingRound(lines, true, func(r result) string { return r.Gain.Text("%.4f") }),
		s.byClosingRound(lines, false, func(r result) string { return r.Share.Percent(2) }))
}

// byClosingRound formats a table with a row for each bet and a column for every few closing rounds. cell formats one result.
// withSum adds a row with the total gain.
func (s Study) byClosingRound(lines []line, withSum bool, cell func(result) string) string {
	step := 10
	if s.sums.longest < 40 {
		step = max(s.sums.longest/8, 1)
	}
	rows := [][]string{{"Bet"}}
	for _, l := range lines {
		rows = append(rows, []string{l.Bet.String()})
	}
	sums := []string{"all"}
	for round := step; round < s.sums.longest+step; round += step {
		heading := strconv.Itoa(round)
		if round >= s.sums.longest {
			heading = "never"
		}
		rows[0] = append(rows[0], heading)
		var sum result
		for i, l := range lines {
			r := l.ByRound[min(round, s.sums.longest)-1]
			rows[i+1] = append(rows[i+1], cell(r))
			sum.Gain += r.Gain
		}
		sums = append(sums, cell(sum))
	}
	if withSum {
		rows = append(rows, sums)
	}
	return odds.Columns(rows)
}
