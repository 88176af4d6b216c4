// Package risk looks through the rounds that have ended for what a risk manager should see, and keeps the queue in which staff review
// it. docs/guides/risk.md explains each kind of alert, and how often it is wrong.
//
// A [Watch] does the arithmetic, without any I/O. A [Scanner] feeds it the stored rounds, and stores what it remembers and finds.
// The tables do no work for either.
package risk

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

// Kind is what an alert is about. Kinds are stored, so none is ever renamed.
type Kind string

// The kinds. All but the last two are found by a [Watch].
const (
	OppositeBets Kind = "opposite-bets"
	Counting     Kind = "counting"
	PlayerLuck   Kind = "player-luck"
	DealerLuck   Kind = "dealer-luck"
	TableRTP     Kind = "table-rtp"
	LargeWin     Kind = "large-win"
	LargeStake   Kind = "large-stake"
	SelfCheck    Kind = "self-check"
	LostRegister Kind = "lost-register"
)

// Kinds lists the kinds.
var Kinds = []Kind{OppositeBets, Counting, PlayerLuck, DealerLuck, TableRTP, LargeWin, LargeStake, SelfCheck, LostRegister}

// Finding is one reason for an alert. It knows players by number only.
type Finding struct {
	Kind Kind `json:"kind"`
	// Subject says whom or what it is about, such as "player 7". Findings of one kind about one subject join the same open alert.
	Subject string          `json:"subject"`
	Player  ledger.PlayerID `json:"player_id,omitempty"`
	Partner ledger.PlayerID `json:"partner_id,omitempty"`
	// At is when the round ended that has led to it.
	At       time.Time  `json:"at"`
	Summary  string     `json:"summary"`
	Evidence []Evidence `json:"evidence"`
}

// Evidence is a fact about one round, which staff can open.
type Evidence struct {
	Round string `json:"round,omitempty"`
	Text  string `json:"text"`
}

// Round is a round that has ended, as it was first paid.
type Round struct {
	ID      store.RoundID
	Table   string
	EndedAt time.Time
	// Dealer is empty unless a person dealt.
	Dealer string
	// Terms identifies the odds, and Odds has them.
	Terms string
	Odds  *game.PayTable
	// Shoe is 0 in a game without one. Cards left the shoe face up in this round.
	Shoe  int
	Cards []card.Card
	// Plays is empty for a void.
	Plays []Play
}

// Play is one player's bets in a round.
type Play struct {
	ledger.Purse
	Bets []game.SettledBet
}

// decision is a bet that a round has decided. Its amounts are cents of the base currency.
type decision struct {
	game.Chance
	bet             string
	stake, returned float64
}

// Watch follows rounds, and remembers a few numbers for each player, dealer, shoe and pay table.
type Watch struct {
	// LargeWin and LargeStake are in the base currency. With 0, none is large.
	LargeWin, LargeStake money.Amount

	Findings []Finding

	players   map[ledger.PlayerID]*player
	dealers   map[string]*luck
	books     map[string]*book
	payTables map[payTableKey]*PayTable
}

// player is what is remembered of one player.
type player struct {
	Luck     luck     `json:"luck,omitzero"`
	Sides    sides    `json:"sides,omitempty"`
	SideBets sideBets `json:"side_bets,omitzero"`
}

// NewWatch returns a watch that has seen nothing.
func NewWatch(largeWin, largeStake money.Amount) *Watch {
	return &Watch{
		LargeWin: largeWin, LargeStake: largeStake,
		players: map[ledger.PlayerID]*player{}, dealers: map[string]*luck{}, books: map[string]*book{}, payTables: map[payTableKey]*PayTable{},
	}
}

// remembered returns what a map has for a key, which it first adds if need be.
func remembered[Key comparable, Memory any](all map[Key]*Memory, key Key) *Memory {
	if all[key] == nil {
		all[key] = new(Memory)
	}
	return all[key]
}

// Follow takes a book's next round. It needs those without a bet too, for their cards.
func (w *Watch) Follow(r *Round) {
	shoe := remembered(w.books, r.ID.Book)
	shoe.open(r)
	rtps := sync.OnceValue(func() map[string]float64 { return r.Odds.SideBetRTPs(shoe.shown()) })
	byBet := map[string]decision{}
	var present []ledger.PlayerID
	for _, play := range r.Plays {
		decisions := play.decisions(r.Odds)
		for _, d := range decisions {
			d.stake += byBet[d.bet].stake
			d.returned += byBet[d.bet].returned
			byBet[d.bet] = d
		}
		p := remembered(w.players, play.Player)
		w.followLuck(r, &p.Luck, decisions, Finding{Kind: PlayerLuck, Player: play.Player})
		w.followSideBets(r, play.Player, decisions, rtps)
		w.checkSize(r, play)
		if r.ID.Book == r.Table && p.Sides.note(r.ID, decisions) {
			present = append(present, play.Player)
		}
	}
	totals := slices.SortedFunc(maps.Values(byBet), func(a, b decision) int { return strings.Compare(a.bet, b.bet) })
	if r.Dealer != "" {
		w.followLuck(r, remembered(w.dealers, r.Dealer), totals, Finding{Kind: DealerLuck, Subject: "dealer " + r.Dealer})
	}
	w.followPayTable(r, totals)
	w.findPairs(r, present)
	shoe.close(r)
}

// decisions leaves out refunds, and what is no bet, such as a jackpot.
func (p Play) decisions(table *game.PayTable) (decisions []decision) {
	worth := 1.0
	if !p.Currency.IsBase() {
		worth, _ = p.ExactValue(1).Float64()
	}
	for _, bet := range p.Bets {
		chance, isBet := table.Bets[bet.Bet]
		if stake, returned, isDecided := chance.Decided(bet); isBet && isDecided {
			decisions = append(decisions, decision{chance, bet.Bet, stake * worth, returned * worth})
		}
	}
	return decisions
}

// find completes a finding about a round.
func (w *Watch) find(r *Round, f Finding) {
	f.At = r.EndedAt
	if f.Subject == "" {
		f.Subject = fmt.Sprint("player ", f.Player)
	}
	w.Findings = append(w.Findings, f)
}

func (w *Watch) checkSize(r *Round, play Play) {
	staked, returned := game.Totals(play.Bets)
	staked, returned = play.Value(staked), play.Value(returned)
	large := func(kind Kind, summary string) {
		evidence := Evidence{r.ID.String(), fmt.Sprintf("Staked %s, and got %s back.", staked, returned)}
		w.find(r, Finding{Kind: kind, Player: play.Player, Summary: summary, Evidence: []Evidence{evidence}})
	}
	if w.LargeWin > 0 && returned-staked >= w.LargeWin {
		large(LargeWin, fmt.Sprintf("Won %s in one round.", returned-staked))
	}
	if w.LargeStake > 0 && staked >= w.LargeStake {
		large(LargeStake, fmt.Sprintf("Staked %s in one round.", staked))
	}
}

func amount(cents float64) money.Amount { return money.Amount(math.Round(cents)) }

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }
