package game

import (
	"cmp"
	"io"
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// Move is what a command asks for: a value of one of the game's [MoveType]s, a move that is [Due], or one that
// the table makes when it opens a state, such as [Configure].
type Move any

// Event is a fact for the journal: a value of one of the game's [EventType]s. It may hold secrets, such as a hidden card.
type Event any

// Command is a move and who sent it. The table has already checked the sender's role and the round.
type Command struct {
	Sender Sender
	Move   Move
}

// Needs is what must be read from the database before a command can be decided. The accounts of the sender and of the table are
// always read.
type Needs struct {
	// Players are those whom the command may pay. The table asks for them before the earlier commands of the batch have run,
	// but it reads the accounts of those commands' senders anyway.
	Players []ledger.PlayerID
	// Pools are the pools that the command may read or change.
	Pools []ledger.Account
	// LastBets asks for [Env.LastBets].
	LastBets bool

	// Round is the id of a round that has ended here. It asks for [Env.Past], and for the balances and debts of that round's
	// players. Only a move that is [MoveType.First] can ask for it.
	Round string
	// Player is someone whom the command names, and who must exist. It asks for their balance and debt.
	Player ledger.PlayerID
}

// Accounts returns the accounts of the Players and the Pools.
func (n Needs) Accounts() []ledger.Account {
	accounts := slices.Grow(slices.Clone(n.Pools), len(n.Players))
	for _, player := range n.Players {
		accounts = append(accounts, ledger.Player(player))
	}
	return accounts
}

// Env is all that a move may know of the world.
type Env struct {
	Sender Sender
	Now    time.Time
	Random io.Reader
	// Balance knows the accounts that [Needs] has asked for.
	Balance func(ledger.Account) money.Amount
	// Tariff is the sender's, at today's rate. See [Env.TariffAt].
	Tariff Tariff
	// DenominationOf returns today's denomination of a player whose account [Needs] has asked for.
	DenominationOf func(ledger.PlayerID) ledger.Denomination
	// Heaviest is the one with the greatest weight among the denominations that can be played at this table.
	Heaviest ledger.Denomination
	// LastBets is what the sender held in the last round that they played here.
	LastBets []SettledBet
	// Past is the round that [Needs.Round] names.
	Past *PastRound
	// HasWallet reports whether the money of a player whose account [Needs] has asked for stays with their operator.
	HasWallet func(ledger.PlayerID) bool
	// NewID returns an id for a call to a wallet. IsDebited is true if the wallet has agreed to the move's stakes.
	NewID     func() string
	IsDebited bool
	// Paused and Closed are true while the table is. A player's private state does not know that itself.
	Paused, Closed bool
}

// Player returns the sender's number, or 0 if the sender is no player.
func (env Env) Player() ledger.PlayerID {
	player, _ := env.Sender.Player()
	return player
}

// Step is an event, with when it happened and who caused it.
type Step struct {
	At    time.Time
	By    Sender
	Event Event
	// closedAt is when betting closed, if the game's own close has had to wait for wallets.
	closedAt time.Time
}

// ClosedAt returns the time for a step that closes betting to record.
func (s Step) ClosedAt() time.Time { return cmp.Or(s.closedAt, s.At) }

// Player returns the number of the player who caused the step, or 0 if no player did.
func (s Step) Player() ledger.PlayerID {
	player, _ := s.By.Player()
	return player
}
