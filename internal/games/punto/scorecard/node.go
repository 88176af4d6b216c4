package scorecard

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

const deepestJSON = 32

// node is a JSON value that knows its line.
type node struct {
	line int
	// opening is '[' or '{', or 0 for a value with a text, which is empty for null.
	opening json.Delim
	text    string
	keys    []string
	items   []*node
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
}

// parseNodes returns every value in a text, since JSON Lines has one on each line. With an error, it gives the line.
func parseNodes(text string) (nodes []*node, line int, _ error) {
	r := &nodeReader{Decoder: json.NewDecoder(strings.NewReader(text)), text: text, line: 1}
	for r.UseNumber(); strings.TrimSpace(text[r.InputOffset():]) != ""; {
		n, err := r.next(0)
		if errors.Is(err, io.EOF) {
			err = io.ErrUnexpectedEOF
		}
		if err != nil {
			return nil, r.advance(), err
		}
		nodes = append(nodes, n)
	}
	return nodes, 0, nil
}

func (r *nodeReader) advance() (line int) {
	offset := int(r.InputOffset())
	r.line, r.offset = r.line+strings.Count(r.text[r.offset:offset], "\n"), offset
	return r.line
}

func (r *nodeReader) next(depth int) (*node, error) {
	token, err := r.Token()
	n := &node{line: r.advance()}
	switch opening, nests := token.(json.Delim); {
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
			n.keys = append(n.keys, fmt.Sprint(key))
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
