package bankroll

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/sabot-games/sabot/internal/core/odds"
	"github.com/sabot-games/sabot/money"
)

// percentiles is the points at which a report describes a spread.
var percentiles = []int{1, 5, 25, 50, 75, 95, 99}

// percentileOf returns the smallest of some sorted amounts that at least that percentage of them do not exceed.
func percentileOf(sorted []money.Amount, percent int) money.Amount {
	return sorted[(len(sorted)*percent+99)/100-1]
}

// spread describes an amount that each session has.
type spread struct {
	Mean      money.Amount `json:"mean"`
	Deviation money.Amount `json:"std_dev"`
	// Percentiles has the keys "1", "5", "25", "50", "75", "95" and "99".
	Percentiles map[int]money.Amount `json:"percentiles"`
}

func (s *Study) spreadOf(sample odds.Sample, amount func(session) money.Amount) spread {
	described := spread{Mean: money.Amount(math.Round(sample.Mean())), Percentiles: map[int]money.Amount{}}
	if sample.Plays > 1 {
		described.Deviation = money.Amount(math.Round(sample.StandardError() * math.Sqrt(float64(sample.Plays))))
	}
	sorted := s.sorted(amount)
	for _, percent := range percentiles {
		described.Percentiles[percent] = percentileOf(sorted, percent)
	}
	return described
}

func (s *Study) sorted(amount func(session) money.Amount) []money.Amount {
	amounts := make([]money.Amount, len(s.sums.kept))
	for i, kept := range s.sums.kept {
		amounts[i] = amount(kept)
	}
	slices.Sort(amounts)
	return amounts
}

func resultOf(s session) money.Amount   { return s.result }
func drawdownOf(s session) money.Amount { return s.drawdown }

// ruinPoint is the share of sessions that were ruined by the end of a round.
type ruinPoint struct {
	Round int     `json:"round"`
	Ruin  float64 `json:"ruin"`
}

func (s *Study) ruinByRound() (points []ruinPoint) {
	var ruined int64
	for i, round := range s.plan.checkpoints() {
		ruined += s.sums.ruinedBy[i]
		points = append(points, ruinPoint{round, float64(ruined) / float64(s.sums.sessions)})
	}
	return points
}

type document struct {
	odds.Heading
	odds.Extent

	Whose    string                  `json:"whose"`
	Bankroll money.Amount            `json:"bankroll"`
	Bets     map[string]money.Amount `json:"bets"`
	Session  int                     `json:"session"`
	Sessions int64                   `json:"sessions"`

	Ruin              float64     `json:"ruin"`
	RuinStandardError float64     `json:"ruin_stderr"`
	Ahead             float64     `json:"ahead"`
	MeanRounds        float64     `json:"mean_rounds"`
	Result            spread      `json:"result"`
	Drawdown          spread      `json:"drawdown"`
	RuinByRound       []ruinPoint `json:"ruin_by_round"`
	Note              string      `json:"note,omitempty"`
}

func (s *Study) document() document {
	sessions, byRound := float64(s.sums.sessions), s.ruinByRound()
	ruin := byRound[len(byRound)-1].Ruin
	return document{
		Heading: s.Heading(), Extent: s.run.Extent(s.Played),
		Whose: s.plan.whose(), Bankroll: s.plan.Bankroll, Bets: s.plan.Stakes, Session: s.plan.Session, Sessions: s.sums.sessions,
		Ruin: ruin, RuinStandardError: math.Sqrt(ruin * (1 - ruin) / sessions),
		Ahead: float64(s.sums.ahead) / sessions, MeanRounds: float64(s.sums.rounds) / sessions,
		Result: s.spreadOf(s.sums.result, resultOf), Drawdown: s.spreadOf(s.sums.drawdown, drawdownOf),
		RuinByRound: byRound, Note: s.stakes.Note,
	}
}

// Document returns the report as a value to encode as JSON.
func (s *Study) Document() any { return s.document() }

func (p Plan) whose() string {
	if p.House {
		return "house"
	}
	return "player"
}

// String describes the plan in a sentence.
func (p Plan) String() string {
	var stakes []string
	for _, bet := range slices.Sorted(maps.Keys(p.Stakes)) {
		stakes = append(stakes, fmt.Sprintf("%s on %s", p.Stakes[bet], bet))
	}
	verb := "stakes"
	if p.House {
		verb = "takes"
	}
	return fmt.Sprintf("The %s starts with %s, and %s %s in every round.", p.whose(), p.Bankroll, verb, strings.Join(stakes, ", "))
}

func (s *Study) extent() string {
	sessions, rounds := odds.Grouped(s.sums.sessions), odds.Grouped(int64(s.plan.Session))
	text := fmt.Sprintf("%s sessions of up to %s rounds, seed %q", sessions, rounds, s.run.Seed)
	if s.run.Extent(s.Played).Interrupted {
		text += ", interrupted"
	}
	return text
}

// Text returns the report for a terminal.
func (s *Study) Text() string {
	d := s.document()
	summary := [][]string{
		{"Chance of ruin", odds.Figure(d.Ruin).Percent(2)},
		{"Its standard error", odds.Figure(d.RuinStandardError).Percent(2)},
		{"Sessions that end ahead", odds.Figure(d.Ahead).Percent(2)},
		{"Mean rounds played", fmt.Sprintf("%.1f", d.MeanRounds)},
	}
	spreads := [][]string{
		{"", "Result", "Drawdown"},
		{"Mean", d.Result.Mean.String(), d.Drawdown.Mean.String()},
		{"Std. dev.", d.Result.Deviation.String(), d.Drawdown.Deviation.String()},
	}
	for _, percent := range percentiles {
		name := fmt.Sprint("Percentile ", percent)
		spreads = append(spreads, []string{name, d.Result.Percentiles[percent].String(), d.Drawdown.Percentiles[percent].String()})
	}
	ruin := "Ruin means that the bets can no longer be placed."
	if s.plan.House {
		ruin = "Ruin means that the house could no longer pay the most that one round can cost it."
	}
	notes := []string{ruin, "A session's drawdown is the bankroll's largest fall from an earlier high.", d.Note}
	return fmt.Sprintf("%s\n%s\n%s\n\n%s\n%s\n%s\n",
		s.Title(), s.extent(), s.plan, odds.Columns(summary), odds.Columns(spreads), strings.TrimSpace(strings.Join(notes, "\n")))
}
