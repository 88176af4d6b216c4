package config_test

import (
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/testkit/seeded"
)

func someKeys(depth int) *rapid.Generator[config.Keys] {
	listWithAGroup := []any{config.Keys{"z": config.Keys{"n": "a\nb"}}, "y"}
	values := []*rapid.Generator[any]{rapid.Int64Range(0, 2).AsAny(), rapid.SampledFrom([]any{"x", []any{"y"}, true, listWithAGroup})}
	if depth > 0 {
		values = append(values, someKeys(depth-1).AsAny())
	}
	return rapid.MapOfN(rapid.SampledFrom([]string{"a", "b", "c.d"}), rapid.OneOf(values...), 1, 3)
}

func TestADifferenceTurnsOneSetOfKeysIntoTheOtherAndBothSurviveTOML(t *testing.T) {
	seeded.Check(t, 300, func(t *rapid.T) {
		before, after := someKeys(2).Draw(t, "before"), someKeys(2).Draw(t, "after")
		if got := config.Patched(before, config.Difference(before, after)); !reflect.DeepEqual(got, after) {
			t.Errorf("got %v", got)
		}
		text, _ := config.KeysText(after)
		if read, err := config.ParseKeys(text); err != nil || !reflect.DeepEqual(read, after) {
			t.Errorf("%s is read as %v, %v", text, read, err)
		}
	})
}

func TestRemovingAGroupLeavesWhatSomeoneElseHasAddedToIt(t *testing.T) {
	fromFile := config.Keys{"bets": config.Keys{"tie": "file"}}
	stored := config.Keys{"bets": config.Keys{"tie": "file", "big": "office"}}
	got := config.Patched(stored, config.Difference(fromFile, config.Keys{}))
	if !reflect.DeepEqual(got, config.Keys{"bets": config.Keys{"big": "office"}}) {
		t.Errorf("got %v", got)
	}
}

func TestAListIsDescribedAsItIsTyped(t *testing.T) {
	const list = `[{field = 12, pays = '6.00'}]`
	keys, _ := config.ParseKeys("board.chip_fields = " + list)
	if got := config.Changes(nil, keys); len(got) != 1 || got[0] != [2]string{"board.chip_fields", "from not set to " + list} {
		t.Errorf("got %q", got)
	}
}

func TestABetsLinesAreWrittenAsTheyAreTyped(t *testing.T) {
	const lines = "lines = [\n  {pays = '20:1', when = {margin = [1, 2]}},\n  {pays = 'push', when = {winner = 'tie'}},\n]\n"
	keys, _ := config.ParseKeys(lines)
	if text, err := config.KeysText(keys); text != lines {
		t.Errorf("got %s, %v", text, err)
	}
}
