package scorecard

import "fmt"

// usedFlags records which options have had an effect on reading the file.
type usedFlags struct {
	key, column, shoes, grid, first, skipNumbers, encoding bool
	// skip has a key for each line that --skip names. Its value becomes true when that line is left out.
	skip map[int]bool
}

// unusedFlags returns a note for each option that was given and has made no difference to how the file was read.
func (r *reader) unusedFlags() (notes []string) {
	given := r.options
	for _, flag := range []struct {
		isGiven, isUsed bool
		name, reason    string
	}{
		{len(given.Key) > 0, r.used.key, "--key", "no result is written with its signs"},
		{given.Column != "", r.used.column, "--column", "no column or field has that name"},
		{given.Shoes == "lines" || given.Shoes == "blocks", r.used.shoes, "--shoes " + given.Shoes, "the file is not read as lines of a list"},
		{given.Grid != "", r.used.grid, "--grid", "the file is no grid of results"},
		{given.First != "", r.used.first, "--first", "the rounds' own numbers give their order"},
		{given.SkipNumbers, r.used.skipNumbers, "--skip-numbers", "no number counts the rounds or stands beside a result"},
		{given.Encoding != "", r.used.encoding, "--encoding", "the file's byte-order mark names another"},
	} {
		if flag.isGiven && !flag.isUsed {
			notes = append(notes, fmt.Sprintf("%s is not used: %s", flag.name, flag.reason))
		}
	}
	for _, line := range given.Skip {
		if !r.used.skip[line] {
			notes = append(notes, fmt.Sprintf("--skip %d is not used: nothing that can be left out starts on that line", line))
		}
	}
	return notes
}

// skips reports whether --skip names a line, and records that the option was used. The caller must leave the line out.
func (r *reader) skips(line int) bool {
	_, isNamed := r.used.skip[line]
	if isNamed {
		r.used.skip[line] = true
	}
	return isNamed
}
