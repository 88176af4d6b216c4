// Package baccarat is what the live and the solo baccarat table have in common: bets, stakes, odds, hands and committed shoes.
package baccarat

import "github.com/sabot-games/sabot/internal/core/betting"

type (
	// Stakes is an amount for each of some bets.
	Stakes = betting.Stakes[Bet]
	// Settlement says what comes back for a stake.
	Settlement = betting.Settlement[Bet]
)

// StakeBack is the settlement of a void.
var StakeBack = betting.StakeBack[Bet]()
