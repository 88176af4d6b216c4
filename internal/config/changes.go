package config

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// Written has values as the log shows them, by dotted key, such as "guests.balance" or "table.main.decks".
// A table's keys contain its id and not its position, so reordering the tables is not a change.
type Written map[string]string

const tablePrefix = "table."

// writtenIn returns the values that a file sets.
func writtenIn(text []byte) Written {
	var document map[string]any
	_ = toml.Unmarshal(text, &document) // The caller has parsed this text already.
	written := Written{}
	tables, _ := document["table"].([]any)
	delete(document, "table")
	written.add("", document)
	for _, table := range tables {
		if settings, isTable := table.(map[string]any); isTable {
			written.add(fmt.Sprint(tablePrefix, idOf(settings)), settings)
		}
	}
	return written
}

func (w Written) add(key string, value any) {
	group, isGroup := value.(map[string]any)
	switch {
	case canHoldSecret(key):
		// A hash shows that the value changed without revealing it.
		w[key] = fmt.Sprintf("(a value with the hash %.4x)", sha256.Sum256(fmt.Append(nil, value)))
	case isGroup:
		for name, each := range group {
			w.add(strings.TrimPrefix(key+"."+name, "."), each)
		}
	default:
		w[key] = fmt.Sprint(value)
	}
}

// WithTablesOf returns a copy of w in which all values of tables are replaced by those in other.
func (w Written) WithTablesOf(other Written) Written {
	mixed := maps.Clone(w)
	maps.DeleteFunc(mixed, func(key, _ string) bool { return strings.HasPrefix(key, tablePrefix) })
	for key, value := range other {
		if strings.HasPrefix(key, tablePrefix) {
			mixed[key] = value
		}
	}
	return mixed
}

// canHoldSecret reports whether a setting's value must stay out of the log. It ignores case, as the TOML library does when
// it matches keys to settings.
func canHoldSecret(key string) bool {
	key = strings.ToLower(key)
	return slices.ContainsFunc([]string{".ice_servers", "whep_url", ".barcodes", ".webhook_url"}, func(ending string) bool {
		return strings.HasSuffix("."+key, ending)
	})
}

// idOf returns the value of a table's key "id", in whichever case that key is written.
func idOf(table map[string]any) any {
	for _, key := range []string{"id", "ID", "Id", "iD"} {
		if id, isSet := table[key]; isSet {
			return id
		}
	}
	return nil
}

// ChangesSince returns one pair for each key that differs, sorted by key: the key, and a description such as "from 8 to 6".
func (w Written) ChangesSince(before Written) (changes [][2]string) {
	keys := slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(w)))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		old, now := before[key], w[key]
		if old != now {
			changes = append(changes, [2]string{key, fmt.Sprintf("from %s to %s", cmp.Or(old, "not set"), cmp.Or(now, "not set"))})
		}
	}
	return changes
}
