package textfile

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/runenames"
)

// bareWord matches the text up to the next space, quote or punctuation mark of TOML or JSON.
var bareWord = regexp.MustCompile(`^[^ \t\n"'#=,:\[\]{}]*`)

// SyntaxHint explains a syntax error at a byte offset, if the cause is something that an editor, a word processor or a web
// page left in the file, such as a no-break space or a curly quote. A parser's own message names only the first byte
// of such a character, which helps nobody. SyntaxHint returns "" if it finds no such cause.
func SyntaxHint(text []byte, offset int) string {
	rest := text[min(max(offset, 0), len(text)):]
	switch {
	case bytes.HasPrefix(rest, []byte("```")):
		return "``` is the fence of a code block, and no part of the file: delete it"
	case bytes.HasPrefix(rest, []byte("\r")) && !bytes.HasPrefix(rest, []byte("\r\n")):
		return "the line ends in a carriage return alone: save the file with Unix or Windows line ends"
	}
	for _, character := range string(bareWord.Find(rest)) {
		switch {
		case character == 0 || character == utf8.RuneError:
			return "this is not UTF-8: save the file as UTF-8"
		case character >= utf8.RuneSelf:
			name := strings.ToLower(runenames.Name(character))
			return fmt.Sprintf("the character %U (%s) is not allowed here: delete it, or type a plain one in its place", character, name)
		}
	}
	return ""
}

// JSONSyntaxHint is like [SyntaxHint], and also recognises two common mistakes in JSON: a comment, and a trailing comma.
func JSONSyntaxHint(text []byte, offset int) string {
	offset = min(max(offset, 0), len(text))
	before := bytes.TrimSpace(text[:offset])
	rest := text[offset:]
	switch {
	case bytes.HasPrefix(rest, []byte("//")), bytes.HasPrefix(rest, []byte("/*")), bytes.HasPrefix(rest, []byte("#")):
		return "JSON cannot have a comment: delete it"
	case bytes.HasSuffix(before, []byte(",")) && bytes.IndexAny(rest, "]}") == 0:
		return "JSON cannot have a comma after the last item: delete it"
	}
	return SyntaxHint(text, offset)
}

// LineAt returns the number of the line that contains a byte offset. The first line is 1.
func LineAt(text []byte, offset int) int {
	return 1 + bytes.Count(text[:min(max(offset, 0), len(text))], []byte("\n"))
}
