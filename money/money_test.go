package money_test

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/sabot-games/sabot/money"
)

func ExampleOdds_Winnings() {
	stake, _ := money.Parse("0.10")
	odds, _ := money.ParseOdds("0.95:1")
	fmt.Println(odds.Winnings(stake))
	// Output: 0.09
}

func ExampleParse() {
	amount, _ := money.Parse("10.5")
	fmt.Println(amount, int64(amount))

	_, err := money.Parse("0.125")
	fmt.Println(err)
	// Output:
	// 10.50 1050
	// "0.125" is not an amount: it has more than 2 decimals
}

func ExampleOdds_String() {
	fmt.Println(money.NewOdds(3, 2), money.NewOdds(7, 6))
	// Output: 1.5:1 7:6
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"10": "10.00", "10.5": "10.50", "0.01": "0.01", "-0.05": "-0.05", "007.10": "7.10",
		"999999999999.99": "999999999999.99",
	} {
		if got, err := money.Parse(text); err != nil || got.String() != want {
			t.Errorf("Parse(%q) = %s, %v; want %s", text, got, err, want)
		}
	}
	for _, text := range []string{
		"", "-", ".", "1.", ".5", "0.001", "1.000", "1e3", "1,50", " 1", "+1", "--1", "1.2.3", "NaN", "٣", "1-1",
		"1000000000000", "92233720368547758.08", "184467440737095516.17",
	} {
		if got, err := money.Parse(text); !errors.Is(err, money.ErrInvalid) {
			t.Errorf("Parse(%q) = %s, %v", text, got, err)
		}
	}
}

func TestAddReportsOverflow(t *testing.T) {
	for _, c := range []struct {
		a, b money.Amount
		ok   bool
	}{{1, 2, true}, {5, 0, true}, {-5, -5, true}, {math.MaxInt64, 1, false}, {math.MinInt64, -1, false}} {
		if sum, ok := c.a.Add(c.b); ok != c.ok || ok && sum != c.a+c.b {
			t.Errorf("%d + %d = %d, %t", c.a, c.b, sum, ok)
		}
	}
}

func TestParseOdds(t *testing.T) {
	for text, want := range map[string]string{"8": "8:1", "0.95:1": "0.95:1", "3:2": "1.5:1", "7:6": "7:6", "100": "100:1"} {
		if got, err := money.ParseOdds(text); err != nil || got.String() != want {
			t.Errorf("ParseOdds(%q) = %s, %v; want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"", "0", "1:0", "-1", "10001", "0.00001", "1:1.5", "1:2:3", "8 to 1"} {
		if got, err := money.ParseOdds(text); err == nil {
			t.Errorf("ParseOdds(%q) = %s", text, got)
		}
	}
}

func TestAnyOddsPayExactlyAndSurviveWriting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		text := fmt.Sprintf("%d.%04d:%d", random.IntN(10_000), random.IntN(9999)+1, random.IntN(10_000)+1)
		odds, err := money.ParseOdds(text)
		if err != nil {
			t.Fatal(err)
		}
		if back, err := money.ParseOdds(odds.String()); err != nil || back != odds {
			t.Fatalf("%s was written as %s and read as %s, %v", text, odds, back, err)
		}
		stake := money.Max - money.Amount(random.Int64N(int64(money.Max)))
		exact := new(big.Rat).Mul(odds.Rat(), big.NewRat(int64(stake), 1))
		if want := new(big.Int).Quo(exact.Num(), exact.Denom()); want.Int64() != int64(odds.Winnings(stake)) {
			t.Fatalf("%s at %s wins %s, want %s cents", stake, odds, odds.Winnings(stake), want)
		}
	}
}

func TestASumBeyondMaxCanBeReadBack(t *testing.T) {
	for _, sum := range []money.Amount{money.Max + 1, math.MaxInt64, -math.MaxInt64} {
		var back money.Amount
		if err := back.UnmarshalText([]byte(sum.String())); err != nil || back != sum {
			t.Errorf("%s was read as %s, %v", sum, back, err)
		}
	}
	if err := new(money.Amount).UnmarshalText([]byte("92233720368547758.08")); err == nil {
		t.Error("an amount overflowed")
	}
}
