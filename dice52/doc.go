// Package dice52 implements the rules of Dice52: its board, its bets, and their exact probabilities and returns.
//
// One player, the shooter, throws two dice again and again. Every throw that is not a seven advances the game by one
// field along a track of 52 fields. A series is the throws from the start of the track until a seven or [LastField].
//
// # The main game
//
// Stakes in the main game are placed before a series, and a seven loses those that have not been paid yet.
//
//   - The base stake is a fixed amount that everyone in the main game must bet. It wins a prize at each chip field that
//     the series reaches. Part of it goes into a bonus pool, which pays the shooter who reaches the last field.
//   - A bet on an odds field wins if the series reaches that field.
//
// # Side bets
//
// Side bets can be placed before any throw. They are named after the colour of their fields on the board.
//
//   - A black bet is decided by the next throw.
//   - A white bet wins each time its double or total is thrown, and stays on the board until a seven.
//   - The black bet on a seven has a ladder. After a win, the player can collect, or ride: risk the win on another
//     seven, for the higher odds of the next rung.
//
// [Bet] says which throws win and lose. [Board] says what each bet pays, and computes its return to player (RTP).
// The package does not throw dice or keep track of a series.
package dice52
