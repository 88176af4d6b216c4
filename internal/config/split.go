package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/sabot-games/sabot/internal/base/textfile"
)

// The TOML library's time and memory grow with the square of the keys, and with their number times the size of the text.
// So these limits are checked before it decodes anything. docs/reference/settings.md lists them.
const (
	mostKeys       = 2000
	mostKeyParts   = 8
	longestKey     = 500
	largestSection = 128 << 10
)

// splitter sorts the expressions of a file into sections.
type splitter struct {
	parser unstable.Parser
	top    *section
	tables []*section
	// header is the key of the latest [heading].
	header []string
	// line is the number of the line that has the offset.
	line, offset int
}

// split returns the settings outside any table, and those of each table.
func split(text []byte) (top *section, tables []*section, err error) {
	s := &splitter{top: newSection(1), line: 1}
	for s.parser.Reset(text); s.parser.NextExpression(); {
		if err := s.take(s.parser.Expression()); err != nil {
			return nil, nil, fmt.Errorf("line %d: %w", s.line, err)
		}
	}
	// This finds the syntax error at which the parser has stopped, if any, and keys that are there twice.
	if err := toml.Unmarshal(text, new(map[string]any)); err != nil {
		return nil, nil, explainSyntax(text, err)
	}
	return s.top, s.tables, s.parser.Error()
}

func (s *splitter) take(node *unstable.Node) error {
	key, start, end := keyOf(node)
	s.line += bytes.Count(s.parser.Data()[s.offset:start], []byte("\n"))
	s.offset = start
	written := string(s.parser.Data()[start:end])
	switch node.Kind {
	case unstable.KeyValue:
		key, written = slices.Concat(s.header, key), string(s.parser.Raw(node.Raw))
	case unstable.ArrayTable:
		s.header, written = key, "[["+written+"]]"
	default:
		s.header, written = key, "["+written+"]"
	}
	keys, err := countKeys(node)
	if err != nil {
		return err
	}
	owner := s.top
	if key[0] == "table" {
		if len(key) == 1 && node.Kind == unstable.ArrayTable {
			s.tables, written = append(s.tables, newSection(s.line)), "[table]"
		}
		switch {
		case len(s.tables) == 0:
			return errors.New("each table starts with a line [[table]]")
		case len(s.tables) > mostTables:
			return fmt.Errorf("this is one table too many: a lobby has at most %d", mostTables)
		}
		owner = s.tables[len(s.tables)-1]
	}
	owner.add(s.line, key, written)
	switch owner.keys += keys; {
	case owner.keys > mostKeys:
		return fmt.Errorf("there are more than %d keys in one table, or outside the tables (barcodes can have 1000 codes)", mostKeys)
	case len(owner.text) > largestSection:
		return fmt.Errorf("there are more than %d KiB of settings in one table, or outside the tables", largestSection>>10)
	}
	return nil
}

// keyOf returns the parts of a heading's or a setting's key, and the offsets between which it is written.
func keyOf(node *unstable.Node) (key []string, start, end int) {
	for parts := node.Key(); parts.Next(); {
		part := parts.Node()
		if key == nil {
			start = int(part.Raw.Offset)
		}
		key, end = append(key, string(part.Data)), int(part.Raw.Offset+part.Raw.Length)
	}
	return key, start, end
}

// countKeys counts a node's own key and those of its inline tables, and refuses one that is too long.
func countKeys(node *unstable.Node) (count int, _ error) {
	if node.Kind == unstable.KeyValue || node.Kind == unstable.Table || node.Kind == unstable.ArrayTable {
		if key, start, end := keyOf(node); len(key) > mostKeyParts || end-start > longestKey {
			return 0, fmt.Errorf("a key has at most %d parts and %d bytes", mostKeyParts, longestKey)
		}
		count = 1
	}
	for children := node.Children(); children.Next(); {
		inside, err := countKeys(children.Node())
		if err != nil {
			return 0, err
		}
		count += inside
	}
	return count, nil
}

// explainSyntax rewrites an error in the TOML itself, which is about no setting in particular.
func explainSyntax(text []byte, err error) error {
	faulty, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return err
	}
	line, column := faulty.Position()
	offset := len(text) - len(bytes.SplitN(text, []byte("\n"), line)[line-1]) + column - 1
	var slip string
	switch rest := text[min(offset, len(text)):]; {
	case bytes.HasPrefix(rest, []byte(`\`)):
		slip = `between double quotes, \ starts an escape: put a Windows path between single quotes`
	case bytes.HasPrefix(rest, []byte("//")), bytes.HasPrefix(rest, []byte(";")):
		slip = "a comment starts with #, and a setting ends with its line"
	default:
		slip = textfile.SyntaxHint(text, offset)
	}
	return fmt.Errorf("line %d: %s", line, cmp.Or(slip, reasonOf(faulty)))
}
