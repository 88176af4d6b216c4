package scorecard

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The byte-order marks.
const (
	utf8Mark    = "\xef\xbb\xbf"
	utf16LEMark = "\xff\xfe"
	utf16BEMark = "\xfe\xff"
)

func startsWithAny(file []byte, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return bytes.HasPrefix(file, []byte(prefix)) })
}

// isUnicode reports whether a file is UTF-8, or UTF-16 with a byte-order mark. A zero byte rules out UTF-8, because it
// suggests UTF-16 without a mark.
func isUnicode(file []byte) bool {
	return startsWithAny(file, utf16LEMark, utf16BEMark) || utf8.Valid(file) && !bytes.Contains(file, []byte{0})
}

// decode converts a file from the named encoding to UTF-8. A byte-order mark overrides the name, and isNameUsed is false
// if it names another encoding.
func decode(name string, file []byte) (text string, isNameUsed bool, err error) {
	encoding, err := htmlindex.Get(name)
	if err != nil {
		return "", false, fmt.Errorf("--encoding %.40q is unknown: try utf-8, utf-16le, windows-1252, gbk or big5", name)
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), file)
	if err != nil {
		return "", false, err
	}
	if isBinary(decoded) {
		return "", false, errors.New("it is not text: save the results as CSV or as plain text")
	}
	ownMark, _ := encoding.NewEncoder().String("\ufeff") // It is empty for an encoding that has no byte-order mark.
	hasMark := startsWithAny(file, utf8Mark, utf16LEMark, utf16BEMark)
	return string(decoded), !hasMark || ownMark != "" && startsWithAny(file, ownMark), nil
}

// readGuessingEncoding reads a file that does not declare its encoding. It tries each likely encoding, and relies on the fact
// that only the right one yields words for results. Windows-1252 also serves for Windows-1250, because accents are ignored.
//
// A wrong encoding can succeed by skipping a garbled line as a title, which adds a note. So the reading with the fewest
// notes wins. If two are equally good and have different rounds, the file is refused.
func readGuessingEncoding(file []byte, options Options) (Record, error) {
	best, err := readAs("windows-1252", file, options)
	for _, encoding := range []string{"gbk", "big5", "utf-16le", "utf-16be"} {
		other, otherErr := readAs(encoding, file, options)
		switch {
		case otherErr != nil:
			continue
		case err != nil || len(other.Notes) < len(best.Notes):
			best, err = other, nil
		case len(other.Notes) == len(best.Notes) && !haveSameRounds(best, other):
			return Record{}, errors.New("it is not UTF-8, and reads in two ways: name its encoding with --encoding")
		}
	}
	if err != nil {
		err = fmt.Errorf("%w\nThe file is not UTF-8. If the words above look wrong, name its encoding with --encoding", err)
	}
	return best, err
}

func haveSameRounds(a, b Record) bool {
	return slices.EqualFunc(a.Shoes, b.Shoes, func(a, b Shoe) bool { return slices.Equal(a.Rounds, b.Rounds) })
}
