package dice52

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/sabot-games/sabot/money"
)

// LastField is the end of the track. The start field is 0.
const LastField = 52

// Board says where the prizes are on the track, and what every bet pays. Start from [NewBoard], and call [Board.Check]
// after changing it. Copies of a Board share its maps and its ladder.
type Board struct {
	// BaseStake is the exact amount of the base stake.
	BaseStake money.Amount `json:"base_stake"`
	// ToBonus is how much the house puts into the bonus pool for each base stake.
	ToBonus money.Amount `json:"to_bonus"`
	// ShooterPercent is the share of the pool that the shooter wins at [LastField]. The rest starts the next pool.
	ShooterPercent int `json:"shooter_percent"`
	// ChipFields maps a field of the track to the prize that the base stake wins there. The first chip field also returns
	// the stake.
	ChipFields map[int]money.Amount `json:"chip_fields"`
	// Pays holds the odds of each odds field, and of every side bet except the seven. Its keys define which odds fields exist.
	Pays map[Bet]money.Odds `json:"pays"`
	// Ladder holds the odds for one seven, for two sevens in a row, and so on. All apply to the original stake.
	Ladder []money.Odds `json:"ladder"`
}

// NewBoard returns the standard board.
func NewBoard() Board {
	toOne := func(wins int64) money.Odds { return money.NewOdds(wins, 1) }
	b := Board{
		BaseStake: 5_00, ToBonus: 1_00, ShooterPercent: 80,
		ChipFields: map[int]money.Amount{12: 10_00, 19: 20_00, 26: 50_00, 33: 100_00, 40: 500_00, 47: 1000_00, 52: 5000_00},
		Pays:       map[Bet]money.Odds{},
		Ladder:     []money.Odds{toOne(4), toOne(26), toOne(150)},
	}
	// For each kind of bet, this maps Bet.Number to what the bet pays, to 1.
	standardOdds := map[Kind]map[int]int64{
		OddsField:   {4: 1, 9: 4, 10: 5, 13: 9, 14: 11, 15: 14, 16: 17, 17: 20, 18: 25, 20: 36, 21: 44, 24: 77},
		Double:      {1: 30, 2: 30, 3: 30, 4: 30, 5: 30, 6: 30},
		Total:       {3: 15, 4: 10, 5: 7, 6: 6, 8: 6, 9: 7, 10: 10, 11: 15},
		WhiteDouble: {1: 5, 2: 5, 3: 5, 4: 5, 5: 5, 6: 5},
		WhiteTotal:  {6: 1, 8: 1},
	}
	for kind, fields := range standardOdds {
		for number, wins := range fields {
			b.Pays[Bet{kind, number}] = toOne(wins)
		}
	}
	return b
}

// Bets returns the board's bets: the base stake, the odds fields in track order, the black bets, and the white bets.
func (b Board) Bets() []Bet {
	bets := append(slices.Collect(maps.Keys(b.Pays)), Bet{Kind: Base}, Bet{Kind: Seven})
	slices.SortFunc(bets, Bet.Compare)
	return slices.Compact(bets)
}

// FirstChipField returns the lowest chip field, at which the base stake is returned.
func (b Board) FirstChipField() int {
	first := LastField
	for field := range b.ChipFields {
		first = min(first, field)
	}
	return first
}

// ShootersBonus returns the shooter's share of a bonus pool, rounded down to the cent.
func (b Board) ShootersBonus(pool money.Amount) money.Amount {
	percent := money.Amount(b.ShooterPercent)
	// Dividing first keeps the product from overflowing.
	return pool/100*percent + pool%100*percent/100
}

// BoardError describes what [Board.Check] found wrong with a board.
type BoardError struct {
	// Bet is the bet with the fault. A fault in a chip field or in the bonus is reported for the base stake.
	Bet Bet
	// Field is the field of the track with the fault, or 0 if the fault is not about a field.
	Field int
	// Reason completes a sentence that starts with the bet's name, such as "has no odds".
	Reason string
	// NoEdge is true if the board is playable, and its only fault is that a bet has an RTP of 100% or more.
	NoEdge bool
}

// Error returns the bet's name followed by the reason.
func (e *BoardError) Error() string { return fmt.Sprintf("%s %s", e.Bet, e.Reason) }

// Check returns a [*BoardError] for the first fault that it finds, or nil. The faults are:
//
//   - a base stake, bonus, shooter's percentage or chip prize that is out of range;
//   - no chip field, or no odds field;
//   - a field that is off the track, or is both a chip field and an odds field;
//   - a side bet without odds, or odds for a bet that does not exist;
//   - a rung of the ladder that pays no more than the one below;
//   - an RTP of 100% or more. This is reported only if there is no other fault.
func (b Board) Check() error {
	if err := b.checkBase(); err != nil {
		return err
	}
	for _, bet := range slices.Concat(b.Bets()[1:], SideBets()) {
		_, isChipField := b.ChipFields[bet.Number]
		switch {
		case bet.Kind == OddsField && (bet.Number < 1 || bet.Number > LastField):
			return &BoardError{Bet: bet, Field: bet.Number, Reason: fmt.Sprintf("is off the track, which has the fields 1 to %d", LastField)}
		case bet.Kind == OddsField && isChipField:
			return &BoardError{Bet: bet, Field: bet.Number, Reason: "is on a chip field, and one field cannot have two prizes"}
		case bet.Kind == Seven && len(b.Ladder) == 0, bet.Kind != Seven && b.Pays[bet] == money.Odds{}:
			return &BoardError{Bet: bet, Reason: "has no odds"}
		}
	}
	for _, bet := range slices.SortedFunc(maps.Keys(b.Pays), Bet.Compare) {
		if bet.Kind != OddsField && !bet.isSideBet() {
			return &BoardError{Bet: bet, Reason: "has odds, and is neither an odds field nor a side bet"}
		}
	}
	// Without odds fields, a board has only the base stake and the side bets.
	if len(b.Bets()) == 1+len(SideBets()) {
		return &BoardError{Bet: Bet{Kind: Base}, Reason: "needs at least one odds field to go with it"}
	}
	return b.checkReturns()
}

func (b Board) checkBase() error {
	fault := func(field int, format string, args ...any) error {
		return &BoardError{Bet: Bet{Kind: Base}, Field: field, Reason: fmt.Sprintf(format, args...)}
	}
	switch {
	case b.BaseStake <= 0:
		return fault(0, "needs a stake above zero")
	case b.ToBonus < 0 || b.ToBonus > b.BaseStake:
		return fault(0, "cannot put %s of its %s into the bonus", b.ToBonus, b.BaseStake)
	case b.ShooterPercent < 1 || b.ShooterPercent > 100:
		return fault(0, "must give the shooter 1 to 100 percent of the bonus")
	case len(b.ChipFields) == 0:
		return fault(0, "needs at least one chip field")
	}
	for _, field := range slices.Sorted(maps.Keys(b.ChipFields)) {
		if field < 1 || field > LastField {
			return fault(field, "has chip field %d off the track, which has the fields 1 to %d", field, LastField)
		}
		if b.ChipFields[field] <= 0 {
			return fault(field, "has chip field %d without a prize", field)
		}
	}
	return nil
}

func (b Board) checkReturns() error {
	check := func(bet Bet, share *big.Rat, how string) error {
		if share.Cmp(big.NewRat(1, 1)) < 0 {
			return nil
		}
		percent := share.Mul(share, big.NewRat(100, 1)).FloatString(2)
		reason := fmt.Sprintf("returns %s%% of the stakes%s, and must return less than 100%%", percent, how)
		return &BoardError{Bet: bet, Reason: reason, NoEdge: true}
	}
	faults := []error{check(Bet{Kind: Base}, b.ReturnWithBonus(), " with the bonus")}
	for rung := range b.Ladder {
		if rung > 0 && b.Ladder[rung].Rat().Cmp(b.Ladder[rung-1].Rat()) <= 0 {
			return &BoardError{Bet: Bet{Kind: Seven}, Reason: fmt.Sprintf("pays no more on rung %d than on the one below", rung+1)}
		}
		faults = append(faults, check(Bet{Kind: Seven}, b.LadderReturn(rung+1), fmt.Sprintf(" on rung %d", rung+1)))
	}
	for _, bet := range b.Bets() {
		faults = append(faults, check(bet, b.Return(bet), ""))
	}
	return cmp.Or(faults...)
}
