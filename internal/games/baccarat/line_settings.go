package baccarat

import (
	"encoding"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sabot-games/sabot/baccarat"
)

// mostValues is the longest list that a condition can have. No condition has more different values than that.
const mostValues = 10

// LineSettings is one of a bet's lines as it is written. Each condition in When has one value, or a list of values.
type LineSettings struct {
	When map[string]any `toml:"when"`
	Pays any            `toml:"pays"`
}

// definitionOf reads a bet's lines, and checks them for a shoe of any size.
func definitionOf(written []LineSettings) (baccarat.Definition, error) {
	lines := make(baccarat.Definition, len(written))
	for i, line := range written {
		if err := line.readInto(&lines[i]); err != nil {
			return nil, fmt.Errorf("in the bet's line %d, %w", i+1, err)
		}
	}
	return lines, lines.Check(baccarat.MaxDecks)
}

func (s LineSettings) readInto(line *baccarat.Line) error {
	if s.Pays == nil {
		return errors.New(`pays is missing: give odds such as "20:1", or "push"`)
	}
	if err := line.Pays.UnmarshalText(fmt.Append(nil, s.Pays)); err != nil {
		return fmt.Errorf("pays is wrong: %w", err)
	}
	readers := readersOf(&line.When)
	for _, name := range slices.Sorted(maps.Keys(s.When)) {
		read, isKnown := readers[name]
		if !isKnown {
			return fmt.Errorf("there is no condition %.40q, only %s", name, strings.Join(slices.Sorted(maps.Keys(readers)), ", "))
		}
		values, isList := s.When[name].([]any)
		if !isList {
			values = []any{s.When[name]}
		}
		if len(values) == 0 || len(values) > mostValues {
			return fmt.Errorf("%s must list from 1 to %d values", name, mostValues)
		}
		if err := read(values); err != nil {
			return fmt.Errorf("%s %w", name, err)
		}
	}
	return nil
}

// reader stores the values of one condition. Its error completes a sentence that starts with the condition's name.
type reader func(values []any) error

func readersOf(when *baccarat.Conditions) map[string]reader {
	const pairs = `"none", "mixed" or "suited"`
	return map[string]reader{
		"winner":        words(&when.Winner, `"player", "banker" or "tie"`),
		"player_total":  numbers(&when.PlayerTotal),
		"banker_total":  numbers(&when.BankerTotal),
		"winning_total": numbers(&when.WinningTotal),
		"margin":        numbers(&when.Margin),
		"player_cards":  numbers(&when.PlayerCards),
		"banker_cards":  numbers(&when.BankerCards),
		"cards":         numbers(&when.Cards),
		"natural":       flags(&when.Natural),
		"player_pair":   words(&when.PlayerPair, pairs),
		"banker_pair":   words(&when.BankerPair, pairs),
		"pairs_match":   flags(&when.PairsMatch),
	}
}

// listOf returns a reader that converts each value, and keeps it once.
func listOf[Value comparable](list *[]Value, wanted string, convert func(written any) (Value, bool)) reader {
	return func(values []any) error {
		for _, written := range values {
			value, fits := convert(written)
			if !fits {
				return fmt.Errorf("must be %s, not %.24q", wanted, fmt.Sprint(written))
			}
			if !slices.Contains(*list, value) {
				*list = append(*list, value)
			}
		}
		return nil
	}
}

func numbers(list *[]int) reader {
	return listOf(list, "a whole number without quotes or a decimal point", func(written any) (int, bool) {
		number, isWhole := written.(int64)
		return int(number), isWhole && number == int64(int(number))
	})
}

func flags(list *[]bool) reader {
	return listOf(list, "true or false without quotes", func(written any) (bool, bool) {
		flag, isFlag := written.(bool)
		return flag, isFlag
	})
}

func words[Value comparable](list *[]Value, wanted string) reader {
	return listOf(list, wanted, func(written any) (value Value, _ bool) {
		text, _ := written.(string)
		err := any(&value).(encoding.TextUnmarshaler).UnmarshalText([]byte(text))
		return value, err == nil && text != ""
	})
}
