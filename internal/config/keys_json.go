package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// LargestKeys is the most bytes that one table's keys can have, in TOML or in JSON.
const LargestKeys = largestSection

// PatchOf reads a patch from a JSON object.
func PatchOf(text []byte) (Keys, error) {
	var object Keys
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if !json.Valid(text) || decoder.Decode(&object) != nil || object == nil {
		return nil, errors.New("the settings must be one JSON object")
	}
	_, err := asTOML(object, nil)
	return object, err
}

// asTOML gives each number the type that it would have in TOML, in place, and refuses what TOML cannot hold.
func asTOML(value any, path []string) (_ any, err error) {
	if len(path) > mostKeyParts {
		return nil, fmt.Errorf("%.60s is nested too deeply", strings.Join(path, "."))
	}
	switch value := value.(type) {
	case json.Number:
		return numberOf(value, path)
	case Keys:
		for key, inner := range value {
			value[key], err = asTOML(inner, append(path, key))
			if err != nil {
				return nil, err
			}
		}
	case []any:
		for i, inner := range value {
			if hasNull(inner) {
				return nil, fmt.Errorf("%.60s cannot have null in it", strings.Join(path, "."))
			}
			value[i], err = asTOML(inner, append(path, fmt.Sprint(i)))
			if err != nil {
				return nil, err
			}
		}
	}
	return value, nil
}

// hasNull reports whether a list's item is null, or is a group with a null in it at any depth. Elsewhere in a patch null removes a
// key, but a list is always replaced whole, so there it has no meaning.
func hasNull(value any) bool {
	group, _ := value.(Keys)
	return value == nil || slices.ContainsFunc(slices.Collect(maps.Values(group)), hasNull)
}

func numberOf(number json.Number, path []string) (any, error) {
	if whole, err := number.Int64(); err == nil {
		return whole, nil
	}
	fraction, err := number.Float64()
	if err != nil {
		return nil, fmt.Errorf("%.60s is too large", strings.Join(path, "."))
	}
	return fraction, nil
}
