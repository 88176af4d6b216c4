package baccarat_test

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/money"
)

func readCases[Case any](t *testing.T, name string) []Case {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	var cases []Case
	if err := json.Unmarshal(text, &cases); err != nil || len(cases) == 0 {
		t.Fatalf("%s has %d cases: %v", name, len(cases), err)
	}
	return cases
}

func cards(t *testing.T, text string) []card.Card {
	t.Helper()
	parsed, err := card.ParseAll(text)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func TestRecordedRounds(t *testing.T) {
	type round struct {
		Shows, Cards, Player, Banker, Winner string
		Stake                                money.Amount
		Returned                             map[baccarat.Bet]money.Amount
		HalfOnSix                            money.Amount `json:"banker_half_on_six"`
	}
	for _, r := range readCases[round](t, "rounds.json") {
		t.Run(r.Shows, func(t *testing.T) {
			coup, rest, err := baccarat.Play(cards(t, r.Cards))
			if err != nil || len(rest) != 0 {
				t.Fatalf("%d cards left over, %v", len(rest), err)
			}
			if !slices.Equal(coup.Player, cards(t, r.Player)) || !slices.Equal(coup.Banker, cards(t, r.Banker)) {
				t.Errorf("hands are %v and %v", coup.Player, coup.Banker)
			}
			if string(coup.Winner()) != r.Winner {
				t.Errorf("%s won, want %s", coup.Winner(), r.Winner)
			}
			for _, bet := range baccarat.Bets() {
				if got := baccarat.NewPayTable(baccarat.Commission).Settle(bet, r.Stake, coup); got != r.Returned[bet] {
					t.Errorf("%s returned %s, want %s", bet, got, r.Returned[bet])
				}
			}
			if got := baccarat.NewPayTable(baccarat.HalfOnSix).Settle(baccarat.BetBanker, r.Stake, coup); got != r.HalfOnSix {
				t.Errorf("banker without commission returned %s, want %s", got, r.HalfOnSix)
			}
		})
	}
}

// tableau is the drawing chart that dealers learn, with D where Banker draws. A row is Banker's total, and a column is
// the value of Player's third card. The last column applies when Player did not draw.
var tableau = [8]string{
	"DDDDDDDDDD D",
	"DDDDDDDDDD D",
	"DDDDDDDDDD D",
	"DDDDDDDD.D D",
	"..DDDDDD.. D",
	"....DDDD.. D",
	"......DD.. .",
	".......... .",
}

func TestDrawingRuleOverEveryCombinationOfRanks(t *testing.T) {
	values := [13]int{1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0}
	for n := range 13 * 13 * 13 * 13 * 13 {
		var dealt []card.Card
		var worth []int
		for rest := n; len(dealt) < 6; rest /= 13 {
			dealt = append(dealt, card.New(card.Rank(rest%13+1), card.Hearts))
			worth = append(worth, values[rest%13])
		}
		player, banker := (worth[0]+worth[2])%10, (worth[1]+worth[3])%10
		wantPlayer, wantBanker := 2, 2
		if player < 8 && banker < 8 {
			column := 11
			if player < 6 {
				wantPlayer, column = 3, worth[4]
			}
			if tableau[banker][column] == 'D' {
				wantBanker = 3
			}
		}
		coup, _, err := baccarat.Play(dealt)
		if err != nil || len(coup.Player) != wantPlayer || len(coup.Banker) != wantBanker {
			t.Fatalf("%v became %v, %v; want %d and %d cards", dealt, coup, err, wantPlayer, wantBanker)
		}
	}
}

func TestACoupTakesNeitherTooFewCardsNorTooMany(t *testing.T) {
	if _, _, err := baccarat.Play(cards(t, "2S KH 3D 6C")); err == nil {
		t.Error("a coup was played without Player's third card")
	}
	coup, _, _ := baccarat.Play(cards(t, "9S 2H KD 5C"))
	if _, err := coup.Deal(card.New(card.Ace, card.Spades)); err == nil {
		t.Error("a natural took a third card")
	}
	if _, err := (baccarat.Coup{}).Deal(0); err == nil {
		t.Error("a coup took no card")
	}
}

func TestSidesAreWrittenByName(t *testing.T) {
	sides := []baccarat.Side{baccarat.Player, baccarat.Banker, baccarat.Tie, 0}
	text, _ := json.Marshal(sides)
	var read []baccarat.Side
	if err := json.Unmarshal(text, &read); err != nil || string(text) != `["player","banker","tie",""]` || !slices.Equal(read, sides) {
		t.Errorf("%s is read as %v, %v", text, read, err)
	}
	if json.Unmarshal([]byte(`["P"]`), &read) == nil {
		t.Error("a letter is taken for a side")
	}
}
