package scorecard

import (
	"regexp"
	"slices"
	"strings"
)

// looksLikeJSON is not true of a list in brackets, such as [B, P, T] or ['B', 'P'].
var looksLikeJSON = regexp.MustCompile(`^[\s\[]*(\{\s*["}]|\[\s*("|null\b|-?\d+\s*[,\]]|\]))`)

// readJSON reports whether the file is JSON.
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

// objectOrList finds the start of JSON that has something else before it, or a slip in its first characters.
var objectOrList = regexp.MustCompile(`[\[{][\s\pZ]*["“”][^"“”\n]*["“”][\s\pZ]*[:,\]]`)

// readFaultyJSON gives the cause for a file that is meant to be JSON, though it does not start as JSON does.
// It reports whether the file is such a one.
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
