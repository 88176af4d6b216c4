package jackpot

import (
	"slices"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// carried holds the contributions that do not yet make a whole cent for each pool.
var carried = ledger.Fraction("jackpot")

// Accounts returns all that a step which touches the jackpot needs, besides its house and its player.
func Accounts() []ledger.Account {
	accounts := []ledger.Account{carried, ledger.FractionSource}
	for _, level := range Levels {
		accounts = append(accounts, level.Pool())
	}
	return accounts
}

// Pools is what the jackpot's accounts held at one moment. An event keeps it, so that its money can be worked out again.
type Pools struct {
	Held    [len(Levels)]money.Amount `json:"held"`
	Carried int64                     `json:"carried"`
}

// Read returns the pools as they are now.
func Read(balance func(ledger.Account) money.Amount) Pools {
	pools := Pools{Carried: int64(balance(carried))}
	for _, level := range Levels {
		pools.Held[level] = balance(level.Pool())
	}
	return pools
}

// AreBelow reports whether a pool holds less than its starting value.
func (p Pools) AreBelow(terms Terms) bool {
	return slices.ContainsFunc(terms.Levels, func(l LevelTerms) bool { return p.Held[l.Level] < l.Start })
}

// Moves adds the jackpot's part to a step's outcome.
type Moves struct {
	Terms Terms
	// Pools is what the step found.
	Pools Pools
	House ledger.Account
}

// Fund fills each pool up to its starting value.
func (m Moves) Fund(outcome *game.Outcome) {
	m.noteReadings(outcome)
	for _, level := range m.Terms.Levels {
		outcome.Transfer(m.House, level.Level.Pool(), max(level.Start-m.Pools.Held[level.Level], 0), ledger.Funding)
	}
}

// Contribute splits the house's share of a stake between the pools, and carries what is left of a cent forward.
func (m Moves) Contribute(outcome *game.Outcome, stake money.Amount) {
	const centForEach = int64(len(Levels)) * ledger.PartsPerCent
	m.noteReadings(outcome)
	owed := m.Pools.Carried + int64(stake)*m.Terms.Contribution.millionths
	for _, level := range Levels {
		outcome.Transfer(m.House, level.Pool(), money.Amount(owed/centForEach), ledger.Contribution)
	}
	change := money.Amount(owed%centForEach - m.Pools.Carried)
	outcome.Transfer(ledger.FractionSource, carried, max(change, 0), ledger.Carry)
	outcome.Transfer(carried, ledger.FractionSource, max(-change, 0), ledger.Carry)
}

// Pay gives a player a whole pool, and starts it again.
func (m Moves) Pay(outcome *game.Outcome, player ledger.PlayerID, level Level) {
	m.noteReadings(outcome)
	outcome.Prize = game.Prize{Player: player, Level: level.String(), Amount: m.Pools.Held[level]}
	outcome.Transfer(level.Pool(), ledger.Player(player), outcome.Prize.Amount, ledger.Prize)
	outcome.Transfer(m.House, level.Pool(), m.Terms.Levels[level].Start, ledger.Funding)
}

func (m Moves) noteReadings(outcome *game.Outcome) {
	outcome.Readings = map[ledger.Account]money.Amount{carried: money.Amount(m.Pools.Carried)}
	for _, level := range Levels {
		outcome.Readings[level.Pool()] = m.Pools.Held[level]
	}
}
