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

// section is the part of a settings file that belongs to one [[table]], or to none. It is a TOML document of its own, so
// that each table can be read strictly into its own game's settings. Its errors have the file's line numbers.
type section struct {
	text []byte
	// fileLines has the file's number for each line of the text.
	fileLines   []int
	expressions []expression
	// keyLines has the line of each dotted key, without the leading "table.". The key "" is where the section starts.
	keyLines map[string]int
	// keys counts those of inline tables too.
	keys int
}

// expression is a heading, or a key with its value.
type expression struct {
	key  string
	line int
	// end is the offset in the section's text after it.
	end int
}

func newSection(start int) *section { return &section{keyLines: map[string]int{"": start}} }

// add appends an expression that starts on a line of the file.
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

func dotted(key []string) string {
	if len(key) > 0 && key[0] == "table" {
		key = key[1:]
	}
	return strings.Join(key, ".")
}

func (s *section) decode(target any) error {
	return s.explain(toml.NewDecoder(bytes.NewReader(s.text)).DisallowUnknownFields().Decode(target), target)
}

// explain rewrites for an operator the error that the TOML library has given for a target.
func (s *section) explain(err error, target any) error {
	if err == nil {
		return nil
	}
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, key := s.lineOf(&unknown.Errors[0]), unknown.Errors[0].Key()
		if name := key[len(key)-1]; name == "money" || name == "currency" {
			return fmt.Errorf("line %d: %s belongs at the top of the file, above every [heading]", line, name)
		}
		return fmt.Errorf("line %d: there is no setting %q", line, dotted(key))
	}
	if faulty, ok := errors.AsType[*toml.DecodeError](err); ok {
		return fmt.Errorf("line %d: %s", s.lineOf(faulty), reasonOf(faulty))
	}
	// The library gives no place for a number that the setting's own type refuses, so look for the first expression that fails.
	first := sort.Search(len(s.expressions)-1, func(i int) bool { return toml.Unmarshal(s.text[:s.expressions[i].end], target) != nil })
	return fmt.Errorf("line %d: %s: %w", s.expressions[first].line, s.expressions[first].key, err)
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
