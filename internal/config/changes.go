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

// writtenIn returns a file's values by dotted key. A table's keys go by its id, so that moving it changes nothing.
func writtenIn(text []byte) map[string]string {
	var document map[string]any
	_ = toml.Unmarshal(text, &document) // It has been read once already.
	written := map[string]string{}
	var add func(key string, value any)
	add = func(key string, value any) {
		switch group, isGroup := value.(map[string]any); {
		case strings.HasSuffix(key, ".ice_servers") || strings.HasSuffix(key, "whep_url") || strings.HasSuffix(key, ".barcodes"):
			// These can hold a secret.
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
			add(fmt.Sprint("table.", settings["id"]), settings)
		}
	}
	return written
}

// Changes says how the settings differ from those that were written before, one key at a time.
func (c *Config) Changes(before map[string]string) (changes [][2]string) {
	keys := slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(c.Written)))
	for _, key := range slices.Compact(slices.Sorted(slices.Values(keys))) {
		if old, now := before[key], c.Written[key]; old != now {
			changes = append(changes, [2]string{key, fmt.Sprintf("from %s to %s", cmp.Or(old, "not set"), cmp.Or(now, "not set"))})
		}
	}
	return changes
}
