package main

import (
	"encoding"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

// describeSettings lists the keys that a settings file can have, with their defaults. No command prints those,
// so they come from the values that the file is decoded into.
func describeSettings(t *testing.T, all facts) {
	defaults, err := config.Parse(nil)
	gametest.Must(t, err)
	describeSetting(t, all, "file", reflect.ValueOf(defaults))
	for _, game := range games.All {
		describeSetting(t, all, "table of "+game.Name, reflect.ValueOf(game.Settings()))
	}
	describeDefaultLobby(t, all)
}

func describeSetting(t *testing.T, all facts, subject string, value reflect.Value) {
	all.add(subject, "setting")
	if value.Kind() == reflect.Pointer && value.IsNil() {
		describeSettingKeys(all, subject, value.Type())
		return
	}
	value = reflect.Indirect(value)
	switch {
	case isSingleSetting(value.Type()):
		all.add(subject, "default %s", settingText(t, value))
	case value.Kind() == reflect.Struct:
		for key, field := range settingFields(value.Type()) {
			describeSetting(t, all, subject+within+key, value.FieldByIndex(field.Index))
		}
	case value.Kind() == reflect.Map:
		describeSettingKeys(all, subject, value.Type())
		for key, item := range value.Seq2() {
			describeSetting(t, all, subject+within+strings.Trim(settingText(t, key), `"`), item)
		}
	default:
		describeSettingKeys(all, subject, value.Type())
		if value.Len() > 0 {
			all.add(subject, "default of %d items", value.Len())
		}
		for i := range value.Len() {
			describeSetting(t, all, fmt.Sprintf("%s[%d]", subject, i), value.Index(i))
		}
	}
}

// describeSettingKeys lists the keys inside a list, a map or an optional group, which may be empty by default.
func describeSettingKeys(all facts, subject string, of reflect.Type) {
	all.add(subject, "setting")
	switch {
	case of.Kind() == reflect.Pointer:
		describeSettingKeys(all, subject, of.Elem())
	case isSingleSetting(of):
	case of.Kind() == reflect.Struct:
		for key, field := range settingFields(of) {
			describeSettingKeys(all, subject+within+key, field.Type)
		}
	case of.Kind() == reflect.Map:
		describeSettingKeys(all, subject+within+"*", of.Elem())
	default:
		describeSettingKeys(all, subject+"[]", of.Elem())
	}
}

func isSingleSetting(of reflect.Type) bool {
	isGroup := of.Kind() == reflect.Struct || of.Kind() == reflect.Map || of.Kind() == reflect.Slice || of.Kind() == reflect.Array
	return !isGroup || reflect.PointerTo(of).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

// settingFields returns a struct's fields by their keys, with those of the structs that it embeds.
func settingFields(of reflect.Type) map[string]reflect.StructField {
	fields := map[string]reflect.StructField{}
	for _, field := range reflect.VisibleFields(of) {
		if key, _, _ := strings.Cut(field.Tag.Get("toml"), ","); key != "" && key != "-" {
			fields[key] = field
		}
	}
	return fields
}

func settingText(t *testing.T, value reflect.Value) string {
	if printable, isPrintable := reflect.TypeAssert[fmt.Stringer](value); isPrintable {
		return fmt.Sprintf("%q", printable)
	}
	return gametest.JSON(t, value.Interface())
}

// describeDefaultLobby asks a server without settings for its tables' rules. That covers the defaults
// that are worked out only after the file is read, such as each bet's odds and limits.
func describeDefaultLobby(t *testing.T, all facts) {
	server := install(t, "").serve()
	lobby := apitest.Into[struct{ Tables []struct{ ID, Game string } }](server.Get("/tables"))
	for _, table := range lobby.Tables {
		subject := "default table " + table.ID
		all.add(subject, "plays %s", table.Game)
		rules := apitest.Into[struct{ Rules any }](server.Get("/tables/" + table.ID)).Rules
		describeRule(t, all, subject, rules)
	}
}

func describeRule(t *testing.T, all facts, subject string, rule any) {
	switch rule := rule.(type) {
	case map[string]any:
		for key, field := range rule {
			describeRule(t, all, subject+within+key, field)
		}
	case []any:
		for i, item := range rule {
			describeRule(t, all, fmt.Sprintf("%s[%d]", subject, i), item)
		}
	case float64:
		// The last digits of a computed return depend on the processor.
		all.add(subject, "%.9g", rule)
	default:
		all.add(subject, "%s", gametest.JSON(t, rule))
	}
}
