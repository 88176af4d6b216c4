package fair

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
)

// Record is everything needed to verify a finished shoe or series: its seed, and the cards or dice of its rounds.
type Record struct {
	Commitment string       `json:"commitment"`
	Disclosure string       `json:"disclosure" doc:"The text whose SHA-256 is the commitment. It ends with the seed."`
	PlayerSeed string       `json:"player_seed" doc:"Empty unless a solo player gave one."`
	Rounds     []ShownRound `json:"rounds" doc:"Oldest first."`
}

// ShownRound is the cards or dice that players saw in one round.
type ShownRound struct {
	Round string          `json:"round"`
	Void  bool            `json:"void,omitempty" doc:"A voided round may be unfinished."`
	Shown json.RawMessage `json:"shown" doc:"The cards or dice, from the round's record."`
}

// Difference is the error for the first card or throw in a record that is not the one its seed gives.
type Difference struct {
	Round string
	// Place is a card or a throw, such as "Banker's second card".
	Place string
	// Shown is what the record has there, and Due is what the seed gives. Either is empty if it has no card or throw there.
	Shown, Due string
}

func (d *Difference) Error() string {
	return fmt.Sprintf("in round %.80q, %s differs: the record has %s, and the seed gives %s",
		d.Round, d.Place, cmp.Or(d.Shown, "none"), cmp.Or(d.Due, "none"))
}

// Open checks that the disclosure matches the commitment. It returns the disclosure's terms, and the draws of its seed.
func (r Record) Open() (terms string, draws *Draws, err error) {
	if hash := CommitmentOf(r.Disclosure); hash != r.Commitment {
		return "", nil, fmt.Errorf("the disclosure does not match the commitment: its SHA-256 is %s", hash)
	}
	rest, known := strings.CutPrefix(r.Disclosure, version+" ")
	terms, secret, _ := strings.Cut(rest, " seed=")
	var seed Seed
	if !known || seed.UnmarshalText([]byte(secret)) != nil || seed.Disclosure(terms) != r.Disclosure {
		return "", nil, fmt.Errorf("the disclosure is not written as %s has it", version)
	}
	return terms, seed.Draws(r.PlayerSeed), nil
}

// ReadShown decodes a round's cards or dice into the game's own type. It fails on a field that the type does not have.
func ReadShown[Shown any](round ShownRound) (shown Shown, err error) {
	decoder := json.NewDecoder(bytes.NewReader(round.Shown))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&shown); err != nil {
		return shown, fmt.Errorf("what round %.80q showed cannot be read: %w", round.Round, err)
	}
	return shown, nil
}
