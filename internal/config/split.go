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

// MostTables is how many tables can be open at once.
const MostTables = 200

// The time and memory that the TOML library needs grow with the square of the number of keys, and with that number times
// the size of the text. These limits are therefore checked before it decodes anything. docs/reference/settings.md lists them.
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
	// offset is where the latest expression starts in the file, and line is the number of that line.
	line, offset int
}

// split cuts a settings file into the section outside all tables, and one section for each table.
func split(text []byte) (top *section, tables []*section, err error) {
	s := &splitter{top: newSection(1), line: 1}
	s.parser.Reset(text)
	for s.parser.NextExpression() {
		if err := s.take(s.parser.Expression()); err != nil {
			return nil, nil, lineError{s.line, err}
		}
	}
	// The loop above stops silently at a syntax error. Decoding the whole file reports that error, and also duplicate keys.
	if err := toml.Unmarshal(text, new(map[string]any)); err != nil {
		return nil, nil, explainSyntax(text, err)
	}
	return s.top, s.tables, s.parser.Error()
}

// take adds one expression to the section that it belongs to, and checks the limits.
func (s *splitter) take(node *unstable.Node) error {
	key, start, end := keyOf(node)
	s.line += bytes.Count(s.parser.Data()[s.offset:start], []byte("\n"))
	s.offset = start
	written := string(s.parser.Data()[start:end])
	switch node.Kind {
	case unstable.KeyValue:
		key = slices.Concat(s.header, key)
		written = string(s.parser.Raw(node.Raw))
	case unstable.ArrayTable:
		s.header = key
		written = "[[" + written + "]]"
	default:
		s.header = key
		written = "[" + written + "]"
	}
	keys, err := countKeys(node)
	if err != nil {
		return err
	}
	owner := s.top
	if key[0] == "table" {
		if len(key) == 1 && node.Kind == unstable.ArrayTable {
			s.tables = append(s.tables, newSection(s.line))
			written = "[table]" // The new section is a document with just this one table.
		}
		switch {
		case len(s.tables) == 0:
			return errors.New("each table starts with a line [[table]]")
		case len(s.tables) > MostTables:
			return fmt.Errorf("this is one table too many: a lobby has at most %d", MostTables)
		}
		owner = s.tables[len(s.tables)-1]
	}
	owner.add(s.line, key, written)
	owner.keys += keys
	switch {
	case owner.keys > mostKeys:
		return fmt.Errorf("there are more than %d keys in one table, or outside the tables (barcodes can have 1000 codes)", mostKeys)
	case len(owner.text) > largestSection:
		return fmt.Errorf("there are more than %d KiB of settings in one table, or outside the tables", largestSection>>10)
	}
	return nil
}

// keyOf returns the parts of the key of a heading or setting, and the offsets in the file at which the key starts and ends.
func keyOf(node *unstable.Node) (key []string, start, end int) {
	for parts := node.Key(); parts.Next(); {
		part := parts.Node()
		if key == nil {
			start = int(part.Raw.Offset)
		}
		key = append(key, string(part.Data))
		end = int(part.Raw.Offset + part.Raw.Length)
	}
	return key, start, end
}

// countKeys counts a node's own key and the keys of the inline tables in it. It fails if one of them is too long.
func countKeys(node *unstable.Node) (count int, _ error) {
	if node.Kind == unstable.KeyValue || node.Kind == unstable.Table || node.Kind == unstable.ArrayTable {
		key, start, end := keyOf(node)
		if len(key) > mostKeyParts || end-start > longestKey {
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

// explainSyntax rewrites a TOML syntax error so that it names the line and, where it can, the likely mistake.
func explainSyntax(text []byte, err error) error {
	faulty, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return err
	}
	line, column := faulty.Position()
	fromLineOn := bytes.SplitN(text, []byte("\n"), line)[line-1]
	offset := len(text) - len(fromLineOn) + column - 1
	rest := text[min(offset, len(text)):]
	var hint string
	switch {
	case bytes.HasPrefix(rest, []byte(`\`)):
		hint = `between double quotes, \ starts an escape: put a Windows path between single quotes`
	case bytes.HasPrefix(rest, []byte("//")), bytes.HasPrefix(rest, []byte(";")):
		hint = "a comment starts with #, and a setting ends with its line"
	default:
		hint = textfile.SyntaxHint(text, offset)
	}
	return fmt.Errorf("line %d: %s", line, cmp.Or(hint, reasonOf(faulty)))
}
