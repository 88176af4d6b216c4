package baccarat

// This file counts how the next coup from a shoe can end, by totals and draws, without playing through the million possible
// sequences of values. It is shaped for speed, and plain_test.go checks it against a straightforward count.
//
// The drawing rules look at a hand's first two cards only through their total. So coups are counted in groups: first by the two
// opening totals, then also by the fifth card, and then by the sixth. Each step uses one fact. The number of ways to add a card
// of the value v to the coups in a group is
//
//	(coups in the group) * (cards of the value v in the shoe) - (cards of the value v that those coups hold already)
//
// The last term is called the overlap. It is looked up in the tables of count_tables.go.

const (
	// Player draws on the totals below drawingTotals, and so does Banker if Player stands.
	drawingTotals = 6
	// lowestNatural is the lowest opening total that ends the coup.
	lowestNatural = 8
)

// bankerStandsFrom has, for each value of Player's third card, the lowest total on which Banker does not draw. It is from 3 to 7.
var bankerStandsFrom = func() (totals [values]uint) {
	for third := range totals {
		for bankerDraws(int(totals[third]), third) {
			totals[third]++
		}
	}
	return totals
}()

// byPlayersSum has a count for each sum of Player's opening total and third card. The sums are not reduced modulo 10, so those
// that one third card can make lie next to each other.
type byPlayersSum [values + drawingTotals]int64

// with returns the counts for a third card of that value, by Player's opening total.
func (s *byPlayersSum) with(third uint) *[drawingTotals]int64 {
	return (*[drawingTotals]int64)(s[third:])
}

// reduce adds the sums from 10 on to their totals, and returns the counts by Player's final total. Call it only once.
func (s *byPlayersSum) reduce() *byTotal {
	s[0] += s[10]
	s[1] += s[11]
	s[2] += s[12]
	s[3] += s[13]
	s[4] += s[14]
	return (*byTotal)(s[:])
}

// totalsCounter counts the coups of one shoe.
type totalsCounter struct {
	tables

	// bankerStands and bankerDraws count the first five cards in which Player draws, by Banker's opening total.
	bankerStands, bankerDraws [lowestNatural]byPlayersSum
	// overlap is that of the sixth card, by the sum of Banker's opening total and that card.
	overlap [values + lowestNatural]byPlayersSum
}

// countTotals fills in the cells about totals and draws. shoe holds the number of cards of each value, and cards is their sum.
// A card that a coup does not need can be any of those left, which extends a shorter coup to six cards.
func (a *Analysis) countTotals(shoe *byTotal, cards int64) {
	var c totalsCounter
	c.fill(shoe)
	for fifth := range uint(values) {
		c.addFifth(fifth, shoe[fifth])
		for sixth := range values {
			addOverlap((*[lowestNatural]byPlayersSum)(c.overlap[sixth:]), &c.afterThree, &threeIndex[fifth][sixth], fifth)
		}
	}
	c.countFourCards(a, pairsAmong(cards-4))
	c.countFiveCards(a, cards-5)
	c.countSixCards(a, shoe)
}

// addFifth counts the first five cards in which Player draws a card of that value, of which the shoe has copies.
func (c *totalsCounter) addFifth(fifth uint, copies int64) {
	holding := func(total uint) *byTotal { return &c.afterTwo[twoIndex[fifth][total]%64] }
	inPlayer0, inPlayer1, inPlayer2, inPlayer3, inPlayer4, inPlayer5 := holding(0), holding(1), holding(2), holding(3), holding(4), holding(5)
	for banker := range uint(lowestNatural) {
		openings, inBanker := &c.openings[banker], holding(banker)
		ways0 := copies*openings[0] - inPlayer0[banker] - inBanker[0]
		ways1 := copies*openings[1] - inPlayer1[banker] - inBanker[1]
		ways2 := copies*openings[2] - inPlayer2[banker] - inBanker[2]
		ways3 := copies*openings[3] - inPlayer3[banker] - inBanker[3]
		ways4 := copies*openings[4] - inPlayer4[banker] - inBanker[4]
		ways5 := copies*openings[5] - inPlayer5[banker] - inBanker[5]
		addTo := func(sums *[drawingTotals]int64) {
			sums[0] += ways0
			sums[1] += ways1
			sums[2] += ways2
			sums[3] += ways3
			sums[4] += ways4
			sums[5] += ways5
		}
		if banker >= bankerStandsFrom[fifth] {
			addTo(c.bankerStands[banker].with(fifth))
			continue
		}
		addTo(c.bankerDraws[banker].with(fifth))
		addTo(c.overlap[banker+fifth].with(fifth)) // The fifth card is part of the overlap of a sixth with its value.
	}
}

// addOverlap adds the overlap of one value of the sixth card with the first four cards, after a fifth card of the given value.
// overlap starts at the sixth card's value, and index is the part of threeIndex for the two values.
func addOverlap(overlap *[lowestNatural]byPlayersSum, rows *[256][8]int64, index *[values]uint8, fifth uint) {
	standsFrom := bankerStandsFrom[fifth]
	// Each row is for a hand that holds the sixth card's value, and has the opening total in the row's name.
	row0, row1, row2, row3, row4, row5 := &rows[index[0]], &rows[index[1]], &rows[index[2]], &rows[index[3]], &rows[index[4]], &rows[index[5]]
	add := func(banker int, inBanker *[8]int64) {
		sums := overlap[banker].with(fifth)
		sums[0] += row0[banker] + inBanker[0]
		sums[1] += row1[banker] + inBanker[1]
		sums[2] += row2[banker] + inBanker[2]
		sums[3] += row3[banker] + inBanker[3]
		sums[4] += row4[banker] + inBanker[4]
		sums[5] += row5[banker] + inBanker[5]
	}
	add(0, row0)
	add(1, row1)
	add(2, row2)
	if standsFrom > 3 {
		add(3, row3)
	}
	if standsFrom > 4 {
		add(4, row4)
	}
	if standsFrom > 5 {
		add(5, row5)
	}
	if standsFrom > 6 {
		add(6, &rows[index[6]])
	}
}

// byPlayersTotal returns the cells for one way to draw and one total of Banker.
func (a *Analysis) byPlayersTotal(playerDrew, bankerDrew bool, banker int) *byTotal {
	return (*byTotal)(a.counts[totalsCell(playerDrew, bankerDrew, 0, banker):])
}

func (c *totalsCounter) countFourCards(a *Analysis, unusedCards int64) {
	for banker := range values {
		// lowest is the lowest of Player's totals on which neither hand draws.
		lowest := lowestNatural
		if banker >= lowestNatural {
			lowest = 0
		} else if banker >= drawingTotals {
			lowest = drawingTotals
		}
		counts := a.byPlayersTotal(false, false, banker)
		for player := lowest; player < values; player++ {
			counts[player] = c.openings[banker][player] * unusedCards
		}
	}
}

func (c *totalsCounter) countFiveCards(a *Analysis, unusedCards int64) {
	for standing := range lowestNatural {
		stands, draws := c.bankerStands[standing].reduce(), c.bankerDraws[standing].reduce()
		scale(a.byPlayersTotal(true, false, standing), unusedCards, stands)
		if standing < drawingTotals {
			continue
		}
		// If Player stands on 6 or 7, Banker draws as Player does against 6 or 7. So the counts are the same, with the hands swapped.
		for total := range values {
			a.counts[totalsCell(false, true, standing, total)] = (stands[total] + draws[total]) * unusedCards
		}
	}
}

// countSixCards needs bankerDraws to have been reduced, which countFiveCards does.
func (c *totalsCounter) countSixCards(a *Analysis, shoe *byTotal) {
	for sum := range values + drawingTotals {
		addScaled(a.byPlayersTotal(true, true, sum%values), -1, c.overlap[sum].reduce())
	}
	for opening := range lowestNatural - 1 {
		for sixth, copies := range shoe {
			addScaled(a.byPlayersTotal(true, true, (opening+sixth)%values), copies, (*byTotal)(c.bankerDraws[opening][:]))
		}
	}
}
