package card_test

import (
	"testing"

	"github.com/sabot-games/sabot/card"
)

func FuzzCardsReadBackAsTheyPrint(f *testing.F) {
	f.Add("AS 10d, 7♥")
	f.Fuzz(func(t *testing.T, text string) {
		cards, _ := card.ParseAll(text)
		for _, c := range cards {
			if again, err := card.Parse(c.String()); err != nil || again != c {
				t.Errorf("%q has %s, which reads as %s, %v", text, c, again, err)
			}
		}
	})
}
