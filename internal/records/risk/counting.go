package risk

import (
	"fmt"
	"slices"
	"time"

	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/ledger"
)

// A card counter makes their larger side bets when the cards that are left favour those bets. Each shoe is one piece of evidence,
// because a shoe that favours a bet does so for many rounds in a row. It is a hit if the cards took at least half of the house edge off
// the player's larger side bets in it, and a clear hit if they took all of it. The scores are about the log-likelihood ratios of a
// counter against an ordinary player who bets late in the shoe.
const (
	edgeLeftInHit   = 0.5
	scoreOfClearHit = 2.2
	scoreOfHit      = 1.2
	scoreOfMiss     = -1.8
	countingScore   = 8.5

	// A side bet is among a player's larger ones if it is at least largerShare of their largest. That shrinks with every shoe.
	largerShare = 0.5
	largestKept = 0.9

	longestShoe   = 2 * time.Hour
	mostOpenShoes = 16
	hitsShown     = 8
)

// book is what is remembered of a book: its last round, and the cards that its shoe has shown.
type book struct {
	Round int64 `json:"round"`
	Shoe  int   `json:"shoe,omitempty"`
	// Counts has how often each card has been shown.
	Counts []byte `json:"counts,omitempty"`
}

func (b *book) open(r *Round) {
	if r.Shoe != b.Shoe {
		*b = book{Shoe: r.Shoe, Counts: make([]byte, card.PerDeck+1)}
	}
}

func (b *book) close(r *Round) {
	b.Round = r.ID.Number
	for _, c := range r.Cards {
		if int(c) < len(b.Counts) {
			b.Counts[c]++
		}
	}
}

func (b *book) shown() (cards []card.Card) {
	for c, count := range b.Counts {
		for range count {
			cards = append(cards, card.Card(c))
		}
	}
	return cards
}

// sideBets is what is remembered of a player's side bets.
type sideBets struct {
	Largest float64      `json:"largest"`
	Open    []stakedShoe `json:"open,omitempty"`
	Score   float64      `json:"score,omitempty"`
	// Shoes and Hits count from when the score was last 0. Latest has the last few of those hits.
	Shoes  int        `json:"shoes,omitempty"`
	Hits   int        `json:"hits,omitempty"`
	Latest []Evidence `json:"latest,omitempty"`
}

// stakedShoe is a player's larger side bets in a shoe that may still be in play.
type stakedShoe struct {
	Book string    `json:"book"`
	Shoe int       `json:"shoe"`
	At   time.Time `json:"at"`
	// Expected is what Staked was to return, given the cards that were left. Usual is what it would from a full shoe.
	Staked   float64 `json:"staked"`
	Expected float64 `json:"expected"`
	Usual    float64 `json:"usual"`
	// Round and Bet are those of the last of these bets.
	Round string `json:"round"`
	Bet   string `json:"bet"`
}

func (w *Watch) followSideBets(r *Round, id ledger.PlayerID, decisions []decision, rtps func() map[string]float64) {
	s := &w.players[id].SideBets
	s.judgeShoesBefore(r)
	for _, d := range decisions {
		if !d.IsSideBet || d.stake < largerShare*s.Largest {
			continue
		}
		if rtp, isKnown := rtps()[d.bet]; isKnown {
			s.add(r, d, rtp)
		}
	}
	if s.Score >= countingScore {
		const text = "In %d of %d shoes, their larger side bets came when the cards that were left had raised those bets' RTP."
		summary := fmt.Sprintf(text, s.Hits, s.Shoes)
		w.find(r, Finding{Kind: Counting, Player: id, Summary: summary, Evidence: s.Latest})
		s.startOver()
	}
}

func (s *sideBets) startOver() { *s = sideBets{Largest: s.Largest, Open: s.Open} }

func (s *sideBets) add(r *Round, d decision, rtp float64) {
	i := slices.IndexFunc(s.Open, func(open stakedShoe) bool { return open.Book == r.ID.Book })
	if i < 0 {
		i = len(s.Open)
		s.Open = append(s.Open, stakedShoe{Book: r.ID.Book, Shoe: r.Shoe})
	}
	s.Largest = max(s.Largest, d.stake)
	open := &s.Open[i]
	open.At = r.EndedAt
	open.Staked += d.stake
	open.Expected += d.stake * rtp
	open.Usual += d.stake * d.RTP
	open.Round = r.ID.String()
	open.Bet = d.bet
}

// judgeShoesBefore scores the shoes that are over by the time of a round.
func (s *sideBets) judgeShoesBefore(r *Round) {
	isCrowded := len(s.Open) >= mostOpenShoes
	s.Open = slices.DeleteFunc(s.Open, func(open stakedShoe) bool {
		isOver := isCrowded || open.Book == r.ID.Book && open.Shoe != r.Shoe || r.EndedAt.Sub(open.At) > longestShoe
		if isOver {
			s.judge(open)
		}
		return isOver
	})
}

func (s *sideBets) judge(shoe stakedShoe) {
	s.Largest *= largestKept
	s.Shoes++
	rtp, usual := shoe.Expected/shoe.Staked, shoe.Usual/shoe.Staked
	if 1-rtp > edgeLeftInHit*(1-usual) {
		s.Score += scoreOfMiss
		if s.Score <= 0 {
			s.startOver()
		}
		return
	}
	if rtp >= 1 {
		s.Score += scoreOfClearHit
	} else {
		s.Score += scoreOfHit
	}
	s.Hits++
	const text = "In this shoe they put %s on side bets at an RTP of %s, where a full shoe has %s. The last was on %s in this round."
	s.Latest = append(s.Latest, Evidence{shoe.Round, fmt.Sprintf(text, amount(shoe.Staked), percent(rtp), percent(usual), shoe.Bet)})
	s.Latest = s.Latest[max(len(s.Latest)-hitsShown, 0):]
}
