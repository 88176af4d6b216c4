// Package shoereader is what a table learns from a card-reading shoe, whatever its make. Package angeleye reads one make's
// protocol, and a game that can have such a shoe turns each [Signal] into an event.
package shoereader

import (
	"time"

	"github.com/sabot-games/sabot/card"
)

// Kind is what has happened at the shoe. The journal stores kinds, so none is ever renamed.
type Kind string

// The kinds of signal.
const (
	// Connected and Disconnected are about the link to the shoe.
	Connected    Kind = "connected"
	Disconnected Kind = "disconnected"
	// FramesLost means that the shoe has sent something that did not arrive.
	FramesLost Kind = "frames-lost"
	PowerOn    Kind = "power-on"

	// NewShoe has the card that is shown before the burn. No signal ever has the face of a burnt card.
	NewShoe Kind = "new-shoe"
	CutCard Kind = "cut-card"
	// Drawn has a place, and a card unless the shoe withholds its face. In that case, a Face with the same place follows.
	Drawn Kind = "drawn"
	Face  Kind = "face"
	// Overdrawn is a card that was drawn outside the coup. It has no face, because the card may be kept for the next round.
	// If it is thrown away instead, a ThrownAway with its face follows.
	Overdrawn  Kind = "overdrawn"
	ThrownAway Kind = "thrown-away"
	// Result is how the shoe thinks that the round has ended.
	Result Kind = "result"

	// Error has the error that the shoe shows, or none once that has been cleared.
	Error Kind = "error"
)

// Signal is one report from the shoe. It can hold a face that nobody has seen, so it must never be logged.
type Signal struct {
	Kind Kind `json:"kind"`
	// At is when the signal reached the server.
	At time.Time `json:"at"`
	// Place counts from 1 to 6 in the order of the deal: Player, Banker, Player, Banker, Player's third, Banker's third.
	Place   int       `json:"place,omitempty"`
	Card    card.Card `json:"card,omitempty"`
	Verdict Verdict   `json:"verdict,omitzero"`
	Error   string    `json:"error,omitempty"`
}

// Verdict is the result of a round according to the shoe.
type Verdict struct {
	// Winner is "player", "banker", "tie" or [Forced].
	Winner     string `json:"winner"`
	PlayerPair bool   `json:"player_pair,omitempty"`
	BankerPair bool   `json:"banker_pair,omitempty"`
}

// Forced stands in place of a winner if someone has ended the round at the shoe.
const Forced = "forced"
