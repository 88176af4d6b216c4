package scorecard

import (
	"slices"

	"github.com/sabot-games/sabot/baccarat/roads"
)

// shortestShoe is the fewest rounds that are taken for a whole shoe when nothing else tells.
const shortestShoe = 30

// followNumbers checks that a passage's numbers count its rounds or its lines, and divides it where they start again.
func (l *list) followNumbers(p *passage) (passages []*passage) {
	if len(p.numbers) == 0 || p.numbersLines() {
		return []*passage{p}
	}
	if p.countsDown() {
		l.noteCountdown()
		slices.Reverse(p.rounds)
		return []*passage{{name: p.name, rounds: p.rounds}}
	}
	start, name := number{value: 1}, p.name
	for i, n := range p.numbers {
		switch {
		case i == 0 && n.place == 0 && n.startsLine && (n.value == 1 || len(p.numbers) == len(p.lines) && len(p.lines) > 1):
			start = n
		case n.value == 1 && i > 0 && n.place > p.numbers[i-1].place && n.place < len(p.rounds):
			passages = append(passages, &passage{name: name, rounds: p.rounds[start.place:n.place]})
			start, name = n, ""
		case i == 0 || n.value-start.value != n.place-start.place || n.place == len(p.rounds):
			l.refuse(n.line, "%d is not the next round's number: give --skip-numbers if it is a hand's total, and --first newest too if the "+
				"numbers count down. A count, as in 3B, must be written out, and a sum left out with --skip %d", n.value, n.line)
			return nil
		}
	}
	return append(passages, &passage{name: name, rounds: p.rounds[start.place:]})
}

// numbersLines is true of lines with several results each, which are numbered from 1.
func (p *passage) numbersLines() bool {
	for i, n := range p.numbers {
		if !n.startsLine || n.value != i+1 {
			return false
		}
	}
	return len(p.numbers) == len(p.lines) && len(p.rounds) > len(p.lines)
}

func (p *passage) countsDown() bool {
	for i, n := range p.numbers {
		if !n.startsLine || n.place != i || n.value != p.numbers[0].value-i {
			return false
		}
	}
	return len(p.numbers) > 1 && len(p.numbers) == len(p.rounds)
}

// divide makes shoes of a list. Where it has no marks of its own, its lines may tell.
func (l *list) divide(passages []*passage) {
	for _, p := range passages {
		l.readGrid(p)
	}
	how := l.options.Shoes
	if how == "" && len(passages) == 1 && passages[0].name == "" {
		how = l.judgeLines(passages[0])
	}
	for _, p := range passages {
		l.used.shoes = l.used.shoes || len(p.lines) > 0
		l.Shoes = append(l.Shoes, p.cut(how)...)
	}
}

func (p *passage) cut(how string) (shoes []Shoe) {
	start, name := 0, p.name
	for _, line := range p.lines {
		if line.first > start && (how == "lines" || how == "blocks" && line.afterEmptyLine) {
			shoes = append(shoes, Shoe{Name: name, Rounds: slices.Clip(p.rounds[start:line.first])})
			start, name = line.first, ""
		}
	}
	return append(shoes, Shoe{Name: name, Rounds: slices.Clip(p.rounds[start:])})
}

// judgeLines returns the value of --shoes that a list's shape calls for, and refuses a shape that allows two.
func (l *list) judgeLines(p *passage) string {
	if len(p.lines) < 2 {
		return "one"
	}
	isShort := func(s Shoe) bool { return len(s.Rounds) < shortestShoe }
	blocks, lines := p.cut("blocks"), p.cut("lines")
	onePerLine, fitsOneShoe := len(lines) == len(p.rounds), len(p.rounds) <= longestShoe
	switch {
	case len(blocks) > 1 && (!onePerLine || !slices.ContainsFunc(blocks[:len(blocks)-1], isShort)):
		l.note("each empty line is taken to end a shoe; --shoes one would join them")
		return "blocks"
	case onePerLine && (len(blocks) == 1 || len(blocks) == len(lines)):
	case onePerLine && fitsOneShoe:
		l.note("the empty lines are not taken to end shoes; --shoes blocks would")
	case fitsOneShoe && isShort(lines[0]):
		l.note("the lines are taken as one shoe; --shoes lines would make one of each")
	case !fitsOneShoe && !slices.ContainsFunc(lines[:len(lines)-1], isShort) && !isWrapped(lines):
		l.note("each line is taken as a shoe; --shoes one would join them")
		return "lines"
	default:
		l.refuse(p.lines[1].number, "nothing tells where a shoe ends: give --shoes one, --shoes lines or --shoes blocks")
	}
	return "one"
}

// isWrapped reports whether all lines but the last are equally long, as when an editor has broken one.
func isWrapped(lines []Shoe) bool {
	width, last := len(lines[0].Rounds), len(lines)-1
	return len(lines[last].Rounds) <= width && !slices.ContainsFunc(lines[:last], func(s Shoe) bool { return len(s.Rounds) != width })
}

// readGrid puts six lines that may be a Bead Road into the order in which they were played.
func (l *list) readGrid(p *passage) {
	var rows [][]roads.Round
	for _, line := range p.lines {
		rows = append(rows, p.rounds[line.first:line.end])
	}
	isGrid := isBeadRoad(rows) && len(slices.Concat(rows...)) == len(p.rounds)
	l.used.grid = true
	switch grid := l.options.Grid; {
	case grid == "columns" && !isGrid:
		l.refuse(1, "--grid columns needs six lines that are filled column by column")
	case grid == "columns":
		p.rounds, p.lines = downwards(rows), nil
	case grid == "" && isGrid && l.options.Shoes == "" && len(p.rounds) <= longestShoe:
		l.refuse(p.lines[0].number, "six such lines can be a Bead Road, which is read downwards: give --grid columns or --grid rows")
	}
}

// isBeadRoad is true of six rows that have been filled column by column, beyond the first column.
func isBeadRoad(rows [][]roads.Round) bool {
	if len(rows) != roads.Rows {
		return false
	}
	longestFirst := func(a, b []roads.Round) int { return len(b) - len(a) }
	top, bottom := len(rows[0]), len(rows[roads.Rows-1])
	return top > 1 && top-bottom <= 1 && slices.IsSortedFunc(rows, longestFirst)
}

// downwards returns a Bead Road's rounds column by column.
func downwards(rows [][]roads.Round) (rounds []roads.Round) {
	for column := range rows[0] {
		for _, row := range rows {
			if column < len(row) {
				rounds = append(rounds, row[column])
			}
		}
	}
	return rounds
}
