package config

import (
	"bytes"
	"errors"
	"fmt"
	"sort"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/sabot-games/sabot/internal/core/game"
)

// section is the part of a settings file that belongs to one [[table]], or to no table. Its text is a TOML document of its
// own, so that each table can be decoded strictly into its own game's settings. Its errors use the file's line numbers.
type section struct {
	text []byte
	// fileLines holds, for each line of text, the number of that line in the file.
	fileLines   []int
	expressions []expression
	// keyLines maps each dotted key, without the leading "table.", to its line in the file. The key "" has the section's first line.
	keyLines map[string]int
	// keys is the number of keys in the section, including those inside inline tables.
	keys int
}

// expression is one TOML statement: a [heading], or a key with its value.
type expression struct {
	key  string
	line int
	// end is the offset in the section's text just after the expression.
	end int
}

// lineError is a fault in one line of a settings file.
type lineError struct {
	line  int
	cause error
}

func (e lineError) Error() string { return fmt.Sprintf("line %d: %s", e.line, e.cause) }
func (e lineError) Unwrap() error { return e.cause }

func newSection(start int) *section { return &section{keyLines: map[string]int{"": start}} }

// add appends an expression that starts on the given line of the file. key is its full key, and written is its text.
func (s *section) add(line int, key []string, written string) {
	s.text = append(s.text, written+"\n"...)
	for i := range 1 + strings.Count(written, "\n") {
		s.fileLines = append(s.fileLines, line+i)
	}
	s.expressions = append(s.expressions, expression{dotted(key), line, len(s.text)})
	// A fault in a group of settings is shown at the group's first line.
	for n := range key {
		if group := dotted(key[:n+1]); s.keyLines[group] == 0 {
			s.keyLines[group] = line
		}
	}
}

// dotted joins the parts of a key as error messages show it, which is without a leading "table".
func dotted(key []string) string {
	if len(key) > 0 && key[0] == "table" {
		key = key[1:]
	}
	return strings.Join(key, ".")
}

// decode decodes the section into target, and rejects a key that target has no field for.
func (s *section) decode(target any) error {
	err := toml.NewDecoder(bytes.NewReader(s.text)).DisallowUnknownFields().Decode(target)
	return s.explain(err, target)
}

// explain rewrites an error from decoding the section into target, so that it names the file's line in plain words.
func (s *section) explain(err error, target any) error {
	if err == nil {
		return nil
	}
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line := s.lineOf(&unknown.Errors[0])
		key := unknown.Errors[0].Key()
		if name := key[len(key)-1]; name == "money" || name == "currency" || name == "time_zone" {
			return lineError{line, fmt.Errorf("%s belongs at the top of the file, above every [heading]", name)}
		}
		return lineError{line, fmt.Errorf("there is no setting %q", dotted(key))}
	}
	if faulty, ok := errors.AsType[*toml.DecodeError](err); ok {
		return lineError{s.lineOf(faulty), errors.New(reasonOf(faulty))}
	}
	// The library gives no position when a setting's own type rejects a number. Find the shortest prefix of the section that
	// fails to decode: its last expression is the faulty one.
	failsUpTo := func(i int) bool { return toml.Unmarshal(s.text[:s.expressions[i].end], target) != nil }
	first := sort.Search(len(s.expressions)-1, failsUpTo)
	return lineError{s.expressions[first].line, fmt.Errorf("%s: %w", s.expressions[first].key, err)}
}

func (s *section) lineOf(faulty *toml.DecodeError) int {
	line, _ := faulty.Position()
	return s.fileLines[min(line, len(s.fileLines))-1]
}

func reasonOf(faulty *toml.DecodeError) string {
	reason := strings.TrimPrefix(faulty.Error(), "toml: ")
	if strings.HasPrefix(reason, "cannot decode") || strings.HasPrefix(reason, "cannot store") {
		reason = "this kind of value does not fit (words and amounts take quotes; counts, true and false take none)"
	}
	if key := dotted(faulty.Key()); key != "" {
		reason = key + ": " + reason
	}
	return reason
}

// locate adds the line number to a [game.SettingError]. If the file does not have that setting, it uses the line of the
// nearest enclosing group, or else of the section. Any other error is returned unchanged.
func (s *section) locate(err error) error {
	faulty, ok := errors.AsType[*game.SettingError](err)
	if !ok {
		return err
	}
	key := faulty.Key
	for s.keyLines[key] == 0 {
		key = key[:max(strings.LastIndexByte(key, '.'), 0)]
	}
	return lineError{s.keyLines[key], err}
}
