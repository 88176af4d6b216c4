package scorecard_test

import (
	"strings"
	"testing"

	"github.com/sabot-games/sabot/baccarat/roads"
	"github.com/sabot-games/sabot/internal/tools/scorecard"
)

// reading is a test case: a file, its options, the expected shoes as "BBP|PT", and text that a note must contain.
// An empty note means that there must be no note at all.
type reading struct {
	file        string
	options     options
	shoes, note string
}

func wantReadings(t *testing.T, readings []reading) {
	t.Helper()
	for _, want := range readings {
		record, _ := scorecard.Read([]byte(want.file), want.options)
		shoes, notes := read(want.file, want.options), strings.Join(record.Notes, "\n")
		if shoes != want.shoes || !strings.Contains(notes, want.note) || want.note == "" && notes != "" {
			t.Errorf("%q with %+v\n got %q, notes %q\nwant %q, note %q", want.file, want.options, shoes, notes, want.shoes, want.note)
		}
	}
}

func TestMarksAreRead(t *testing.T) {
	type marks struct{ naturals, playerPairs, bankerPairs int }
	for file, want := range map[string]marks{
		sample(t, "naturals.json"):                                           {2, 1, 0},
		"winner,natural\nB,yes\nP,no\nT,natural":                             {2, 0, 0},
		"winner;Player natural;Banker natural\nB;0;1\nP;1;0\nP;0;0":          {2, 0, 0},
		"winner,player pair,banker pair\nB,1.0,0.0\nP,,Pair":                 {0, 1, 1},
		"winner;natural\nB;1,00\nP;0,00\nT;1E+00":                            {2, 0, 0},
		`[{"winner": "B", "isNatural": true, "hasBankerPair": true}]`:        {1, 0, 1},
		`[{"winner": "B", "natural": true, "player": {"natural": false}}]`:   {1, 0, 0},
		"who won,natural,banker pair\nB,x,x\nP,-,-":                          {1, 0, 1},
		"player,banker,natural\n9S KD,2H 5C,yes\n2S 3H 4C,7H KC,yes":         {1, 0, 0},
		"player score,banker score,natural\n7,2,yes\n9,2,yes\n9,2,no\n8,8,1": {2, 0, 0},
	} {
		record, err := scorecard.Read([]byte(file), options{})
		if err != nil {
			t.Errorf("%q: %v", file, err)
			continue
		}
		if c := roads.Count(record.Shoes[0].Rounds); (marks{c.Naturals, c.PlayerPairs, c.BankerPairs}) != want {
			t.Errorf("%q has %+v, want %+v", file, c, want)
		}
	}
}

func TestAMarkThatIsNotReadGetsANote(t *testing.T) {
	none := options{}
	wantReadings(t, []reading{
		{sample(t, "naturals.json"), none, "BPPT", ""},
		{sample(t, "hands.json"), none, theShoe, ""},
		{`[{"winner": "B", "lucky6": true, "sideBets": [{"won": 1}]}]`, none, "B", `fields make no marks: "lucky6, sideBets"`},
		{`{"results": ["B", "P"], "naturals": [true, false]}`, none, "BP", `fields make no marks: "naturals"`},
		{`[{"side": "B", "playerPair": true}]`, options{Column: "side"}, "B", `"playerPair"`},
		{`[{"winner": "B", "isVoid": true}, {"winner": "P", "isVoid": false}]`, none, "P", "the round is void"},
		{`{"shoes": [{"results": "BP", "big_eye": [], "counts": {"naturals": 1}}]}`, none, "BP", "counts pairs or naturals"},
		{"winner,player pair\nB,maybe", none, "B", `line 2: "maybe" is neither yes nor no`},
		{"winner,void\nB,misdeal", none, "B", `line 2: "misdeal" is neither yes nor no`},
		{"results,banker pair\nBBP,yes", none, "BBP", "beside 3 results"},
		{"player score,banker score,natural\n7,2,yes", none, "P", "line 2: the hands are no natural"},
		{"Banker,Player,Tie,Dragon\nx,,,x\n,x,,", none, "BP", `columns make no marks: "Dragon"`},
		{"Shoe 1,Shoe 2,Pairs\nB,T,x\nP,,", none, "BP|T", `columns make no marks: "Pairs"`},
		{"B* P T", none, "BPT", "the * after a result"},
		{"round,winner\n1,B*", none, "B", "line 2: the * after a result"},
	})
}

func TestAShoeThatTheFileMayNotHaveMeantGetsANote(t *testing.T) {
	none := options{}
	wantReadings(t, []reading{
		{sample(t, "empty-shoe-cell.csv"), none, "B|PP", `line 3: the rounds before "7" have no such name`},
		{"table,winner\n,B\na,P", none, "B|P", "--shoes one"},
		{"shoe,round,winner\n#N/A,1,B\n7,2,P", none, "B|P", "the rounds' numbers go on"},
		{"shoe,round,winner\n7,1,B\n7.0,2,P\n07,3,P\n７,4,T", none, "BPPT", ""},
		{"shoe,round,winner\n7,1,B\n7,2,P\n8,1,T", none, "BP|T", ""},
		{sample(t, "bead-columns.json"), none, "BPPTBB|PBBBPT|BP", "--shoes one"},
		{`["BBP", "PPT"]`, none, "BBP|PPT", "--shoes one"},
		{"[\"B\",\n\"\",\n\"P\"]", none, "B|P", "line 2: an entry without a result"},
		{`[{"round": 1, "winner": "B"}, {"round": 2, "winner": null}, {"round": 3, "winner": "P"}]`, none, "B|P", "without a result"},
		{`[{"shoe": 1, "results": ["B"]}, {"shoe": 2, "results": ["P"]}]`, none, "B|P", ""},
	})
}

func TestFlagsActOnEveryForm(t *testing.T) {
	one, digits := options{Shoes: "one"}, keyed(t, "1=banker,0=player,2=tie")
	digits.Column = "4"
	const beadRows = `[["B", "T"], ["B"], ["P"], ["P"], ["B"], ["P"]]`
	wantReadings(t, []reading{
		{sample(t, "bead-columns.json"), one, "BPPTBBPBBBPTBP", ""},
		{sample(t, "empty-shoe-cell.csv"), one, "BPP", ""},
		{"shoe,result\n1,B\nl,P\n1,T", one, "BPT", ""},
		{"Shoe 1,Shoe 2\nB,T\nP,", one, "BPT", ""},
		{`{"view": {"roads": ["T6"], "past_shoes": [{"roads": ["B9n", "P7"]}]}}`, one, "BPT", ""},
		{sample(t, "digit-table.csv"), digits, "BPTB", "column 4"},
		{"Ana,4,3,1\nBo,7,4,0", digits, "BP", "column 4"},
		{"shoe,mine,won\n7,P,B\n8,P,T", options{Column: "3"}, "B|T", "column 3"},
		{"round,2025,2026\n1,B,P\n2,B,T", options{Column: "2026"}, "PT", `"2025"`},
		{"mine,win\nB,P\nT,P", options{Column: "mine"}, "BT", `"win"`},
		{"B,P,B\nB,P,B", options{Column: "2"}, "PP", "column 2"},
		{"B,P,B\nB,,B\n,,B", options{Grid: "columns", Shoes: "one"}, "BBPBBB", ""},
		{beadRows, options{Grid: "columns"}, "BBPPBPT", ""},
		{beadRows, options{Grid: "rows"}, "BTBPPBP", ""},
		{sample(t, "commented.json"), options{Skip: []int{1}}, "BP", ""},
		{"[\"B\",\n\"sum\",\n\"P\"]", options{Skip: []int{2}}, "BP", ""},
		{`[{"round": 2, "winner": "P"}, {"round": 1, "winner": "B"}]`, options{First: "newest"}, "BP", "count down"},
		{"\ufeffB P", options{Encoding: "utf-8"}, "BP", ""},
	})
}

func TestAFlagWithNothingToActOnGetsANote(t *testing.T) {
	const table, list = "round,winner\n1,B\n2,P", `["B", "P"]`
	wantReadings(t, []reading{
		{table, options{Shoes: "lines"}, "BP", "--shoes lines is not used"},
		{list, options{Shoes: "blocks"}, "BP", "--shoes blocks is not used"},
		{table, options{Grid: "columns"}, "BP", "--grid is not used"},
		{list, options{Grid: "rows"}, "BP", "--grid is not used"},
		{list, options{Column: "winner"}, "BP", "--column is not used"},
		{"Shoe 1,Shoe 2\nB,T", options{Column: "winner"}, "B|T", "--column is not used"},
		{"B P", keyed(t, "1=banker"), "BP", "--key is not used"},
		{"B P", options{SkipNumbers: true}, "BP", "--skip-numbers is not used"},
		{"2. P\n1. B", options{First: "oldest"}, "BP", "--first is not used"},
		{"[\n{\n\"winner\": \"B\"}]", options{Skip: []int{3}}, "B", "--skip 3 is not used"},
		{"\ufeffB P", options{Encoding: "gbk"}, "BP", "--encoding is not used"},
		{"winner,void\nB,\n" + strings.Repeat("P,yes\n", 30), options{Grid: "rows"}, "B", "and 10 more\n--grid is not used"},
	})
}

func TestARefusalNamesTheCause(t *testing.T) {
	wantRefusals(t, map[string]string{
		sample(t, "titles-only.csv"):                         "line 1 … no rounds",
		"Tisch 4;;\nRunde;Uhrzeit;Ergebnis\n;;":              "line 2 … no rounds",
		"Runde;Uhrzeit\n1;20:00\n2;20:01":                    "line 1: no column is titled as the results … --column",
		"round,player,banker\n":                              "no rounds",
		"Player hand\tBanker hand":                           "no rounds",
		sample(t, "commented.json"):                          "line 1 … JSON cannot have a comment",
		"[ /* Monday */\n{\"winner\": \"B\"}]":               "line 1 … JSON cannot have a comment",
		"[{\"winner\": \"B\"},\n# late\n{}]":                 "line 2 … JSON cannot have a comment",
		"[{\"winner\": \"B\"} // late\n]":                    "line 1 … JSON cannot have a comment",
		"[\n{\"winner\": \"B\"},\n]":                         "line 3 … a comma after the last item",
		"[{\"winner\": \"B\",}]":                             "a comma after the last item",
		"[{\"winner\":\u00a0\"B\"}]":                         "no-break space",
		"[\n\u00a0\u00a0{\"winner\": \"B\"}]":                "line 2 … no-break space",
		"[{“winner”: “B”}]":                                  "left double quotation mark",
		"[{\"winner\": \"B\"}, {\"win":                       "cut short",
		"Banker natural\nPlayer":                             "a list cannot mark naturals",
		"%PDF-1.7" + strings.Repeat("\x01\x00\x02\x00", 600): "it is not text",
	})
}
