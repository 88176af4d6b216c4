// Package scorecard reads baccarat results as people keep them. docs/reference/roads.md lists the forms.
// What could mean two things is refused, and what is left out or had to be judged gets a note.
package scorecard

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sabot-games/sabot/baccarat/roads"
)

const (
	// longestShoe is the rounds that eight decks can give.
	longestShoe = 104
	mostListed  = 20
)

// Options settle what a file leaves open. They are named in refusals as the flags of `sabot roads`.
type Options struct {
	Key         Key    `help:"What your own signs mean, such as 1=banker,0=player,2=tie. A sign can also be shoe or skip." placeholder:"KEY"`
	Column      string `help:"The column or JSON field with the results, by title or number. Hands are then not read." placeholder:"NAME"`
	Shoes       string `help:"Where shoes end: one, or in a list lines or blocks." enum:",one,lines,blocks" default:"" placeholder:"HOW"`
	Grid        string `help:"How a grid of results is read: rows, or columns as on a road." enum:",rows,columns" default:"" placeholder:"HOW"`
	First       string `help:"Which round the file has first: oldest or newest." enum:",oldest,newest" default:"" placeholder:"WHICH"`
	Skip        []int  `help:"Lines to leave out, such as 1,14." placeholder:"LINE"`
	SkipNumbers bool   `help:"Take no notice of numbers, such as totals beside the results."`
	Encoding    string `help:"The file's encoding, such as windows-1250, gbk or big5." placeholder:"NAME"`
}

// Record is what a file holds.
type Record struct {
	Shoes []Shoe
	Notes []string
}

// Shoe is some rounds, oldest first.
type Shoe struct {
	// Name is the file's own, if it has one.
	Name   string
	Rounds []roads.Round
}

// UnknownTotal is the total of a round that was recorded without its cards.
const UnknownTotal = -1

// Read returns the shoes in a file. Its error lists the lines that cannot be read.
func Read(file []byte, options Options) (Record, error) {
	if bytes.HasPrefix(file, []byte("PK\x03\x04")) {
		return Record{}, errors.New("it is a workbook or an archive: save the sheet as CSV")
	}
	if options.Encoding != "" {
		return readAs(options.Encoding, file, options)
	}
	hasMark := bytes.HasPrefix(file, []byte{0xff, 0xfe}) || bytes.HasPrefix(file, []byte{0xfe, 0xff})
	if hasMark || utf8.Valid(file) && !bytes.Contains(file, []byte{0}) {
		return readAs("utf-8", file, options)
	}
	// Nothing in a file names a Windows encoding, but only the right one spells results. Accents count for nothing, so
	// Western and Central European read alike.
	best, err := readAs("windows-1252", file, options)
	for _, encoding := range []string{"gbk", "big5", "utf-16le", "utf-16be"} {
		switch other, otherErr := readAs(encoding, file, options); {
		// A wrong encoding can pass by making a title of a line with results, which it then notes.
		case otherErr != nil || err == nil && len(other.Notes) > len(best.Notes):
		case err != nil || len(other.Notes) < len(best.Notes):
			best, err = other, nil
		case !slices.EqualFunc(best.Shoes, other.Shoes, func(a, b Shoe) bool { return reflect.DeepEqual(a.Rounds, b.Rounds) }):
			return Record{}, errors.New("it is not UTF-8, and reads in two ways: name its encoding with --encoding")
		}
	}
	if err != nil {
		err = fmt.Errorf("%w\nThe file is not UTF-8. If the words above look wrong, name its encoding with --encoding", err)
	}
	return best, err
}

func readAs(name string, file []byte, options Options) (Record, error) {
	encoding, err := htmlindex.Get(name)
	if err != nil {
		return Record{}, fmt.Errorf("--encoding %.40q is unknown: try utf-8, utf-16le, windows-1252, gbk or big5", name)
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), file)
	if err != nil {
		return Record{}, err
	}
	if isBinary(decoded) {
		return Record{}, errors.New("it is not text: save the results as CSV or as plain text")
	}
	lines := strings.SplitN(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(decoded)), "\n", mostLines+1)
	if len(lines) > mostLines {
		return Record{}, fmt.Errorf("it has more than %d lines: split it", mostLines)
	}
	for i, line := range lines {
		// Text that was pasted from a chat comes between such fences.
		if strings.HasPrefix(line, "```") {
			lines[i] = ""
		}
	}
	for _, number := range options.Skip {
		if number < 1 || number > len(lines) {
			return Record{}, fmt.Errorf("--skip names line %d, and the file has no such line", number)
		}
	}
	r := read(lines, options)
	mark, _ := encoding.NewEncoder().String("\ufeff")
	r.used.encoding = !hasByteOrderMark(file) || mark != "" && bytes.HasPrefix(file, []byte(mark))
	return r.finish()
}

func hasByteOrderMark(file []byte) bool {
	marks := []string{"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"}
	return slices.ContainsFunc(marks, func(mark string) bool { return bytes.HasPrefix(file, []byte(mark)) })
}

func read(lines []string, options Options) *reader {
	r := newReader(options)
	if r.readJSON(lines) {
		return r
	}
	// An empty comment keeps the numbers of the other lines, and does not end a shoe as an empty line might.
	for _, number := range options.Skip {
		lines[number-1], r.used.skip[number] = "#", true
	}
	if r.readBigRoad(lines) || r.readTitledTable(lines) || r.refuseLoneTitles(lines) {
		return r
	}
	if options.Column == "" {
		if r.readList(lines); len(r.problems) == 0 {
			return r
		}
	}
	other := newReader(options)
	other.used.skip = r.used.skip
	if other.readUntitledTable(lines) || other.readFaultyJSON(lines) {
		return other
	}
	if options.Column != "" {
		r.refuse(1, "no column is titled or numbered %.40q, as --column says", options.Column)
	} else {
		r.refuseTitlesWithoutResults(lines)
	}
	return r
}

// reader gathers one reading of a file.
type reader struct {
	Record

	options  Options
	spelling spelling
	problems []problem
	clock    clock
	// isTurned is true once numbers that count down have been put in order.
	isTurned bool
	// isExport is true of one of Sabot's own documents, whose fields and shoes need no notes.
	isExport bool
	// hasStopped is true once the file has passed a limit, after which the rest is not read.
	hasStopped bool
	// results and shoeMarks count those that have been read, and moreNotes the notes that were not kept.
	results, shoeMarks, moreNotes int
	used                          usedFlags
	unusedTitles                  []string
	knownRoles                    map[string]role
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

func (r *reader) refuse(line int, format string, args ...any) {
	if !r.hasStopped {
		r.problems = append(r.problems, problem{line, fmt.Sprintf(format, args...)})
		r.hasStopped = len(r.problems) == mostRemarks
	}
}

func (r *reader) note(format string, args ...any) {
	if len(r.Notes) >= mostRemarks {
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

func (r *reader) finish() (Record, error) {
	r.checkSpelling()
	if len(r.problems) > 0 {
		problems := shortened(r.listProblems(), 0)
		if len(r.problems) >= mostRemarks {
			problems = append(problems, "The rest of the file was not read.")
		}
		return Record{}, errors.New(strings.Join(problems, "\n"))
	}
	if r.Shoes = slices.DeleteFunc(r.Shoes, func(s Shoe) bool { return len(s.Rounds) == 0 }); len(r.Shoes) == 0 {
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
		if rounds += len(shoe.Rounds); rounds > mostRounds {
			return Record{}, fmt.Errorf("it has more than %d rounds: split it", mostRounds)
		}
		if len(shoe.Rounds) > longestShoe {
			r.note("shoe %d has %d rounds, which is more than eight decks give", i+1, len(shoe.Rounds))
		}
	}
	r.Notes = append(shortened(r.Notes, r.moreNotes), r.unusedFlags()...)
	return r.Record, nil
}

// listProblems goes by line, and says a thing once for each.
func (r *reader) listProblems() (list []string) {
	slices.SortStableFunc(r.problems, func(a, b problem) int { return a.line - b.line })
	listed := map[problem]bool{}
	for _, p := range r.problems {
		if !listed[p] {
			listed[p], list = true, append(list, fmt.Sprintf("line %d: %s", p.line, p.text))
		}
	}
	return list
}

// shortened counts what it leaves out of a list, together with so many more that were left out before.
func shortened(list []string, more int) []string {
	if len(list) <= mostListed {
		return list
	}
	return append(list[:mostListed], fmt.Sprintf("and %d more", len(list)-mostListed+more))
}
