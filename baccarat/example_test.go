package baccarat_test

import (
	"fmt"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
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
