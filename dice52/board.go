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

// Board is what every field pays.
type Board struct {
	// BaseStake is the exact stake on the start field, and ToBonus the part of it that the house puts into the pool.
	BaseStake money.Amount `json:"base_stake"`
	ToBonus   money.Amount `json:"to_bonus"`
	// ShooterPercent is the shooter's part of the pool at [LastField]. The rest starts the next pool.
	ShooterPercent int `json:"shooter_percent"`
	// ChipFields has what the base stake wins on reaching each of them. The first also gives the stake back.
	ChipFields map[int]money.Amount `json:"chip_fields"`
	// Pays has the odds of each odds field, and of every side bet but the seven.
	Pays map[Bet]money.Odds `json:"pays"`
	// Ladder has the odds of one seven, of two in a row and so on, each on the original stake.
	Ladder []money.Odds `json:"ladder"`
}

// NewBoard returns the usual board.
func NewBoard() Board {
	toOne := func(wins int64) money.Odds { return money.NewOdds(wins, 1) }
	b := Board{
		BaseStake: 5_00, ToBonus: 1_00, ShooterPercent: 80,
		ChipFields: map[int]money.Amount{12: 10_00, 19: 20_00, 26: 50_00, 33: 100_00, 40: 500_00, 47: 1000_00, 52: 5000_00},
		Pays:       map[Bet]money.Odds{},
		Ladder:     []money.Odds{toOne(4), toOne(26), toOne(150)},
	}
	for kind, fields := range map[Kind]map[int]int64{
		OddsField:   {4: 1, 9: 4, 10: 5, 13: 9, 14: 11, 15: 14, 16: 17, 17: 20, 18: 25, 20: 36, 21: 44, 24: 77},
		Double:      {1: 30, 2: 30, 3: 30, 4: 30, 5: 30, 6: 30},
		Total:       {3: 15, 4: 10, 5: 7, 6: 6, 8: 6, 9: 7, 10: 10, 11: 15},
		WhiteDouble: {1: 5, 2: 5, 3: 5, 4: 5, 5: 5, 6: 5},
		WhiteTotal:  {6: 1, 8: 1},
	} {
		for number, wins := range fields {
			b.Pays[Bet{kind, number}] = toOne(wins)
		}
	}
	return b
}

// Bets returns the board's bets: the base stake, the odds fields along the track, then the black and the white fields.
func (b Board) Bets() []Bet {
	bets := append(slices.Collect(maps.Keys(b.Pays)), Bet{Kind: Base}, Bet{Kind: Seven})
	slices.SortFunc(bets, Bet.Compare)
	return slices.Compact(bets)
}

// FirstChipField returns the field at which the base stake goes back.
func (b Board) FirstChipField() int {
	first := LastField
	for field := range b.ChipFields {
		first = min(first, field)
	}
	return first
}

// ShootersBonus returns the shooter's part of a pool, rounded down to the cent.
func (b Board) ShootersBonus(pool money.Amount) money.Amount {
	percent := money.Amount(b.ShooterPercent)
	return pool/100*percent + pool%100*percent/100
}

// BoardError is a fault in a board.
type BoardError struct {
	// Bet is the bet at fault. A chip field's or the bonus's fault is the base stake's.
	Bet Bet
	// Field is the field at fault, or 0.
	Field  int
	Reason string
	// NoEdge is set if the board can be played, and its only fault is a return of 100% or more.
	NoEdge bool
}

func (e *BoardError) Error() string { return fmt.Sprintf("%s %s", e.Bet, e.Reason) }

// Check returns a [*BoardError] for a field off the track, two prizes on one field, or a return of 100% or more.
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
