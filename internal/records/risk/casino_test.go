package risk_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/internal/records/risk"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/money"
)

// table deals real shoes under the settings of the default lobby's table "side-bets".
type table struct {
	id, dealer string
	model      *common.Model
	odds       game.PayTable
	random     *rand.Rand

	round, inShoe, shoe int
	rest, shown         []card.Card
	// last is the side that won last, and rtps is what a perfect counter knows of the next round.
	last common.Bet
	rtps map[string]float64
	// coup is the next round's, which only a cheat looks at.
	coup baccarat.Coup
}

func newTable(t testing.TB, id string, random *rand.Rand) *table {
	unchanged := func(game.Settings) (bool, error) { return false, nil }
	subject, _, err := config.Choice{Game: "baccarat", Table: "side-bets", Change: unchanged}.Subject()
	gametest.Must(t, err)
	at := &table{id: id, model: subject.Model.(common.Modelled).Shoe(), random: random, last: common.Banker}
	at.odds, err = at.model.Offer.PayTable(at.model.Plan.Decks)
	gametest.Must(t, err)
	at.open()
	return at
}

func (t *table) open() {
	if plan := t.model.Plan; len(t.rest) < plan.Cut {
		t.rest = card.Decks(plan.Decks)
		t.random.Shuffle(len(t.rest), func(i, j int) { t.rest[i], t.rest[j] = t.rest[j], t.rest[i] })
		t.rest = t.rest[plan.Burnt(t.rest[0]):]
		t.shown, t.inShoe = nil, 0
		t.shoe++
	}
	t.round++
	t.inShoe++
	t.coup, t.rest, _ = baccarat.Play(t.rest)
	t.rtps = nil
}

func (t *table) rtpOf(bet common.Bet) float64 {
	if t.rtps == nil {
		t.rtps = t.odds.SideBetRTPs(t.shown)
	}
	return t.rtps[bet.String()]
}

func (t *table) takes(bet common.Bet) bool {
	until := t.model.Offer.Bets[bet].UntilRound
	return !bet.IsSideBet() || t.inShoe <= t.model.SideBetsUntilRound && (until == 0 || t.inShoe <= until)
}

type stake struct {
	bet    common.Bet
	amount money.Amount
}

// settle returns a player's part in the round, without the bets that are closed.
func (t *table) settle(player ledger.PlayerID, stakes ...stake) risk.Play {
	play, pays := risk.Play{Purse: ledger.Purse{Player: player}}, t.model.Offer.Settlement(t.coup)
	for _, s := range stakes {
		if t.takes(s.bet) {
			play.Bets = append(play.Bets, game.SettledBet{Bet: s.bet.String(), Stake: s.amount, Returned: pays(s.bet, s.amount)})
		}
	}
	return play
}

// end shows the round to a watch, and opens the next.
func (t *table) end(w *risk.Watch, plays ...risk.Play) {
	cards := slices.Concat(t.coup.Player, t.coup.Banker)
	w.Follow(&risk.Round{
		ID: store.RoundID{Book: t.id, Number: int64(t.round)}, Table: t.id, EndedAt: time.Unix(30*int64(t.round), 0), Dealer: t.dealer,
		Terms: "terms", Odds: &t.odds, Shoe: t.shoe, Cards: cards, Plays: plays,
	})
	t.shown = append(t.shown, cards...)
	if winner := common.Bet(t.coup.Winner().String()); winner != common.Tie {
		t.last = winner
	}
	t.open()
}

func other(side common.Bet) common.Bet {
	if side == common.Banker {
		return common.Player
	}
	return common.Banker
}

func oneOf[Value any](random *rand.Rand, values ...Value) Value {
	return values[random.IntN(len(values))]
}

// party is one or two accounts that come and go together. It returns their plays in a round.
type party func(*table) []risk.Play

type sitting struct {
	party
	table, from, to int
}

// casino has parties sit at its tables, each in some sittings that do not overlap.
type casino struct {
	random   *rand.Rand
	tables   []*table
	rounds   int
	arrivals map[int][]sitting
	players  ledger.PlayerID
}

func newCasino(t testing.TB, seed uint64, tables, rounds int) *casino {
	c := &casino{random: rand.New(rand.NewPCG(seed, 22)), rounds: rounds, arrivals: map[int][]sitting{}}
	for i := range tables {
		c.tables = append(c.tables, newTable(t, fmt.Sprint("t", i), c.random))
		c.tables[i].dealer = fmt.Sprint("d", i)
	}
	return c
}

func (c *casino) newPlayer() ledger.PlayerID {
	c.players++
	return c.players
}

// invite spreads sittings evenly over a span of rounds. Each lasts from shortest to longest rounds.
func (c *casino) invite(p party, sittings, shortest, longest, from, to int) {
	slot := (to - from) / sittings
	for i := range sittings {
		length := min(shortest+c.random.IntN(longest-shortest+1), slot)
		start := from + i*slot + c.random.IntN(slot-length+1)
		c.arrivals[start] = append(c.arrivals[start], sitting{p, c.random.IntN(len(c.tables)), start, start + length})
	}
}

// play returns the findings, and the number of results that have led to them.
func (c *casino) play() (_ []risk.Finding, results int) {
	w := risk.NewWatch(0, 0)
	var seated []sitting
	for round := range c.rounds {
		seated = slices.DeleteFunc(append(seated, c.arrivals[round]...), func(s sitting) bool { return s.to <= round })
		plays := make([][]risk.Play, len(c.tables))
		for _, s := range seated {
			plays[s.table] = append(plays[s.table], s.party(c.tables[s.table])...)
		}
		for i, t := range c.tables {
			plays[i] = slices.DeleteFunc(plays[i], func(p risk.Play) bool { return len(p.Bets) == 0 })
			results += len(plays[i])
			t.end(w, plays[i]...)
		}
	}
	return w.Findings, results
}
