package risk

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"math"
	"math/bits"
	"slices"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
)

// Two strangers can bet against each other for a whole evening, if one always takes Banker and the other Player. What they do not do is
// come, go, sit rounds out and change their stakes together. So a pair is judged by all the latest rounds of both, at any table. It gains
// a point for each round in which they mirrored each other, and loses more for every other round in which either bet.
const (
	lostForOtherRound = 2
	pairScore         = 60
	// closestStakes is the least that the smaller of a pair's average stakes can be, as a share of the larger.
	closestStakes = 0.7
	// leastChange is the factor by which a stake must rise or fall to count as changed.
	leastChange = 1.5
	// mostPartners allows for a ring of four. Someone who mirrors more players than that is just one of a crowd.
	mostPartners = 2

	stretchRounds = 32
	stretchesKept = 10
	// roundsPerSearch is how often the players of a round are compared.
	roundsPerSearch = 8
	mirroredShown   = 5
)

// sides is a player's latest bets on the two opposite sides, oldest first.
type sides []stretch

// stretch is a player's sides in [stretchRounds] rounds in a row at one table.
type stretch struct {
	Key uint32 `json:"key"`
	// Rounds has a bit for each round, for either side.
	Rounds [2]uint32 `json:"rounds"`
	// Raised and Lowered have a bit for each round whose stake had changed. Last is the latest stake, and Staked is their sum.
	Raised  uint32 `json:"raised,omitempty"`
	Lowered uint32 `json:"lowered,omitempty"`
	Last    int64  `json:"last"`
	Staked  int64  `json:"staked"`
}

func keyOf(round store.RoundID) uint32 {
	return crc32.ChecksumIEEE([]byte(round.Book)) + uint32(round.Number/stretchRounds)
}

// note remembers the side on which a player had more at stake. It reports false if there is none.
func (s *sides) note(round store.RoundID, decisions []decision) bool {
	var net float64
	for _, d := range decisions {
		net += float64(d.Side) * d.stake
	}
	if net == 0 {
		return false
	}
	key := keyOf(round)
	if s.at(key).Staked == 0 {
		*s = append((*s)[max(len(*s)-stretchesKept+1, 0):], stretch{Key: key})
	}
	s.at(key).add(bitOf(round), net)
	return true
}

func bitOf(round store.RoundID) uint32 { return 1 << (round.Number % stretchRounds) }

func (s *stretch) add(round uint32, net float64) {
	side, stake, before := 0, math.Ceil(math.Abs(net)), float64(s.Last)
	if net < 0 {
		side = 1
	}
	s.Rounds[side] |= round
	if before > 0 && stake >= before*leastChange {
		s.Raised |= round
	} else if before >= stake*leastChange {
		s.Lowered |= round
	}
	s.Last = int64(stake)
	s.Staked += s.Last
}

// at returns an empty stretch if there is none with that key.
func (s sides) at(key uint32) *stretch {
	for i := range s {
		if s[i].Key == key {
			return &s[i]
		}
	}
	return &stretch{}
}

// mirroring returns the rounds in which two players held opposite sides, and neither changed their stake alone.
func (s *stretch) mirroring(other *stretch) uint32 {
	opposite := s.Rounds[0]&other.Rounds[1] | s.Rounds[1]&other.Rounds[0]
	return opposite &^ (s.Raised ^ other.Raised) &^ (s.Lowered ^ other.Lowered)
}

func (s *stretch) played() uint32 { return s.Rounds[0] | s.Rounds[1] }

// suspect is a player who has bet often enough to be one of a pair.
type suspect struct {
	id           ledger.PlayerID
	sides        sides
	rounds       int
	averageStake float64
	partners     []*suspect
}

func suspectOf(id ledger.PlayerID, s sides) *suspect {
	found := &suspect{id: id, sides: s}
	var staked int64
	for i := range s {
		found.rounds += bits.OnesCount32(s[i].played())
		staked += s[i].Staked
	}
	found.averageStake = float64(staked) / float64(found.rounds)
	return found
}

// compare counts the rounds in which the two mirrored each other, and those in which either bet.
func (a *suspect) compare(b *suspect) (mirrored, either int) {
	either = a.rounds + b.rounds
	for i := range a.sides {
		for j := range b.sides {
			if own, other := &a.sides[i], &b.sides[j]; own.Key == other.Key {
				mirrored += bits.OnesCount32(own.mirroring(other))
				either -= bits.OnesCount32(own.played() & other.played())
			}
		}
	}
	return mirrored, either
}

// findPairs compares the players of a round with each other.
func (w *Watch) findPairs(r *Round, present []ledger.PlayerID) {
	if r.ID.Number%roundsPerSearch != roundsPerSearch-1 {
		return
	}
	var suspects []*suspect
	for _, id := range present {
		if s := suspectOf(id, w.players[id].Sides); s.rounds >= pairScore {
			suspects = append(suspects, s)
		}
	}
	matchPartners(suspects)
	for _, a := range suspects {
		for _, b := range a.partners {
			if a.id < b.id && max(len(a.partners), len(b.partners)) <= mostPartners {
				w.findPair(r, a, b)
			}
		}
	}
}

// matchPartners compares only those whose stakes are close.
func matchPartners(suspects []*suspect) {
	slices.SortFunc(suspects, func(a, b *suspect) int { return cmp.Compare(a.averageStake, b.averageStake) })
	for i, a := range suspects {
		for _, b := range suspects[i+1:] {
			if a.averageStake < closestStakes*b.averageStake {
				break
			}
			if len(a.partners) > mostPartners && len(b.partners) > mostPartners {
				continue
			}
			if mirrored, either := a.compare(b); mirrored-lostForOtherRound*(either-mirrored) >= pairScore {
				a.partners = append(a.partners, b)
				b.partners = append(b.partners, a)
			}
		}
	}
}

// findPair adds the finding about a pair. It then forgets both players' sides, so that it takes fresh rounds to find them again.
func (w *Watch) findPair(r *Round, a, b *suspect) {
	mirrored, either := a.compare(b)
	f := Finding{
		Kind: OppositeBets, Subject: fmt.Sprintf("players %d and %d", a.id, b.id), Player: a.id, Partner: b.id,
		Summary: fmt.Sprintf("They held opposite sides in %d of the last %d rounds in which either bet, with stakes of about %s and %s.",
			mirrored, either, amount(a.averageStake), amount(b.averageStake)),
	}
	for round := r.ID; round.Number > r.ID.Number-stretchRounds && round.Number > 0 && len(f.Evidence) < mirroredShown; round.Number-- {
		key := keyOf(round)
		if a.sides.at(key).mirroring(b.sides.at(key))&bitOf(round) != 0 {
			f.Evidence = slices.Insert(f.Evidence, 0, Evidence{round.String(), "They held opposite sides."})
		}
	}
	w.find(r, f)
	w.players[a.id].Sides = nil
	w.players[b.id].Sides = nil
}
