// Package baccarat implements punto banco: the drawing rules, thirty bets, any bets of your own, and their exact odds
// for any shoe.
//
// A round of baccarat is called a coup. It deals two hands, named Player and Banker, of two or three cards each.
// Fixed rules decide who draws, and the hand whose total is closer to 9 wins. People bet on either hand, on a tie,
// or on a side bet.
//
// # Dealing and paying
//
// [Play] deals a whole [Coup] from a list of cards, and [Coup.Deal] adds one card at a time. [PayTable.Settle] returns
// the payout of a [Bet] on a finished coup.
//
// # Exact odds
//
// [NewShoe] and [Shoe.Without] describe the cards that are left. [Analyse] counts every way in which the next coup can be
// dealt from them, and the resulting [Analysis] gives each bet's probability, return to player (RTP) and variance as
// exact fractions.
//
// # Further bets, and your own
//
// Every bet is a [Definition]: a list of lines, each with [Conditions] and a [Prize]. [PayTable.Definition] returns those of
// the twenty [Bets], and [FurtherBets] returns ten more. [Definition.Settle] pays any of them on a coup's [Ending], and a
// [Formula] gives its exact odds from an [Analysis].
//
// The package does not shuffle and has no source of randomness. Its functions are safe for concurrent use.
package baccarat
