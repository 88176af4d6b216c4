package config

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/sabot-games/sabot/internal/core/game"
)

// Field is a setting of a table that has a single value, and so fits into one field of a form.
type Field struct {
	Key, Doc string
	// Default is the default as it is typed, or "" if there is none.
	Default string
	// Choices lists every value, if there are only a few.
	Choices []string
	// Group is one of [FieldGroups].
	Group string

	kind reflect.Kind
}

// FieldsOf returns the fields of a game's table, apart from its id and its game. Only a game with a dealer has cameras.
func FieldsOf(g *game.Game) []Field {
	var fields []Field
	defaults := reflect.ValueOf(g.Settings()).Elem()
	for _, setting := range reflect.VisibleFields(defaults.Type()) {
		key, valueType := setting.Tag.Get("toml"), setting.Type
		if valueType.Kind() == reflect.Pointer {
			valueType = valueType.Elem()
		}
		if key == "" || key == "id" || key == "game" || !hasOneValue(valueType) {
			continue
		}
		field := Field{Key: key, Doc: setting.Tag.Get("doc"), Group: groupOf(key, valueType), kind: valueType.Kind()}
		if value := reflect.Indirect(defaults.FieldByIndex(setting.Index)); value.IsValid() {
			field.Default = fmt.Sprint(value)
		}
		if field.kind == reflect.Bool {
			field.Choices = []string{"true", "false"}
		} else if choices := setting.Tag.Get("enum"); choices != "" {
			field.Choices = strings.Split(choices, ",")
		}
		fields = append(fields, field)
	}
	if _, hasDealer := fieldNamed(defaults.Type(), "dealer"); !hasDealer {
		fields = slices.DeleteFunc(fields, func(field Field) bool { return field.Group == "Video" })
	}
	return fields
}

// FieldGroups has the headings of a table's form, in order.
var FieldGroups = []string{"Table", "Limits", "Rules", "Times", "Video"}

func groupOf(key string, setting reflect.Type) string {
	switch {
	case key == "name" || key == "hidden" || key == "dealer":
		return "Table"
	case setting == reflect.TypeFor[game.Money]():
		return "Limits"
	case setting == reflect.TypeFor[game.Duration]():
		return "Times"
	case strings.HasSuffix(key, "whep_url") || key == "require_video":
		return "Video"
	}
	return "Rules"
}

func hasOneValue(setting reflect.Type) bool {
	isText := reflect.PointerTo(setting).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
	return isText || setting.Kind() == reflect.String || setting.Kind() == reflect.Bool || setting.Kind() == reflect.Int
}

// Value converts the text that was typed into the field to the setting's type. An empty field gives nil, which stands for the default.
func (f Field) Value(typed string) (any, error) {
	typed = strings.TrimSpace(typed)
	switch {
	case typed == "":
		return nil, nil //nolint:nilnil // In a patch, nil removes the key.
	case f.kind == reflect.Bool:
		if !slices.Contains(f.Choices, typed) {
			return nil, game.BadSetting(f.Key, "must be true or false, not %.24q", typed)
		}
		return typed == "true", nil
	case f.kind == reflect.Int:
		number, err := strconv.ParseInt(typed, 10, 64)
		if err != nil {
			return nil, game.BadSetting(f.Key, "must be a whole number, not %.24q", typed)
		}
		return number, nil
	}
	return typed, nil
}

// fieldNamed returns the field of a struct of settings that a key stands for, in any case.
func fieldNamed(settings reflect.Type, key string) (reflect.StructField, bool) {
	if settings.Kind() == reflect.Struct {
		for _, field := range reflect.VisibleFields(settings) {
			if name := field.Tag.Get("toml"); name != "" && strings.EqualFold(name, key) {
				return field, true
			}
		}
	}
	return reflect.StructField{}, false
}
