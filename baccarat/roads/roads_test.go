package roads_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/baccarat/roads"
	"github.com/sabot-games/sabot/card"
)

func rounds(results string) []roads.Round {
	var all []roads.Round
	for _, letter := range []byte(results) {
		all = append(all, roads.Round{Winner: baccarat.Side(letter)})
	}
	return all
}

func winnerLetter(ring roads.Ring) byte     { return byte(ring.Winner) }
func colourLetter(colour roads.Colour) byte { return byte(colour) }

func ExampleDraw() {
	var shoe []roads.Round
	for _, letter := range "BBPTPBPPPB" {
		shoe = append(shoe, roads.Round{Winner: baccarat.Side(letter)})
	}
	rows := roads.Draw(shoe).Big.Text(func(ring roads.Ring) byte { return byte(ring.Winner) })
	fmt.Println(strings.Join(rows[:3], "\n"))
	fmt.Printf("%c\n", roads.Ask(shoe, baccarat.Banker))
	// Output:
	// BPBPB
	// BP.P.
	// ...P.
	// [r b r]
}

func TestRecordedRoads(t *testing.T) {
	text, err := os.ReadFile("testdata/roads.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		Shows, Results        string
		Big, Small, Cockroach [6]string
		BigEye                [6]string `json:"big_eye"`
		Ask                   map[string]string
	}
	if err := json.Unmarshal(text, &cases); err != nil || len(cases) == 0 {
		t.Fatalf("%d cases, %v", len(cases), err)
	}
	for _, c := range cases {
		t.Run(c.Shows, func(t *testing.T) {
			board := roads.Draw(rounds(c.Results))
			got := [4][6]string{
				board.Big.Text(winnerLetter), board.BigEye.Text(colourLetter),
				board.Small.Text(colourLetter), board.Cockroach.Text(colourLetter),
			}
			if want := [4][6]string{c.Big, c.BigEye, c.Small, c.Cockroach}; got != want {
				t.Errorf("roads are\n%q, want\n%q", got, want)
			}
			for _, side := range []baccarat.Side{baccarat.Banker, baccarat.Player} {
				marks := roads.Ask(rounds(c.Results), side)
				if got := fmt.Sprintf("%c%c%c", marks[0], marks[1], marks[2]); got != c.Ask[side.String()] {
					t.Errorf("ask %s is %s, want %s", side, got, c.Ask[side.String()])
				}
			}
		})
	}
}

func TestTiesGoOnTheLatestRingOrTheFirst(t *testing.T) {
	for results, want := range map[string]string{"": "", "TT": "T2", "TTB": "B2", "TBTTP": "B3P0", "BPTP": "B0P1P0"} {
		var got strings.Builder
		for _, cell := range roads.Draw(rounds(results)).Big {
			fmt.Fprintf(&got, "%c%d", cell.Mark.Winner, cell.Mark.Ties)
		}
		if got.String() != want {
			t.Errorf("%q has rings %s, want %s", results, &got, want)
		}
	}
}

func TestBeadsRunDownThenRightAndAreCounted(t *testing.T) {
	cards, _ := card.ParseAll("KS 4H QD 4C")
	coup, _, _ := baccarat.Play(cards)
	shoe := append(rounds("PPTBBP"), roads.Of(coup))
	want := roads.Cell[roads.Round]{
		Column: 1, Row: 0, Mark: roads.Round{Winner: baccarat.Banker, Total: 8, BankerPair: true, Natural: true},
	}
	if got := roads.Draw(shoe).Bead[6]; got != want {
		t.Errorf("the seventh bead is %+v", got)
	}
	if got := roads.Count(shoe); got != (roads.Counts{Rounds: 7, Player: 3, Banker: 3, Tie: 1, BankerPairs: 1, Naturals: 1}) {
		t.Errorf("counts are %+v", got)
	}
}

func TestNoRingCoversAnother(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 500 {
		var results strings.Builder
		for streak := range 20 {
			results.WriteString(strings.Repeat("BP"[streak%2:][:1], 1+random.IntN(14)))
		}
		rows := roads.Draw(rounds(results.String())).Big.Text(winnerLetter)
		if drawn := strings.ReplaceAll(strings.Join(rows[:], ""), ".", ""); len(drawn) != results.Len() {
			t.Fatalf("%s shows %d of %d rings", &results, len(drawn), results.Len())
		}
	}
}

func TestColoursAreWrittenAsLetters(t *testing.T) {
	marks := [3]roads.Colour{roads.Red, roads.Blue, roads.None}
	text, _ := json.Marshal(marks)
	var read [3]roads.Colour
	if err := json.Unmarshal(text, &read); err != nil || string(text) != `["r","b","."]` || read != marks {
		t.Errorf("%s is read as %v, %v", text, read, err)
	}
	if json.Unmarshal([]byte(`["red"]`), &read) == nil {
		t.Error("a word is taken for a colour")
	}
}
