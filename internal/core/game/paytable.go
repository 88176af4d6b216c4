package game

import "github.com/sabot-games/sabot/card"

// Watched is what a game tells the search for risks about its stored rounds. Both functions are optional.
type Watched struct {
	// PayTable reads a round's terms. Config is the table's [Setup.Config] as it is now, for what the terms lack, such as the number of
	// decks. It is nil if the table no longer exists.
	PayTable func(config any, terms []byte) (PayTable, error)
	// Cards reads a round's record. It returns the number of the shoe, and the cards that left it face up.
	Cards func(record []byte) (shoe int, shown []card.Card, err error)
}

// PayTable is the odds of the bets under one set of terms.
type PayTable struct {
	Bets map[string]Chance
	// SideBetRTPs returns the RTP of each side bet once some cards have left the shoe. It is nil in a game without a shoe.
	SideBetRTPs func(shown []card.Card) map[string]float64
}

// Chance is one bet's odds.
type Chance struct {
	// Pays is the highest prize, such as "8:1". It is empty if the bet has no such figure.
	Pays string
	// RTP and Variance are those of what comes back for a stake of 1.
	RTP, Variance float64
	// Side is +1 and -1 for the two bets that cancel each other out, and 0 for all others.
	Side      int
	IsSideBet bool
	// CanPush is false of a bet whose stake comes back alone only as a refund.
	CanPush bool
	// SpansRounds is true of a bet that several rounds decide together.
	SpansRounds bool
	// StandingOdds is x in the odds x:1 of a bet whose stake stays on the table when it wins, and otherwise 0.
	StandingOdds float64
}

// Decided returns the stake that a line of a result has decided, and what came back for it with that stake. It reports false
// for a refund.
func (c Chance) Decided(bet SettledBet) (stake, returned float64, isDecided bool) {
	stake, returned = float64(bet.Stake), float64(bet.Returned)
	if bet.Stake == 0 && c.StandingOdds > 0 {
		stake = returned / c.StandingOdds
		returned += stake
	}
	return stake, returned, c.CanPush || bet.Stake != bet.Returned
}
