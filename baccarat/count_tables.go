package baccarat

// This file has the tables from which count_totals.go counts. Its loops are unrolled by hand, because the compiler does not
// unroll them. Run `make bench` before and after a change.

// byTotal has a count for each total of a hand, or for each value of a card.
type byTotal = [values]int64

// tables counts some draws from one shoe. All of them are ordered draws of different cards.
type tables struct {
	// openings[t][u] counts the first four cards that give one hand the total t, and the other hand the total u.
	openings [values]byTotal
	// afterTwo[twoIndex[x][t]][u] counts those of openings[t][u] in which the first hand has a card of the value x.
	// A draw in which both its cards have that value counts twice.
	afterTwo [64]byTotal
	// afterThree[threeIndex[w][x][t]][u] counts the same draws after one more card, of the value w. It has u only up to 6.
	afterThree [256][8]int64
}

// The order of the values that are fixed makes no difference to a count, so all orders share one row of a table. The rows are
// numbered in the order in which [tables.fill] goes through the values.
var twoIndex, threeIndex = func() (two [values][values]uint8, three [values][values][values]uint8) {
	var twos, threes uint8
	for x := range values {
		for y := x; y < values; y++ {
			two[x][(x+y)%values] = twos
			two[y][(x+y)%values] = twos
			twos++
			for z := y; z < values; z++ {
				for _, order := range [][3]int{{x, y, z}, {x, z, y}, {y, x, z}, {y, z, x}, {z, x, y}, {z, y, x}} {
					three[order[0]][order[1]][(order[1]+order[2])%values] = threes
				}
				threes++
			}
		}
	}
	return two, three
}()

// partners holds twice the number of cards of each value, because a card makes a hand with another in two orders. It lists the
// values twice over, so that it can be read from any of them on.
type partners [2 * values]int64

// of returns, for each total, how many two-card hands with that total one given card of that value would make with the partners.
func (p *partners) of(value uint) *byTotal { return (*byTotal)(p[values-value:]) }

func (p *partners) add(value uint, cards int64) {
	p[value] += 2 * cards
	p[value+values] += 2 * cards
}

// fill takes every one, two and three values out of the shoe in turn. Meanwhile it keeps count of the two-card hands that the
// remaining cards can make. shoe holds the number of cards of each value.
func (t *tables) fill(shoe *byTotal) {
	var left partners
	var hands byTotal
	for value := range uint(values) {
		left.add(value, shoe[value])
	}
	for value := range uint(values) {
		for total, twice := range left.of(value) {
			hands[total] += shoe[value] * (twice >> 1)
		}
		hands[2*value%values] -= shoe[value] // No card makes a hand with itself.
	}
	for x := range uint(values) {
		left.add(x, -1)
		var withoutX, withoutBoth byTotal
		subtract(&withoutX, &hands, left.of(x))
		for y := x; y < values; y++ {
			ways, total := shoe[x]*left[y], (x+y)%values
			left.add(y, -1)
			subtract(&withoutBoth, &withoutX, left.of(y))
			scale(&t.afterTwo[twoIndex[x][total]%64], ways, &withoutBoth)
			// Two cards of one value have only one order.
			addScaled(&t.openings[total], ways>>oneIf(x == y), &withoutBoth)
			fillAfterThree(&t.afterThree, threeIndex[y][x][total], ways>>1, &withoutBoth, &left, y)
			left.add(y, 1)
		}
		left.add(x, 1)
	}
}

// fillAfterThree fills one row for each third value from lowest on, beginning with the row next.
func fillAfterThree(rows *[256][8]int64, next uint8, waysOfTwo int64, hands *byTotal, left *partners, lowest uint) {
	for z := lowest; z < values; z++ {
		row, lost, ways := &rows[next], left.of(z), waysOfTwo*left[z]
		row[0] = ways * (hands[0] - lost[0])
		row[1] = ways * (hands[1] - lost[1])
		row[2] = ways * (hands[2] - lost[2])
		row[3] = ways * (hands[3] - lost[3])
		row[4] = ways * (hands[4] - lost[4])
		row[5] = ways * (hands[5] - lost[5])
		row[6] = ways * (hands[6] - lost[6])
		// The third card is still among the partners, and makes no hand with itself.
		row[doubledTotal[z]%8] += 2 * ways
		next++
	}
}

// doubledTotal is the total of two cards of one value. A total of 8 goes to the spare place 7 in a row of afterThree.
var doubledTotal = [values]uint8{0, 2, 4, 6, 7, 0, 2, 4, 6, 7}

func subtract(result, from, less *byTotal) {
	result[0], result[1] = from[0]-less[0], from[1]-less[1]
	result[2], result[3] = from[2]-less[2], from[3]-less[3]
	result[4], result[5] = from[4]-less[4], from[5]-less[5]
	result[6], result[7] = from[6]-less[6], from[7]-less[7]
	result[8], result[9] = from[8]-less[8], from[9]-less[9]
}

func scale(result *byTotal, factor int64, counts *byTotal) {
	result[0], result[1] = factor*counts[0], factor*counts[1]
	result[2], result[3] = factor*counts[2], factor*counts[3]
	result[4], result[5] = factor*counts[4], factor*counts[5]
	result[6], result[7] = factor*counts[6], factor*counts[7]
	result[8], result[9] = factor*counts[8], factor*counts[9]
}

func addScaled(sums *byTotal, factor int64, counts *byTotal) {
	sums[0] += factor * counts[0]
	sums[1] += factor * counts[1]
	sums[2] += factor * counts[2]
	sums[3] += factor * counts[3]
	sums[4] += factor * counts[4]
	sums[5] += factor * counts[5]
	sums[6] += factor * counts[6]
	sums[7] += factor * counts[7]
	sums[8] += factor * counts[8]
	sums[9] += factor * counts[9]
}
