package scorecard

import (
	"regexp"
	"slices"
	"strings"
)

// looksLikeJSON matches the start of a JSON document. It does not match a plain list in brackets, such as [B, P] or ['B', 'P'].
var looksLikeJSON = regexp.MustCompile(`^[\s\[]*(\{\s*["}]|\[\s*("|null\b|-?\d+\s*[,\]]|\]))`)

// readJSON reads the file if it looks like JSON or JSON Lines, and reports whether it does.
func (r *reader) readJSON(lines []string) bool {
	text := strings.Join(r.withoutSkippedText(lines), "\n")
	if !looksLikeJSON.MatchString(text) {
		return false
	}
	nodes, ok := r.parseJSON(text)
	if !ok || len(nodes) == 1 && r.readExport(nodes[0]) {
		return true
	}
	var entries []*entry
	for _, n := range nodes {
		entries = r.appendEntries(entries, n, "")
	}
	r.readEntries(entries)
	r.readListsAsGrid()
	r.noteUnused("fields")
	return true
}

var jsonComment = regexp.MustCompile(`^\s*(//|/\*|#)`)

// withoutSkippedText empties the lines that --skip names if they are comments, or come before the JSON starts.
// Any other line can hold brackets and commas that the rest needs, so its values are left out after parsing.
func (r *reader) withoutSkippedText(lines []string) []string {
	lines = slices.Clone(lines)
	hasBegun := false
	for i, line := range lines {
		hasBegun = hasBegun || strings.IndexAny(strings.TrimSpace(line), "[{") == 0
		if len(r.options.Skip) > 0 && (!hasBegun || jsonComment.MatchString(line)) && r.skips(i+1) {
			lines[i] = ""
		}
	}
	return lines
}

// objectOrList matches the opening of a JSON object or list, even if it has curly quotes or unusual spaces.
var objectOrList = regexp.MustCompile(`[\[{][\s\pZ]*["“”][^"“”\n]*["“”][\s\pZ]*[:,\]]`)

// readFaultyJSON handles a file that was meant to be JSON but does not start like it, for example because of a comment or
// curly quotes. It refuses such a file with the cause, and reports whether it did.
func (r *reader) readFaultyJSON(lines []string) bool {
	const searched = 4096
	text := strings.Join(r.withoutSkippedText(lines), "\n")
	start := strings.TrimSpace(text[:min(len(text), searched)])
	if strings.IndexAny(start, "[{") != 0 && !jsonComment.MatchString(start) || !objectOrList.MatchString(start) {
		return false
	}
	_, ok := r.parseJSON(text)
	return !ok
}
