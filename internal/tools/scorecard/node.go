package scorecard

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/sabot-games/sabot/internal/base/textfile"
)

// node is a JSON value that knows its line.
type node struct {
	line int
	// opening is '[' or '{', or 0 for a value with a text, which is empty for null.
	opening json.Delim
	// holdsRounds is known once isSearched is true.
	isSearched, holdsRounds bool
	text                    string
	keys                    []string
	items                   []*node
}

// field returns an object's, or an empty node.
func (n *node) field(key string) *node {
	if i := slices.Index(n.keys, key); i >= 0 {
		return n.items[i]
	}
	return &node{}
}

func (n *node) exists() bool { return n.line > 0 }

type nodeReader struct {
	*json.Decoder

	text         string
	offset, line int
	values       int
}

var errTooManyValues = errors.New("too many values")

// parseJSON returns every value in a text, since JSON Lines has one on each line. It refuses a text that is not JSON.
func (r *reader) parseJSON(text string) (nodes []*node, ok bool) {
	source := &nodeReader{Decoder: json.NewDecoder(strings.NewReader(text)), text: text, line: 1}
	source.UseNumber()
	for end := len(strings.TrimRightFunc(text, unicode.IsSpace)); int(source.InputOffset()) < end; {
		n, err := source.next(0)
		switch {
		case errors.Is(err, errTooManyValues):
			r.refuseSize(source.line, mostJSONValues, "values")
			return nil, false
		case err != nil:
			line, reason := source.explain(err)
			r.refuse(line, "this is not valid JSON: %s", reason)
			return nil, false
		}
		nodes = append(nodes, n)
	}
	return nodes, true
}

// explain returns the line and the cause of an error from next.
func (r *nodeReader) explain(err error) (line int, reason string) {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return r.advance(), "it is cut short"
	}
	// The decoder has stopped at the start of the faulty token, or at the space before it.
	offset := len(r.text) - len(strings.TrimLeft(r.text[r.InputOffset():], " \t\n"))
	text := []byte(r.text)
	return textfile.LineAt(text, offset), cmp.Or(textfile.JSONSyntaxHint(text, offset), fmt.Sprintf("%.100s", err))
}

func (r *nodeReader) advance() (line int) {
	offset := int(r.InputOffset())
	r.line, r.offset = r.line+strings.Count(r.text[r.offset:offset], "\n"), offset
	return r.line
}

func (r *nodeReader) next(depth int) (*node, error) {
	token, err := r.Token()
	n := &node{line: r.advance()}
	r.values++
	switch opening, nests := token.(json.Delim); {
	case r.values > mostJSONValues:
		return nil, errTooManyValues
	case err != nil || token == nil:
		return n, err
	case !nests:
		n.text = fmt.Sprint(token)
		return n, nil
	case depth == deepestJSON:
		return nil, fmt.Errorf("it is nested more than %d deep", deepestJSON)
	default:
		n.opening = opening
	}
	for r.More() {
		if n.opening == '{' {
			key, err := r.Token()
			if err != nil {
				return nil, err
			}
			n.keys = append(n.keys, clipped(fmt.Sprint(key)))
		}
		item, err := r.next(depth + 1)
		if err != nil {
			return nil, err
		}
		n.items = append(n.items, item)
	}
	_, err = r.Token()
	return n, err
}
