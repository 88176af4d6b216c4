package dice52_test

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/money"
)

func ExampleBoard_Return() {
	board := dice52.NewBoard()
	bet, _ := dice52.ParseBet("odds-4")
	fmt.Println(board.Chance(bet), board.Return(bet).FloatString(4))
	// Output: 625/1296 0.9645
}

func ExampleBoard_Check() {
	board := dice52.NewBoard()
	board.Pays[dice52.Bet{Kind: dice52.OddsField, Number: 4}] = money.NewOdds(2, 1)
	fmt.Println(board.Check())
	// Output: odds-4 returns 144.68% of the stakes, and must return less than 100%
}

func ExampleBet_Loses() {
	black, _ := dice52.ParseBet("total-6")
	white, _ := dice52.ParseBet("white-6")
	five := dice52.Roll{2, 3}
	fmt.Println(black.Loses(five), white.Loses(five))
	// Output: true false
}

func percent(share *big.Rat, digits int) string {
	return new(big.Rat).Mul(share, big.NewRat(100, 1)).FloatString(digits)
}

func TestPublishedChances(t *testing.T) {
	published := map[string]string{
		"odds-4": "48.225", "odds-9": "19.381", "odds-10": "16.151", "odds-13": "9.346", "odds-14": "7.789", "odds-15": "6.491",
		"odds-16": "5.409", "odds-17": "4.507", "odds-18": "3.756", "odds-20": "2.608", "odds-21": "2.174", "odds-24": "1.258",
		"total-3": "5.556", "total-11": "5.556", "total-4": "8.333", "total-10": "8.333", "total-5": "11.111", "total-9": "11.111",
		"total-6": "13.889", "total-8": "13.889", "seven": "16.667", "white-6": "13.889", "white-8": "13.889",
	}
	for pips := 1; pips <= 6; pips++ {
		published[fmt.Sprint("double-", pips)] = "2.778"
		published[fmt.Sprint("white-double-", pips)] = "2.778"
	}
	board := dice52.NewBoard()
	bets := board.Bets()[1:]
	if len(bets) != len(published) {
		t.Errorf("the board has %d bets besides the base stake, and the rules %d", len(bets), len(published))
	}
	staying := map[dice52.Kind]string{dice52.WhiteDouble: "80.556", dice52.WhiteTotal: "69.444"}
	for _, bet := range bets {
		if got := percent(board.Chance(bet), 3); got != published[bet.String()] {
			t.Errorf("%s wins %s%%, want %s%%", bet, got, published[bet.String()])
		}
		if got := percent(chanceOfStaying(bet), 3); bet.IsWhite() && got != staying[bet.Kind] {
			t.Errorf("%s stays %s%%", bet, got)
		}
	}
	if got := percent(dice52.ChanceOfReaching(dice52.LastField), 6); got != "0.007631" {
		t.Errorf("the last field is reached %s%%", got)
	}
}

func chanceOfStaying(bet dice52.Bet) *big.Rat {
	var rolls int64
	for n := range 36 {
		if roll := (dice52.Roll{n/6 + 1, n%6 + 1}); !bet.Wins(roll) && !bet.Loses(roll) {
			rolls++
		}
	}
	return big.NewRat(rolls, 36)
}

func TestReturns(t *testing.T) {
	board := dice52.NewBoard()
	var oddsFields []string
	for _, bet := range board.Bets() {
		if bet.Kind == dice52.OddsField {
			oddsFields = append(oddsFields, percent(board.Return(bet), 2))
		}
	}
	got := []string{
		percent(board.Return(dice52.Bet{Kind: dice52.Base}), 2), percent(board.ReturnWithBonus(), 2),
		slices.Min(oddsFields), slices.Max(oddsFields),
		board.LadderReturn(1).String(), board.LadderReturn(2).String(), board.LadderReturn(3).String(),
		board.Return(dice52.Bet{Kind: dice52.WhiteDouble, Number: 2}).String(),
		board.Return(dice52.Bet{Kind: dice52.WhiteTotal, Number: 8}).String(),
		board.Return(dice52.Bet{Kind: dice52.Double, Number: 1}).String(),
	}
	if want := strings.Fields("78.01 98.01 93.46 98.12 5/6 3/4 151/216 6/7 10/11 31/36"); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := board.ShootersBonus(12_34); got != 9_87 {
		t.Errorf("80%% of 12.34 is %s", got)
	}
}

func TestOnlyABetsOwnNameIsRead(t *testing.T) {
	for _, bet := range dice52.NewBoard().Bets() {
		if back, err := dice52.ParseBet(bet.String()); back != bet || err != nil {
			t.Errorf("%s was read as %s, %v", bet, back, err)
		}
	}
	for _, name := range []string{"", "4", "odds-", "odds-0", "odds-04", "odds--4", "total-7", "total-2", "double-7", "white-5", "seven-1"} {
		if bet, err := dice52.ParseBet(name); !errors.Is(err, dice52.ErrUnknownBet) {
			t.Errorf("%q was read as %s", name, bet)
		}
	}
}

func TestAFaultyBoardIsRefusedByName(t *testing.T) {
	if err := dice52.NewBoard().Check(); err != nil {
		t.Fatal(err)
	}
	pays := func(kind dice52.Kind, number int, wins int64) func(*dice52.Board) {
		return func(b *dice52.Board) { b.Pays[dice52.Bet{Kind: kind, Number: number}] = money.NewOdds(wins, 1) }
	}
	for want, damage := range map[string]func(*dice52.Board){
		"odds-53 is off the track":                      pays(dice52.OddsField, 53, 1),
		"odds-12 is on a chip field":                    pays(dice52.OddsField, 12, 1),
		"odds-4 returns 144.68%":                        pays(dice52.OddsField, 4, 2),
		"double-1 returns 100.00%":                      pays(dice52.Double, 1, 35),
		"white-double-3 returns 100.00%":                pays(dice52.WhiteDouble, 3, 6),
		"seven returns 100.00% of the stakes on rung 2": func(b *dice52.Board) { b.Ladder[1] = money.NewOdds(35, 1) },
		"base returns 100.01% of the stakes with":       func(b *dice52.Board) { b.ToBonus = 1_10 },
		"base has chip field 60 off the track":          func(b *dice52.Board) { b.ChipFields[60] = 1_00 },
		"seven has no odds":                             func(b *dice52.Board) { b.Ladder = nil },
	} {
		board := dice52.NewBoard()
		damage(&board)
		if err := board.Check(); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestABetThatDoesNotExistIsNeitherWrittenNorPaid(t *testing.T) {
	board := dice52.NewBoard()
	noBet := dice52.Bet{Kind: dice52.Total, Number: 7}
	if _, err := noBet.MarshalText(); !errors.Is(err, dice52.ErrUnknownBet) {
		t.Errorf("writing it gives %v", err)
	}
	board.Pays[noBet] = board.Ladder[0]
	if board.Check() == nil {
		t.Error("a board can pay it")
	}
}
