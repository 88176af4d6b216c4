package scorecard_test

import (
	"testing"

	"github.com/sabot-games/sabot/internal/tools/scoreboard"
	"github.com/sabot-games/sabot/internal/tools/scorecard"
)

func FuzzWhatIsReadCanBeDrawn(f *testing.F) {
	for _, file := range []string{
		"Shoe 1\n1. Banker\n2. 闲\n\n20:01 T", "round;time;player;banker;winner\n1;9:03 pm;9S KD;2H 5C;P", "Banker,Player,Tie\nx,,\n,1,",
		"B,P,B\nB,,B", "Player 9S KD, Banker 2H 5C\nBanker 7 - Player 5", `{"shoes": [{"id": 1, "results": ["B", {"winner": "P"}]}]}`,
		`{"view": {"roads": ["B9n"]}}`, "Shoe 1,Shoe 2\nB,T\nP,",
	} {
		f.Add([]byte(file), "", uint8(0))
	}
	f.Add([]byte("B,P\nT,B"), "2", uint8(1))
	f.Fuzz(func(t *testing.T, file []byte, column string, flags uint8) {
		grid, shoes := []string{"", "columns"}[flags%2], []string{"", "one", "lines", "blocks"}[flags/2%4]
		record, err := scorecard.Read(file, options{Column: column, Grid: grid, Shoes: shoes, SkipNumbers: flags > 127})
		if err == nil && (len(record.Shoes) == 0 || scoreboard.Scoreboard{Shoes: record.Shoes, First: 1}.Text() == "") {
			t.Errorf("%q gives nothing, and no error", file)
		}
	})
}
