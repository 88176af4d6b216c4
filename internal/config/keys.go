package config

import (
	"maps"
	"reflect"
	"slices"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games"
)

// Keys is the settings of one [[table]] as they are written: a tree of values, without defaults. A group of settings, such as
// "bets", is a Keys again. A list counts as one value.
//
// Keys can also be a patch, as in RFC 7386, in which nil removes a key. No function here changes the Keys that it is given.
type Keys = map[string]any

// Patched returns keys with a patch applied. A group that the patch leaves empty is removed.
func Patched(keys, patch Keys) Keys {
	patched := Keys{}
	maps.Copy(patched, keys)
	for key, value := range patch {
		if inner, isGroup := value.(Keys); isGroup {
			old, _ := keys[key].(Keys)
			value = Patched(old, inner)
		}
		patched[key] = value
		if group, isGroup := value.(Keys); value == nil || isGroup && len(group) == 0 {
			delete(patched, key)
		}
	}
	return patched
}

// Difference returns the patch that turns before into after. It names single keys, and never a whole group, so that it leaves
// alone what someone else has added to the group.
func Difference(before, after Keys) Keys {
	patch := Keys{}
	for _, key := range slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after)) {
		oldGroup, wasGroup := before[key].(Keys)
		newGroup, isGroup := after[key].(Keys)
		switch {
		case isGroup || wasGroup && after[key] == nil:
			if inner := Difference(oldGroup, newGroup); len(inner) > 0 {
				patch[key] = inner
			}
		case !reflect.DeepEqual(before[key], after[key]):
			patch[key] = after[key]
		}
	}
	return patch
}

// Changes describes how after differs from before, for people to read. See [Written.ChangesSince].
func Changes(before, after Keys) [][2]string {
	old, now := Written{}, Written{}
	old.add("", withLists(before, asTyped))
	now.add("", withLists(after, asTyped))
	return now.ChangesSince(old)
}

// asTyped returns a list as one line of TOML.
func asTyped(list []any) any {
	text, _ := inline(list) // The list was decoded from TOML or JSON, so it can be encoded.
	return text
}

// withLists returns keys in which each list, at any depth, is replaced by what change makes of it.
func withLists(keys Keys, change func([]any) any) Keys {
	changed := Keys{}
	for key, value := range keys {
		switch inner := value.(type) {
		case Keys:
			value = withLists(inner, change)
		case []any:
			value = change(inner)
		}
		changed[key] = value
	}
	return changed
}

// Canonical spells the keys of a game's table as the manual does. The TOML library takes "Min_Bet" for "min_bet", so without
// this a patch could add a second spelling of a key in place of changing it.
func Canonical(keys Keys, gameName string) Keys {
	if known, exists := games.Named(gameName); exists {
		return canonical(keys, reflect.TypeOf(known.Settings()))
	}
	return canonical(keys, reflect.TypeFor[game.Listing]())
}

// canonical respells the keys that name a field of the type settings, at any depth. It leaves alone unknown keys, and the keys of a
// map, such as the codes under "barcodes".
func canonical(keys Keys, settings reflect.Type) Keys {
	if settings.Kind() == reflect.Pointer {
		settings = settings.Elem()
	}
	spelt := Keys{}
	for key, value := range keys {
		inner := settings
		if field, isKnown := fieldNamed(settings, key); isKnown {
			key = field.Tag.Get("toml")
			inner = field.Type
		} else if settings.Kind() == reflect.Map {
			inner = settings.Elem()
		}
		if group, isGroup := value.(Keys); isGroup {
			value = canonical(group, inner)
		}
		spelt[key] = value
	}
	return spelt
}
