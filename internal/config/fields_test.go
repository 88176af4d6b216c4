package config_test

import (
	"slices"
	"testing"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/games/baccarat/live"
)

func TestAYesOrNoFieldRefusesAnyOtherText(t *testing.T) {
	fields := config.FieldsOf(live.Game)
	hidden := fields[slices.IndexFunc(fields, func(field config.Field) bool { return field.Key == "hidden" })]
	const withSpaces = " false "
	for typed, want := range map[string]any{"true": true, withSpaces: false, "": nil} {
		if got, err := hidden.Value(typed); err != nil || got != want {
			t.Errorf("%q gives %v, %v", typed, got, err)
		}
	}
	for _, typed := range []string{"yes", "True", "1"} {
		if got, err := hidden.Value(typed); err == nil {
			t.Errorf("%q is taken for %v", typed, got)
		}
	}
}
