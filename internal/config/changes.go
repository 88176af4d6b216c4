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

// writtenIn returns the values that a file sets, by dotted key, such as "guests.balance" or "table.main.decks".
// A table's keys contain its id and not its position, so reordering the tables is not a change.
func writtenIn(text []byte) map[string]string {
	var document map[string]any
	_ = toml.Unmarshal(text, &document) // The caller has parsed this text already.
	written := map[string]string{}
	var add func(key string, value any)
	add = func(key string, value any) {
		group, isGroup := value.(map[string]any)
		switch {
		case canHoldSecret(key):
			// A hash shows that the value changed without revealing it.
			written[key] = fmt.Sprintf("(a value with the hash %.4x)", sha256.Sum256(fmt.Append(nil, value)))
		case isGroup:
			for name, each := range group {
				add(strings.TrimPrefix(key+"."+name, "."), each)
			}
		default:
			written[key] = fmt.Sprint(value)
		}
	}
	tables, _ := document["table"].([]any)
	delete(document, "table")
	add("", document)
	for _, table := range tables {
		if settings, isTable := table.(map[string]any); isTable {
			add(fmt.Sprint("table.", idOf(settings)), settings)
		}
	}
	return written
}

// canHoldSecret reports whether a setting's value must stay out of the log. It ignores case, as the TOML library does when
// it matches keys to settings.
func canHoldSecret(key string) bool {
	key = strings.ToLower(key)
	return strings.HasSuffix(key, ".ice_servers") || strings.HasSuffix(key, "whep_url") || strings.HasSuffix(key, ".barcodes")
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

// Changes compares the settings with before, which is the Written of an earlier start. It returns one pair for each key
// that differs, sorted by key: the key, and a description such as "from 8 to 6".
func (c *Config) Changes(before map[string]string) (changes [][2]string) {
	keys := slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(c.Written)))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		old, now := before[key], c.Written[key]
		if old != now {
			changes = append(changes, [2]string{key, fmt.Sprintf("from %s to %s", cmp.Or(old, "not set"), cmp.Or(now, "not set"))})
		}
	}
	return changes
}
