package config

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/sabot-games/sabot/internal/game"
)

// section is the lines of a settings file that belong to one [[table]], or to none. All other lines are left blank.
// So each table can be read strictly into its own game's settings, and errors keep the file's line numbers.
type section struct {
	lines [][]byte
	// keyLines has the line of each dotted key, without the leading "table.". The key "" is where the section starts.
	keyLines map[string]int
}

func newSection(start int) *section { return &section{keyLines: map[string]int{"": start}} }

func (s *section) text() []byte { return bytes.Join(s.lines, []byte("\n")) }

// set puts text on a line after all that the section has so far.
func (s *section) set(line int, text []byte) {
	s.lines = append(s.lines, make([][]byte, line-len(s.lines))...)
	s.lines[line-1] = text
}

func split(text []byte) (top *section, tables []*section, err error) {
	top = newSection(1)
	if err := toml.Unmarshal(text, new(map[string]any)); err != nil {
		return nil, nil, top.explain(err)
	}
	lines := append(bytes.Split(text, []byte("\n")), nil)
	owner, copied := top, 0
	copyUpTo := func(line int) {
		for ; copied < line; copied++ {
			owner.set(copied+1, bytes.TrimSuffix(lines[copied], []byte("\r")))
		}
	}
	var parser unstable.Parser
	var header []string
	for parser.Reset(text); parser.NextExpression(); {
		kind := parser.Expression().Kind
		key, line := keyOf(&parser)
		copyUpTo(line - 1)
		if kind == unstable.KeyValue {
			key = slices.Concat(header, key)
		} else {
			header = key
		}
		switch {
		case key[0] != "table":
			owner = top
		case len(key) == 1 && kind == unstable.ArrayTable:
			owner = newSection(line)
			tables = append(tables, owner)
			owner.set(line, []byte("[table]"))
			copied = line
		case len(tables) == 0:
			return nil, nil, fmt.Errorf("line %d: each table starts with a line [[table]]", line)
		default:
			owner = tables[len(tables)-1]
		}
		// A fault in a group of settings is shown at the group's first line.
		for n := range key {
			if group := dotted(key[:n+1]); owner.keyLines[group] == 0 {
				owner.keyLines[group] = line
			}
		}
	}
	copyUpTo(len(lines))
	return top, tables, parser.Error()
}

func keyOf(parser *unstable.Parser) (key []string, line int) {
	for parts := parser.Expression().Key(); parts.Next(); {
		key = append(key, string(parts.Node().Data))
		line = parser.Shape(parts.Node().Raw).Start.Line
	}
	return key, line
}

func dotted(key []string) string {
	if len(key) > 0 && key[0] == "table" {
		key = key[1:]
	}
	return strings.Join(key, ".")
}

func (s *section) decode(target any) error {
	err := toml.NewDecoder(bytes.NewReader(s.text())).DisallowUnknownFields().Decode(target)
	if _, placed := errors.AsType[*toml.DecodeError](err); err == nil || placed {
		return s.explain(err)
	}
	// The library gives no place for a number that the setting's own type refuses, so look for the line that does it.
	for _, key := range slices.SortedFunc(maps.Keys(s.keyLines), func(a, b string) int { return s.keyLines[a] - s.keyLines[b] }) {
		upToKey := section{lines: s.lines[:s.keyLines[key]]}
		if again := toml.Unmarshal(upToKey.text(), target); again != nil && again.Error() == err.Error() {
			return fmt.Errorf("line %d: %s: %w", s.keyLines[key], key, err)
		}
	}
	return s.explain(err)
}

// explain rewrites the TOML library's errors for an operator.
func (s *section) explain(err error) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		key := unknown.Errors[0].Key()
		if name := key[len(key)-1]; name == "money" || name == "currency" {
			return fmt.Errorf("line %d: %s belongs at the top of the file, above every [heading]", line, name)
		}
		return fmt.Errorf("line %d: there is no setting %q", line, dotted(key))
	}
	faulty, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return err
	}
	line, _ := faulty.Position()
	reason := strings.TrimPrefix(faulty.Error(), "toml: ")
	if strings.HasPrefix(reason, "cannot decode") || strings.HasPrefix(reason, "cannot store") {
		reason = "this kind of value does not fit (words and amounts take quotes; counts, true and false take none)"
	}
	if key := dotted(faulty.Key()); key != "" {
		reason = key + ": " + reason
	}
	return fmt.Errorf("line %d: %s", line, reason)
}

// locate gives a faulty setting its line, or that of the nearest thing around it if the setting was left out.
func (s *section) locate(err error) error {
	faulty, ok := errors.AsType[*game.SettingError](err)
	if !ok {
		return err
	}
	key := faulty.Key
	for s.keyLines[key] == 0 {
		key = key[:max(strings.LastIndexByte(key, '.'), 0)]
	}
	return fmt.Errorf("line %d: %w", s.keyLines[key], err)
}
