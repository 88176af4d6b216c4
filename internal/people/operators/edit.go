package operators

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/store"
)

const (
	// LargestSettings is the limit of a request that changes an operator. Most of it is for the logo.
	LargestSettings = 256 << 10
	// AnyVersion is [Edit.Seen] for an admin who does not care what has changed meanwhile.
	AnyVersion = -1

	mostOperators = 1000
)

var validID = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,39}$`)

// Edit asks to make an operator, or to change the settings that it names.
type Edit struct {
	By, ID string
	// Patch has new values by their keys in [Settings]. A null puts a key back to its default.
	Patch map[string]json.RawMessage
	// Seen is the version that the admin has looked at, or 0 for an operator that must not exist yet.
	Seen int64
	// HasTable reports whether the server has a table with an id.
	HasTable func(id string) bool
}

// Put carries an edit out, all of it or nothing, and logs each change.
func (d *Directory) Put(ctx context.Context, edit Edit) (*Operator, error) {
	if !validID.MatchString(edit.ID) {
		return nil, refusal.Invalid("bad_setting", "An operator's id has 1 to 40 letters, digits, - and _, and starts with a letter or digit.")
	}
	if d.BeforeChange != nil {
		if err := d.BeforeChange(ctx); err != nil {
			return nil, err
		}
	}
	if err := d.change(ctx, edit.save); err != nil {
		return nil, err
	}
	return d.Roster().Operator(edit.ID)
}

func (e Edit) save(tx *store.Tx, roster *Roster) error {
	before, exists := roster.operators[e.ID]
	if !exists {
		before = &Operator{}
	}
	after, err := before.Written.patched(e.Patch)
	if err != nil {
		return err
	}
	if err := after.check(roster, e.HasTable); err != nil {
		return err
	}
	err = cmp.Or(e.keepCurrenciesInUse(tx, roster, before.Currencies, after.Currencies), e.keepWalletInUse(tx, before.Wallet, after.Wallet))
	if err != nil {
		return err
	}
	changes := changesBetween(before.Written, after)
	switch {
	case exists && len(changes) == 0:
		// A request that is sent twice succeeds twice.
		return nil
	case exists && e.Seen == 0 && before.Version > 0:
		return refusal.Conflict("operator_changed", "There is an operator %q already, or it has been changed since you looked.", e.ID)
	case e.Seen != AnyVersion && e.Seen != before.Version:
		return refusal.Conflict("operator_changed", "The operator %q has been made or changed since you looked.", e.ID)
	case !exists && len(roster.operators) >= mostOperators:
		return refusal.Conflict("too_many_operators", "A server has at most %d operators.", mostOperators)
	}
	entry := store.AuditEntry{Actor: e.By, Action: "add-operator", Subject: "operator " + e.ID, Detail: strings.Join(changes, "; ")}
	if exists {
		entry.Action = "change-operator"
	}
	text, err := json.Marshal(after)
	const query = `
		INSERT INTO operators (id, settings, version) VALUES (?, ?, (SELECT coalesce(max(version), 0) + 1 FROM operators))
		ON CONFLICT (id) DO UPDATE SET settings = excluded.settings, version = excluded.version`
	return errors.Join(err, tx.Exec(query, e.ID, string(text)), tx.Log(entry))
}

// keepCurrenciesInUse refuses to drop a currency that a player has. [Roster.Heaviest] knows only those that are listed.
func (e Edit) keepCurrenciesInUse(tx *store.Tx, roster *Roster, before, after []string) error {
	for _, code := range before {
		isImplied := code == roster.Base && (len(after) == 0 || e.ID == store.DefaultOperator)
		if isImplied || slices.Contains(after, code) {
			continue
		}
		const query = `SELECT EXISTS (SELECT 1 FROM players WHERE operator_id = ? AND currency = ?)`
		isInUse := false
		if err := tx.One(query, []any{e.ID, roster.currencyOf(code).String()}, &isInUse); err != nil || isInUse {
			return cmp.Or(err, wrong("currencies", "must keep %s, because the operator has players in it", code))
		}
	}
	return nil
}

// Keys returns the settings that are set, by their keys.
func (s Settings) Keys() (keys map[string]json.RawMessage) {
	text, _ := json.Marshal(s) // It has only text, numbers and lists of them.
	_ = json.Unmarshal(text, &keys)
	return keys
}

// patched decodes each new value on its own first, so that a refusal can name its key.
func (s Settings) patched(patch map[string]json.RawMessage) (Settings, error) {
	keys := s.Keys()
	for _, key := range slices.Sorted(maps.Keys(patch)) {
		if _, err := decodeSettings(map[string]json.RawMessage{key: patch[key]}); err != nil || key != strings.ToLower(key) {
			return s, badKey(key, err)
		}
		keys[key] = patch[key]
	}
	return decodeSettings(keys)
}

func decodeSettings(keys map[string]json.RawMessage) (s Settings, _ error) {
	text, err := json.Marshal(keys)
	if err != nil {
		return s, err
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&s)
	return s, err
}

func badKey(key string, err error) error {
	if mismatch, isMismatch := errors.AsType[*json.UnmarshalTypeError](err); isMismatch {
		return wrong(mismatch.Field, "cannot be a JSON %.24s", mismatch.Value)
	}
	if err == nil || strings.Contains(err.Error(), strconv.Quote(key)) {
		return refusal.Invalid("bad_setting", "An operator has no setting %.40q.", key)
	}
	return wrong(key, "is wrong: %.120s", strings.TrimPrefix(err.Error(), "json: "))
}

// changesBetween describes each setting that differs, for the audit log.
func changesBetween(before, after Settings) (changes []string) {
	was, is := before.Keys(), after.Keys()
	describe := func(key string, value json.RawMessage) string {
		switch {
		case value == nil:
			return "not set"
		case key == "wallet":
			var wallet Wallet
			_ = json.Unmarshal(value, &wallet) // It has just been encoded.
			return fmt.Sprintf("%s at %s with the key %.4x", wallet.Form, wallet.URL, sha256.Sum256([]byte(wallet.PublicKey)))
		case key == "logo":
			return fmt.Sprintf("the picture %.4x", sha256.Sum256(value))
		}
		return string(value)
	}
	all := slices.AppendSeq(slices.Collect(maps.Keys(was)), maps.Keys(is))
	for _, key := range slices.Compact(slices.Sorted(slices.Values(all))) {
		if !bytes.Equal(was[key], is[key]) {
			changes = append(changes, fmt.Sprintf("%s: %s → %s", key, describe(key, was[key]), describe(key, is[key])))
		}
	}
	return changes
}
