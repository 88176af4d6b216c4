// Package textfile reads text files that users supply, and helps to explain the syntax errors in them.
package textfile

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read returns a file's text, and fails if that is longer than limit bytes. If the file starts with a byte-order mark,
// as Windows editors write, the mark is removed and UTF-16 is converted to UTF-8. Any other file is returned unchanged.
func Read(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	decoded := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(decoded, int64(limit)+1))
	if len(text) > limit {
		return nil, fmt.Errorf("%s is larger than %d MiB", path, limit>>20)
	}
	return text, err
}
