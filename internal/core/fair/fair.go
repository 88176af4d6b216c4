// Package fair makes automatic shuffles and dice throws that players can verify afterwards.
//
// It is a commit-and-reveal scheme. Before a shoe or series starts, the table draws a secret [Seed] and publishes its
// commitment, a hash. Every card or die is derived from the seed through [Draws]. When the shoe or series is over, the table
// publishes the disclosure, which is the text that was hashed and contains the seed. Anyone can then check the hash and
// repeat the draws. docs/reference/fairness.md is the specification.
package fair

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"strconv"
)

// version identifies both the format of the disclosure and the way that draws are derived. A change to either needs
// a new version.
const version = "sabot/1"

// Seed is the secret behind one shoe or series.
type Seed [32]byte

// NewSeed reads a seed from random.
func NewSeed(random io.Reader) (Seed, error) {
	var seed Seed
	if _, err := io.ReadFull(random, seed[:]); err != nil {
		return Seed{}, fmt.Errorf("drawing a seed: %w", err)
	}
	return seed, nil
}

// MarshalText writes the seed in hexadecimal.
func (s Seed) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, s[:]), nil }

// UnmarshalText reads 64 hexadecimal digits.
func (s *Seed) UnmarshalText(text []byte) error {
	if len(text) != hex.EncodedLen(len(s)) {
		return fmt.Errorf("a seed has 64 hexadecimal digits, not %d", len(text))
	}
	if _, err := hex.Decode(s[:], text); err != nil {
		return fmt.Errorf("reading a seed: %w", err)
	}
	return nil
}

// Disclosure returns the text that reveals the seed, which is published when the shoe or series is over. The terms are the
// name of the game, followed by every setting that affects the draws, such as "decks=8 burn=true cut=14".
func (s Seed) Disclosure(terms string) string {
	return fmt.Sprintf("%s %s seed=%x", version, terms, s[:])
}

// Commitment returns the SHA-256 of the disclosure, which is published before the seed is used.
func (s Seed) Commitment(terms string) string { return CommitmentOf(s.Disclosure(terms)) }

// CommitmentOf returns the commitment for a disclosure: its SHA-256, in hexadecimal.
func CommitmentOf(disclosure string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(disclosure)))
}

// Draws is a deterministic stream of random bytes. Block n of the stream, counted from 0, is the HMAC-SHA256 of
// "PLAYERSEED:n" with the seed as its key.
type Draws struct {
	seed       Seed
	playerSeed string
	blocks     int64
	mac        hash.Hash
	// buffer holds the latest block, of which unread is the end.
	buffer, unread []byte
}

// Draws returns the seed's stream, from its start. playerSeed is text that a player contributed, or "" if there is none.
func (s Seed) Draws(playerSeed string) *Draws { return &Draws{seed: s, playerSeed: playerSeed} }

// Below returns a number from 0 to n-1, each as likely as any other.
func (d *Draws) Below(n int) int {
	const words = 1 << 32
	// A 32-bit word at or above the last whole multiple of n is skipped, because it would favour low numbers.
	limit := words - words%uint64(n)
	for {
		if word := uint64(d.word()); word < limit {
			return int(word % uint64(n))
		}
	}
}

func (d *Draws) word() uint32 {
	var word [4]byte
	_, _ = d.Read(word[:]) // It cannot fail.
	return binary.BigEndian.Uint32(word[:])
}

// Read fills p with the next bytes of the stream.
func (d *Draws) Read(p []byte) (int, error) {
	for rest := p; len(rest) > 0; {
		if len(d.unread) == 0 {
			d.nextBlock()
		}
		n := copy(rest, d.unread)
		rest = rest[n:]
		d.unread = d.unread[n:]
	}
	return len(p), nil
}

func (d *Draws) nextBlock() {
	if d.mac == nil {
		d.mac = hmac.New(sha256.New, d.seed[:])
	}
	d.mac.Reset()
	d.buffer = append(append(d.buffer[:0], d.playerSeed...), ':')
	d.buffer = strconv.AppendInt(d.buffer, d.blocks, 10)
	d.mac.Write(d.buffer)
	d.buffer = d.mac.Sum(d.buffer[:0])
	d.unread = d.buffer
	d.blocks++
}

// Shuffle puts items in a uniformly random order, fixing them from the front (Fisher–Yates).
func Shuffle[Item any](draws *Draws, items []Item) { ShuffleFront(draws, items, len(items)) }

// ShuffleFront is [Shuffle] for a caller who needs only the first count items. The others are left in some order.
func ShuffleFront[Item any](draws *Draws, items []Item, count int) {
	for i := range min(count, len(items)-1) {
		j := i + draws.Below(len(items)-i)
		items[i], items[j] = items[j], items[i]
	}
}
