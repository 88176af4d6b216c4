package scorecard

import (
	"slices"

	"github.com/sabot-games/sabot/baccarat/roads"
)

// shortestShoe is the fewest rounds that a line or block needs to be taken for a whole shoe, if nothing else shows that it is one.
const shortestShoe = 30

// followNumbers checks that the numbers in a passage number its rounds or its lines. It splits the passage wherever they
// restart from 1, and reverses it if they count down. It refuses any other number, which could be a total or a count.
func (l *list) followNumbers(p *passage) (passages []*passage) {
	if len(p.numbers) == 0 || p.numbersLines() {
		return []*passage{p}
	}
	if p.countsDown() {
		l.noteCountdown()
		slices.Reverse(p.rounds)
		return []*passage{{name: p.name, rounds: p.rounds}}
	}
	// start is the number at which the current shoe began.
	start := number{value: 1}
	name := p.name
	everyLineIsNumbered := len(p.numbers) == len(p.lines) && len(p.lines) > 1
	for i, n := range p.numbers {
		switch {
		case i == 0 && n.place == 0 && n.startsLine && (n.value == 1 || everyLineIsNumbered):
			start = n
		case n.value == 1 && i > 0 && n.place > p.numbers[i-1].place && n.place < len(p.rounds):
			passages = append(passages, &passage{name: name, rounds: p.rounds[start.place:n.place]})
			start = n
			name = ""
		case i == 0 || n.value-start.value != n.place-start.place || n.place == len(p.rounds):
			l.refuse(n.line, "%d is not the next round's number: give --skip-numbers if it is a hand's total, and --first newest too if the "+
				"numbers count down. A count, as in 3B, must be written out, and a sum left out with --skip %d", n.value, n.line)
			return nil
		}
	}
	return append(passages, &passage{name: name, rounds: p.rounds[start.place:]})
}

// numbersLines reports whether the numbers count the lines from 1, where a line can hold several results.
func (p *passage) numbersLines() bool {
	for i, n := range p.numbers {
		if !n.startsLine || n.value != i+1 {
			return false
		}
	}
	return len(p.numbers) == len(p.lines) && len(p.rounds) > len(p.lines)
}

// countsDown reports whether every round is on a numbered line, and the numbers fall by one.
func (p *passage) countsDown() bool {
	for i, n := range p.numbers {
		if !n.startsLine || n.place != i || n.value != p.numbers[0].value-i {
			return false
		}
	}
	return len(p.numbers) > 1 && len(p.numbers) == len(p.rounds)
}

// divide turns the passages into shoes. If the file has no shoe boundary and --shoes is not given, the shape of its lines decides.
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

// cut splits a passage into shoes as a value of --shoes says: at every line, at every empty line, or not at all.
func (p *passage) cut(how string) (shoes []Shoe) {
	start := 0
	name := p.name
	for _, line := range p.lines {
		if line.first > start && (how == "lines" || how == "blocks" && line.afterEmptyLine) {
			shoes = append(shoes, Shoe{Name: name, Rounds: slices.Clip(p.rounds[start:line.first])})
			start = line.first
			name = ""
		}
	}
	return append(shoes, Shoe{Name: name, Rounds: slices.Clip(p.rounds[start:])})
}

// judgeLines guesses the value of --shoes from the shape of a list, and notes its guess. It refuses a shape that is ambiguous.
func (l *list) judgeLines(p *passage) string {
	if len(p.lines) < 2 {
		return "one"
	}
	isShort := func(s Shoe) bool { return len(s.Rounds) < shortestShoe }
	blocks, lines := p.cut("blocks"), p.cut("lines")
	onePerLine := len(lines) == len(p.rounds)
	fitsOneShoe := len(p.rounds) <= longestShoe
	switch {
	case len(blocks) > 1 && (!onePerLine || !slices.ContainsFunc(blocks[:len(blocks)-1], isShort)):
		l.note("each empty line is taken to end a shoe; --shoes one would join them")
		return "blocks"
	case onePerLine && (len(blocks) == 1 || len(blocks) == len(lines)):
		// One result on each line, with no empty lines or with one after every result, is plainly one shoe.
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

// isWrapped reports whether all lines but the last are equally long, as when an editor has wrapped one long line.
func isWrapped(lines []Shoe) bool {
	width := len(lines[0].Rounds)
	last := len(lines) - 1
	return len(lines[last].Rounds) <= width && !slices.ContainsFunc(lines[:last], func(s Shoe) bool { return len(s.Rounds) != width })
}

// readGrid handles a passage whose six lines may be a Bead Road. With --grid columns it reads them column by column.
// Without --grid or --shoes it refuses them, because they could also be read row by row.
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
		p.rounds = downwards(rows)
		p.lines = nil
	case grid == "" && isGrid && l.options.Shoes == "" && len(p.rounds) <= longestShoe:
		l.refuse(p.lines[0].number, "six such lines can be a Bead Road, which is read downwards: give --grid columns or --grid rows")
	}
}

// isBeadRoad reports whether rows have the shape of a Bead Road: six rows, filled column by column, with more than one column.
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
