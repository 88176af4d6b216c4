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

// node is a JSON value with its line number, which encoding/json does not keep.
type node struct {
	line int
	// opening is '[' for a list, '{' for an object, and 0 for any other value.
	opening json.Delim
	// holdsRounds caches the answer of [reader.holdsRounds]. It is valid once isSearched is true.
	isSearched, holdsRounds bool
	// text is a string, number or boolean as text. It is empty for null.
	text string
	// items is the elements of a list, or the values of an object. For an object, keys has their names.
	keys  []string
	items []*node
}

// field returns the value of an object's field. If there is no such field, it returns an empty node, so calls can be chained.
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

// parseJSON returns all top-level values in text, of which JSON Lines has many. If text is not JSON, it refuses the file.
func (r *reader) parseJSON(text string) (nodes []*node, ok bool) {
	source := &nodeReader{Decoder: json.NewDecoder(strings.NewReader(text)), text: text, line: 1}
	source.UseNumber()
	end := len(strings.TrimRightFunc(text, unicode.IsSpace))
	for int(source.InputOffset()) < end {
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

// advance catches up with the decoder's position, and returns the number of the line there.
func (r *nodeReader) advance() (line int) {
	offset := int(r.InputOffset())
	r.line += strings.Count(r.text[r.offset:offset], "\n")
	r.offset = offset
	return r.line
}

// next reads one JSON value with everything inside it.
func (r *nodeReader) next(depth int) (*node, error) {
	token, err := r.Token()
	n := &node{line: r.advance()}
	r.values++
	opening, nests := token.(json.Delim)
	switch {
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
