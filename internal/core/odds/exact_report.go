package odds

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// ExactReport is the exact odds of a table's bets, as `sabot odds` prints them.
type ExactReport struct {
	Subject

	Odds []Odds
}

type oddsLine struct {
	Bet         string `json:"bet"`
	Pays        Figure `json:"pays"`
	Chance      Figure `json:"chance"`
	ChanceExact string `json:"chance_exact"`
	Return      Figure `json:"rtp"`
	ReturnExact string `json:"rtp_exact"`
	HouseEdge   Figure `json:"house_edge"`
	Deviation   Figure `json:"std_dev"`
	BelowFloor  bool   `json:"below_floor"`
	Note        string `json:"note,omitempty"`

	Prizes []prizeLine `json:"prizes,omitempty"`
}

type prizeLine struct {
	Pays        Figure `json:"pays"`
	Chance      Figure `json:"chance"`
	ChanceExact string `json:"chance_exact"`
	// Return is the part of the bet's RTP that comes from this prize.
	Return Figure `json:"rtp"`
}

func prizeLinesOf(o Odds) (lines []prizeLine) {
	for _, prize := range o.Prizes {
		pays, chance := Figure(Float(prize.Pays)), Figure(Float(prize.Chance))
		lines = append(lines, prizeLine{Pays: pays, Chance: chance, ChanceExact: prize.Chance.RatString(), Return: (1 + pays) * chance})
	}
	return lines
}

// prizeTable lists the prizes of the bets that have several. It is empty if there are none.
func (r ExactReport) prizeTable() string {
	rows := [][]string{{"Bet with several prizes", "Pays", "Chance", "Adds to the return"}}
	for _, o := range r.Odds {
		name := o.Bet
		for _, prize := range prizeLinesOf(o) {
			pays := prize.Pays.Text("%.6g:1")
			if prize.Pays == 0 {
				pays = "push"
			}
			rows = append(rows, []string{name, pays, prize.Chance.Percent(4), prize.Return.Percent(4)})
			name = ""
		}
	}
	if len(rows) == 1 {
		return ""
	}
	return Columns(rows)
}

func (r ExactReport) line(i int) oddsLine {
	o := r.Odds[i]
	var edge *big.Rat
	if o.Kind != Addition {
		edge = new(big.Rat).Sub(big.NewRat(1, 1), o.Return)
	}
	return oddsLine{
		Bet:         o.Bet,
		Pays:        Figure(Float(o.Pays)),
		Chance:      Figure(Float(o.Chance)),
		ChanceExact: o.Chance.RatString(),
		Return:      Figure(Float(o.Return)),
		ReturnExact: o.Return.RatString(),
		HouseEdge:   Figure(Float(edge)),
		Deviation:   Figure(math.Sqrt(Float(o.Variance))),
		BelowFloor:  o.IsBelowFloor(),
		Note:        o.Note,
		Prizes:      prizeLinesOf(o),
	}
}

// Document returns the report as a value to encode as JSON.
func (r ExactReport) Document() any {
	bets, others := byKind(r.Odds, r.line)
	return struct {
		Heading

		Bets   []oddsLine `json:"bets"`
		Others []oddsLine `json:"others,omitempty"`
	}{r.Heading(), bets, others}
}

// Records returns the report as CSV rows. Odds and fractions are not written as 8:1 or 5/6, because a spreadsheet
// would read those as a time and a date.
func (r ExactReport) Records() [][]string {
	records := [][]string{{"bet", "pays", "chance", "rtp", "rtp_numerator", "rtp_denominator", "house_edge", "std_dev", "below_floor"}}
	number := func(f Figure) string {
		if f.isUnknown() {
			return ""
		}
		return strconv.FormatFloat(float64(f), 'f', -1, 64)
	}
	for i, o := range r.Odds {
		l := r.line(i)
		records = append(records, []string{
			l.Bet, number(l.Pays), number(l.Chance), number(l.Return), o.Return.Num().String(), o.Return.Denom().String(),
			number(l.HouseEdge), number(l.Deviation), strconv.FormatBool(l.BelowFloor),
		})
	}
	return records
}

// favoursPlayer reports whether a bet's RTP is 100% or more, once every [Addition] is included.
func (r ExactReport) favoursPlayer(o Odds) bool {
	total := new(big.Rat).Set(o.Return)
	for _, other := range r.Odds {
		if other.Kind == Addition {
			total.Add(total, other.Return)
		}
	}
	return o.Kind != Addition && total.Cmp(big.NewRat(1, 1)) >= 0
}

// Text returns the report for a terminal.
func (r ExactReport) Text() string {
	rows := [][]string{{"Bet", "Pays", "Chance", "Return", "House edge", "Std. dev.", ""}}
	for i, o := range r.Odds {
		l := r.line(i)
		flag := ""
		if o.IsBelowFloor() {
			flag = "below 75%"
		} else if r.favoursPlayer(o) {
			flag = "no edge"
		}
		rows = append(rows, []string{
			l.Bet, l.Pays.Text("%.6g:1"), l.Chance.Percent(4), l.Return.Percent(4), l.HouseEdge.Percent(4), l.Deviation.Text("%.4f"), flag,
		})
	}
	var warnings string
	if bets := namesOf(r.Odds, Odds.IsBelowFloor); bets != nil {
		warnings += fmt.Sprintf("Below 75%%, the usual regulatory floor: %s.\n", strings.Join(bets, ", "))
	}
	if bets := namesOf(r.Odds, r.favoursPlayer); bets != nil {
		warnings += fmt.Sprintf("The house has no edge on: %s.\n", strings.Join(bets, ", "))
	}
	return paragraphs(r.Title()+"\n", Columns(rows), r.prizeTable(), notes(r.Odds), warnings)
}
