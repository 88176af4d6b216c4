package baccarat_test

import (
	"fmt"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/money"
)

func ExamplePlay() {
	cards, _ := card.ParseAll("3S 2H 3D 3C 4S")
	coup, _, _ := baccarat.Play(cards)
	fmt.Println(coup.Player, coup.Banker, coup.Winner())

	pays := baccarat.NewPayTable(baccarat.Commission)
	fmt.Println(pays.Settle(baccarat.BetBanker, 10_00, coup))
	// Output:
	// [3S 3D] [2H 3C 4S] banker
	// 19.50
}

func ExampleCoup_Deal() {
	cards, _ := card.ParseAll("3S 2H 3D 3C 4S")
	var coup baccarat.Coup
	for _, c := range cards {
		side, _ := coup.Next()
		coup, _ = coup.Deal(c)
		fmt.Println(c, "to", side)
	}
	fmt.Println(coup.Finished(), coup.Player.Total(), coup.Banker.Total())
	// Output:
	// 3S to player
	// 2H to banker
	// 3D to player
	// 3C to banker
	// 4S to banker
	// true 6 9
}

func ExamplePayTable_Settle() {
	cards, _ := card.ParseAll("4S 5H 4D 3C") // a tie at 8
	coup, _, _ := baccarat.Play(cards)
	pays := baccarat.NewPayTable(baccarat.Commission)
	fmt.Println("won:", pays.Settle(baccarat.BetTie, 10_00, coup))
	fmt.Println("push:", pays.Settle(baccarat.BetPlayer, 10_00, coup))
	fmt.Println("lost:", pays.Settle(baccarat.BetBig, 10_00, coup))
	// Output:
	// won: 90.00
	// push: 10.00
	// lost: 0.00
}

func ExampleShoe_Without() {
	shoe, _ := baccarat.NewShoe(1)
	dealt, _ := card.ParseAll("7C 7D 7H 7S")
	shoe, _ = shoe.Without(dealt...)
	analysis, _ := baccarat.Analyse(shoe)
	fmt.Println(shoe.Len(), analysis.Chance(baccarat.BetPlayerPair))
	// Output: 48 3/47
}

func ExampleAnalyse() {
	shoe, _ := baccarat.NewShoe(8)
	analysis, _ := baccarat.Analyse(shoe)
	pays := baccarat.NewPayTable(baccarat.HalfOnSix)
	fmt.Println(analysis.Return(pays, baccarat.BetBanker).FloatString(4))
	fmt.Println(analysis.Chance(baccarat.BetPlayerPair))
	// Output:
	// 0.9854
	// 31/415
}

func ExampleDefinition() {
	// The winner has 9 against 8. A tie at 8 or 9 is a push.
	nineOverEight := baccarat.Definition{
		{When: baccarat.Conditions{WinningTotal: []int{9}, Margin: []int{1}}, Pays: baccarat.Prize{Odds: money.NewOdds(40, 1)}},
		{When: baccarat.Conditions{Winner: []baccarat.Side{baccarat.Tie}, PlayerTotal: []int{8, 9}}},
	}
	fmt.Println(nineOverEight.Check(8))

	cards, _ := card.ParseAll("9S 8H KD QC")
	coup, _, _ := baccarat.Play(cards)
	fmt.Println(nineOverEight.Settle(10_00, coup.Ending()))

	shoe, _ := baccarat.NewShoe(8)
	analysis, _ := baccarat.Analyse(shoe)
	formula, _ := nineOverEight.Formula()
	fmt.Println(formula.Return(&analysis).FloatString(4))
	// Output:
	// <nil>
	// 410.00
	// 0.9280
}
