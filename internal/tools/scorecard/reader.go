package scorecard

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// mostListed is how many problems, notes or unused titles are shown to the user.
const mostListed = 20

// reader holds the state of one attempt to read a file.
type reader struct {
	Record

	options   Options
	spelling  spelling
	problems  []problem
	timeOrder timeOrder
	// isOrdered is true once the rounds' own numbers have put them in order, so that the times must not reverse them.
	isOrdered bool
	// isExport is true if the file is one of Sabot's own documents, whose unused fields and shoes need no notes.
	isExport bool
	// hasStopped is true once the file has passed a limit, after which the rest is not read.
	hasStopped bool
	// results and boundaries count those read so far. moreNotes counts the notes that were over the limit and not kept.
	results, boundaries, moreNotes int
	used                           usedFlags
	unusedTitles                   []string
	knownRoles                     map[string]role
}

type problem struct {
	line int
	text string
}

func newReader(options Options) *reader {
	r := &reader{options: options, spelling: spelling{letters: map[rune]int{}}, knownRoles: map[string]role{}}
	r.used.skip = map[int]bool{}
	for _, line := range options.Skip {
		r.used.skip[line] = false
	}
	return r
}

// refuse records a problem, which makes the whole file unreadable. Reading goes on, so that the user sees all problems at once.
func (r *reader) refuse(line int, format string, args ...any) {
	if !r.hasStopped {
		r.problems = append(r.problems, problem{line, fmt.Sprintf(format, args...)})
		r.hasStopped = len(r.problems) == mostMessages
	}
}

// note records something that was left out or guessed.
func (r *reader) note(format string, args ...any) {
	if len(r.Notes) >= mostMessages {
		r.moreNotes++
		return
	}
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

func (r *reader) noteOnce(text string) {
	if !slices.Contains(r.Notes, text) {
		r.Notes = append(r.Notes, text)
	}
}

// finish runs the checks that need the whole file, and returns either the record or an error with all problems.
func (r *reader) finish() (Record, error) {
	r.checkSpelling()
	if len(r.problems) > 0 {
		problems := shortened(r.listProblems(), 0)
		if len(r.problems) >= mostMessages {
			problems = append(problems, "The rest of the file was not read.")
		}
		return Record{}, errors.New(strings.Join(problems, "\n"))
	}
	r.Shoes = slices.DeleteFunc(r.Shoes, func(s Shoe) bool { return len(s.Rounds) == 0 })
	if len(r.Shoes) == 0 {
		causes := slices.Concat([]string{"it has no results of baccarat"}, shortened(r.Notes, r.moreNotes))
		return Record{}, errors.New(strings.Join(causes, "\n"))
	}
	r.putOldestFirst()
	if r.options.Shoes == "one" {
		r.joinShoes()
	}
	if len(r.Shoes) > mostShoes {
		return Record{}, fmt.Errorf("it has more than %d shoes: split it", mostShoes)
	}
	var rounds int
	for i, shoe := range r.Shoes {
		rounds += len(shoe.Rounds)
		if rounds > mostRounds {
			return Record{}, fmt.Errorf("it has more than %d rounds: split it", mostRounds)
		}
		if len(shoe.Rounds) > longestShoe {
			r.note("shoe %d has %d rounds, which is more than eight decks give", i+1, len(shoe.Rounds))
		}
	}
	r.Notes = append(shortened(r.Notes, r.moreNotes), r.unusedFlags()...)
	return r.Record, nil
}

// listProblems formats the problems in the order of their lines, without duplicates.
func (r *reader) listProblems() (list []string) {
	slices.SortStableFunc(r.problems, func(a, b problem) int { return a.line - b.line })
	listed := map[problem]bool{}
	for _, p := range r.problems {
		if !listed[p] {
			listed[p] = true
			list = append(list, fmt.Sprintf("line %d: %s", p.line, p.text))
		}
	}
	return list
}

// shortened cuts a list to [mostListed] items, and ends it with "and N more". more is how many items were dropped earlier.
func shortened(list []string, more int) []string {
	if len(list) <= mostListed {
		return list
	}
	return append(list[:mostListed], fmt.Sprintf("and %d more", len(list)-mostListed+more))
}

// leaveUnused records the title of a column or field that is not read. noteUnused reports them all in one note.
func (r *reader) leaveUnused(title string) {
	if title != "" && len(r.unusedTitles) < mostListed && !slices.Contains(r.unusedTitles, title) {
		r.unusedTitles = append(r.unusedTitles, title)
	}
}

// noteUnused adds the note about the titles that were not read. kind is "columns" or "fields".
func (r *reader) noteUnused(kind string) {
	if len(r.unusedTitles) > 0 && !r.isExport {
		r.note("these %s make no marks: %.300q", kind, strings.Join(r.unusedTitles, ", "))
	}
}
