// Package proof makes and checks the record of an automatic shoe or series. docs/reference/fairness.md is its specification.
package proof

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/sabot-games/sabot/internal/base/textfile"
	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/store"
)

// Read decodes a record. It refuses an unknown field, because a reader might think that the check had covered it.
func Read(text []byte) (record fair.Record, err error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	switch err := decoder.Decode(&record); {
	case errors.Is(err, io.EOF):
		return record, errors.New("it is empty")
	case err != nil:
		return record, fmt.Errorf("it is not the JSON that the history offers (%s)", explainJSON(text, err))
	case len(bytes.TrimSpace(text[decoder.InputOffset():])) > 0:
		return record, errors.New("more follows the record: a file holds one shoe or series")
	case record.Commitment == "" || record.Disclosure == "" || record.Rounds == nil:
		return record, errors.New(`it needs "commitment", "disclosure" and "rounds"`)
	}
	return record, checkKeys(json.NewDecoder(bytes.NewReader(text)))
}

func explainJSON(text []byte, err error) string {
	reason := fmt.Sprintf("%.120s", strings.TrimPrefix(err.Error(), "json: "))
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return "it is cut short: download it again"
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset := int(syntax.Offset) - 1
		return fmt.Sprintf("line %d: %s", textfile.LineAt(text, offset), cmp.Or(textfile.JSONSyntaxHint(text, offset), reason))
	}
	return reason
}

// checkKeys reads one JSON value, and refuses a key that is repeated or not in lower case. Go's decoder ignores the case of keys
// and takes the last of two, so without this a file could pass the check although another program reads it differently.
func checkKeys(decoder *json.Decoder) error {
	opening, err := decoder.Token()
	if _, nests := opening.(json.Delim); err != nil || !nests {
		return err
	}
	seen := map[json.Token]bool{}
	for decoder.More() {
		if opening == json.Delim('{') {
			key, err := decoder.Token()
			if err != nil || seen[key] || strings.Trim(fmt.Sprint(key), "abcdefghijklmnopqrstuvwxyz_") != "" {
				return fmt.Errorf("the key %.40q is misspelt or there twice", key)
			}
			seen[key] = true
		}
		if err := checkKeys(decoder); err != nil {
			return err
		}
	}
	_, err = decoder.Token()
	return err
}

// Check checks a record against its commitment, and returns what it has checked, such as "412 cards".
func Check(record fair.Record) (string, error) {
	terms, draws, err := record.Open()
	if err != nil {
		return "", err
	}
	name, _, _ := strings.Cut(terms, " ")
	g, known := games.Named(name)
	if !known {
		return "", fmt.Errorf("this Sabot has no game %.40q", name)
	}
	if g.Proof.Check == nil {
		return "", fmt.Errorf("the draws of %s cannot be checked", g.Name)
	}
	if err := checkOutline(record, g.Private); err != nil {
		return "", err
	}
	return g.Proof.Check(terms, draws, record.Rounds)
}

// checkOutline refuses a record whose table could have changed the draws after seeing the bets, without changing its seed:
// by claiming a player's seed at a shared table, by reordering rounds, or by voiding a solo round.
func checkOutline(record fair.Record, private bool) error {
	if record.PlayerSeed != "" && !private {
		return errors.New("it has a player's seed, which only a solo shoe can have")
	}
	var last store.RoundID
	for i, round := range record.Rounds {
		id := store.ParseRoundID(round.Round)
		switch {
		case id.Book == "" || i > 0 && (id.Book != last.Book || id.Number <= last.Number):
			return fmt.Errorf("round %.80q is out of place: a record has one table's rounds, in order", round.Round)
		case round.Void && private:
			return fmt.Errorf("round %.80q is void, which a solo round cannot be", round.Round)
		}
		last = id
	}
	return nil
}
