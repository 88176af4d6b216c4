package betting

import (
	"maps"
	"slices"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// Crowd is a number of players and their money.
type Crowd struct {
	Players int `json:"players"`
	ledger.Mixed
}

// IsZero reports whether the crowd is empty. It hides the method of the sum, by which JSON would leave out a crowd without money.
func (c Crowd) IsZero() bool { return c.Players == 0 && c.Mixed.IsZero() }

// ConvertCrowds converts each crowd's money for a viewer, in place.
func ConvertCrowds[B Bet[B]](crowds map[B]Crowd, viewer game.Viewpoint) {
	for bet, crowd := range crowds {
		crowds[bet] = Crowd{Players: crowd.Players, Mixed: crowd.In(viewer.Denomination)}
	}
}

// Slips is the slips of all players at a table. A game's state embeds it. The zero value is a table without stakes.
type Slips[B Bet[B]] struct {
	ByPlayer map[ledger.PlayerID]*Slip[B] `json:"by_player"`
	// Crowds and Total are the sums of all slips. They are kept up to date, so that a view costs the same with any number
	// of players.
	Crowds map[B]Crowd  `json:"crowds"`
	Total  ledger.Mixed `json:"total"`
	// chips has this round's single stakes, for [Slips.share].
	chips map[chip[B]]Stakes[B]
}

type chip[B Bet[B]] struct {
	bet    B
	amount money.Amount
}

func (s *Slips[B]) slips() *Slips[B] { return s } //nolint:unused // It is called through [Table], which the linter misses.

// SlipOf returns a player's slip for reading. A player who has none gets an empty one.
func (s *Slips[B]) SlipOf(player ledger.PlayerID) *Slip[B] {
	if slip := s.ByPlayer[player]; slip != nil {
		return slip
	}
	return &Slip[B]{}
}

// PurseOf returns a player with the denomination of their slip.
func (s *Slips[B]) PurseOf(player ledger.PlayerID) ledger.Purse {
	return ledger.Purse{Player: player, Denomination: s.SlipOf(player).Denomination}
}

// Pinned is [game.Pinner] for a game in which a player has nothing in play but the stakes on their slip.
func (s *Slips[B]) Pinned(player ledger.PlayerID) (ledger.Denomination, bool) {
	slip := s.ByPlayer[player]
	if slip == nil || len(slip.Held) == 0 {
		return ledger.Denomination{}, false
	}
	return slip.Denomination, true
}

// Bettors returns the players who have a slip, in the order of their numbers.
func (s *Slips[B]) Bettors() []ledger.PlayerID { return slices.Sorted(maps.Keys(s.ByPlayer)) }

// ShownCrowds returns a copy of the sums by bet, for a view.
func (s *Slips[B]) ShownCrowds() map[B]Crowd {
	crowds := make(map[B]Crowd, len(s.Crowds))
	maps.Copy(crowds, s.Crowds)
	return crowds
}

// AtRisk returns the value of all players' stakes by bet, together with any that the event would add. The event can be nil.
func (s *Slips[B]) AtRisk(event game.Event) Stakes[B] {
	stakes := Stakes[B]{}
	if staked, adds := event.(interface{ added() Stakes[B] }); adds {
		maps.Copy(stakes, staked.added())
	}
	for bet, crowd := range s.Crowds {
		stakes[bet] += crowd.Amount
	}
	return stakes
}

// Note adds a command that moves no stake, such as sitting down, to the slip of the player who sent it.
func (s *Slips[B]) Note(step game.Step, command string) { s.GiveBack(step, command, Stakes[B]{}) }

// GiveBack takes stakes that go back to the step's player off their slip, and notes the command.
func (s *Slips[B]) GiveBack(step game.Step, command string, stakes Stakes[B]) {
	slip := s.open(step.Player())
	for bet, amount := range stakes {
		s.change(slip, bet, -amount)
	}
	slip.forget(stakes)
	slip.LeftOut = nil
	slip.Actions = append(slip.Actions, Action[B]{At: step.At, Command: command, Bets: stakes})
}

// Remove takes a stake that has been decided or refunded off a player's slip.
func (s *Slips[B]) Remove(player ledger.PlayerID, bet B, amount money.Amount) {
	s.change(s.open(player), bet, -amount)
}

// CarryOver ends a round in a game whose stakes can stand for several. Those that are left can no longer be undone, and the
// actions from now on belong to the next round.
func (s *Slips[B]) CarryOver() {
	s.chips = nil
	for player, slip := range s.ByPlayer {
		*slip = Slip[B]{Held: slip.Held, Denomination: slip.Denomination}
		if len(slip.Held) == 0 {
			delete(s.ByPlayer, player)
		}
	}
}

// Reset throws every slip away, once the stakes have been settled or refunded.
func (s *Slips[B]) Reset() { *s = Slips[B]{} }

func (s *Slips[B]) place(step game.Step, command string, tariff game.Tariff, stakes Stakes[B], leftOut []B) {
	slip := s.open(step.Player())
	slip.Denomination = tariff.Denomination
	slip.AwaitsDebit = tariff.HasWallet
	for bet, amount := range stakes {
		s.change(slip, bet, amount)
	}
	stakes = s.share(stakes)
	slip.Placed = append(slip.Placed, stakes)
	slip.LeftOut = leftOut
	slip.Actions = append(slip.Actions, Action[B]{At: step.At, Command: command, Bets: stakes})
}

// share returns equal stakes that are held already, if there are any. Most commands put one of a few chips on one bet, and a map for each
// would be the greater part of a crowd's memory.
func (s *Slips[B]) share(stakes Stakes[B]) Stakes[B] {
	if len(stakes) != 1 {
		return stakes
	}
	var placed chip[B]
	for bet, amount := range stakes {
		placed = chip[B]{bet, amount}
	}
	if s.chips == nil {
		s.chips = map[chip[B]]Stakes[B]{}
	}
	if s.chips[placed] == nil {
		s.chips[placed] = stakes
	}
	return s.chips[placed]
}

// open returns a player's slip for changing it, and makes one if there is none.
func (s *Slips[B]) open(player ledger.PlayerID) *Slip[B] {
	if s.ByPlayer == nil {
		s.ByPlayer = map[ledger.PlayerID]*Slip[B]{}
		s.Crowds = map[B]Crowd{}
	}
	if s.ByPlayer[player] == nil {
		s.ByPlayer[player] = &Slip[B]{Held: Stakes[B]{}}
	}
	return s.ByPlayer[player]
}

// change adds an amount, which can be negative, to a slip and to the sums. No map keeps a bet that nobody holds.
func (s *Slips[B]) change(slip *Slip[B], bet B, amount money.Amount) {
	crowd := s.Crowds[bet]
	if slip.Held[bet] == 0 {
		crowd.Players++
	}
	before := slip.Held[bet]
	slip.Held[bet] += amount
	crowd.Mixed = crowd.Changed(slip.Denomination, before, before+amount)
	s.Total = s.Total.Changed(slip.Denomination, before, before+amount)
	if slip.Held[bet] == 0 {
		crowd.Players--
		delete(slip.Held, bet)
	}
	s.Crowds[bet] = crowd
	if crowd.Players == 0 {
		delete(s.Crowds, bet)
	}
}

// StakesOf returns the sum of a player's stakes. A game that keeps stakes outside the slips adds those.
func (s *Slips[B]) StakesOf(player ledger.PlayerID) money.Amount { return s.SlipOf(player).Held.Sum() }
