package scorecard

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/sabot-games/sabot/baccarat/roads"
)

// longestShoe is the most rounds that eight decks can give.
const longestShoe = 104

// Options resolve what is ambiguous in a file. They are the flags of `sabot roads`, and errors call them by those names.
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

// Record is the shoes that were read from a file, with notes for the user on what was left out or guessed.
type Record struct {
	Shoes []Shoe
	Notes []string
}

// Shoe is the rounds of one shoe, oldest first.
type Shoe struct {
	// Name is what the file calls the shoe, or "".
	Name   string
	Rounds []roads.Round
}

// UnknownTotal is the total of a round that was recorded without its cards.
const UnknownTotal = -1

// Read returns the shoes in a file, whose form and encoding it detects. Its error lists the lines that cannot be read.
func Read(file []byte, options Options) (Record, error) {
	if bytes.HasPrefix(file, []byte("PK\x03\x04")) {
		return Record{}, errors.New("it is a workbook or an archive: save the sheet as CSV")
	}
	if options.Encoding != "" {
		return readAs(options.Encoding, file, options)
	}
	if isUnicode(file) {
		return readAs("utf-8", file, options)
	}
	return readGuessingEncoding(file, options)
}

// readAs reads a file in the named encoding.
func readAs(encoding string, file []byte, options Options) (Record, error) {
	text, isEncodingUsed, err := decode(encoding, file)
	if err != nil {
		return Record{}, err
	}
	lines := strings.SplitN(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n", mostLines+1)
	if len(lines) > mostLines {
		return Record{}, fmt.Errorf("it has more than %d lines: split it", mostLines)
	}
	for i, line := range lines {
		// Text that was pasted from a chat often comes between Markdown code fences.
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
	r.used.encoding = isEncodingUsed
	return r.finish()
}

// read tries each form in turn, and returns the reader of the first that fits. If none does, that reader has the problems.
func read(lines []string, options Options) *reader {
	r := newReader(options)
	if r.readJSON(lines) {
		return r
	}
	// A skipped line becomes an empty comment. That keeps the other lines' numbers, and does not end a shoe as an empty line can.
	for _, number := range options.Skip {
		lines[number-1] = "#"
		r.used.skip[number] = true
	}
	if r.readBigRoad(lines) || r.readTitledTable(lines) || r.refuseLoneTitles(lines) {
		return r
	}
	if options.Column == "" {
		r.readList(lines)
		if len(r.problems) == 0 {
			return r
		}
	}
	// The attempt to read a list has left its problems in r, so the remaining forms get a fresh reader.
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
