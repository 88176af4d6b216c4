package scorecard_test

import (
	"strings"
	"testing"
)

func TestLists(t *testing.T) {
	for _, file := range []string{
		"bpt", "```text\nBPT\n```", "B-P-T", "b|p|t", "B / P / T", "[B, P, T]", "['B', 'P', 'T']", "ＢＰＴ",
		"BP T", "B S U", "B;J;E", "Banca Jugador Empate",
		"BANKER\tplayer\tDraw", "Banker wins\nPlayer wins\nTie", "庄家赢，闲家赢，和局",
		"1. Banker\n2. Player\n3. Tie", "1) B 2) P 3) T", "#1 B\n#2 P\n#3 T", "Round 7: Bank\nRound 8: Spieler\nRound 9: Gleichstand",
		"第1局 庄\n第2局 闲\n第3局 和", "3. T\n2. P\n1. B", "20:01 B\n20:02 P\n2026-01-02 20:03:10 T", "Results:\nB P T", "- B\n- P\n- T",
		"B\n\nP\n\nT", "# Tuesday\nBPT", "Evening at table 4\n\nB\nP\nT", "Runde  Ergebnis\n1      Bank\n2      Spieler\n3      Remis",
		"Player 2S KD 3H, Banker 7H KC\nP: 9-K B: 2-5 -> Player\nbanker 8s ks = 8; player 4h 4d = 8; tie",
	} {
		wantShoes(t, options{}, map[string]string{file: "BPT"})
	}
	wantShoes(t, options{}, map[string]string{"Player,Banker\nBanker,Tie": "PBBT", "BB P T PP B": "BBPTPPB", "Banker": "B"})
	wantShoes(t, options{SkipNumbers: true}, map[string]string{"B9 P7 T6": "BPT", "Banker 8-5\nPlayer 9-0": "BP"})
	wantShoes(t, options{Skip: []int{2}}, map[string]string{"B\ntotal: 2\nP": "BP"})
	wantShoes(t, keyed(t, "1=banker,-1=player,0=tie"), map[string]string{"1, -1, 0": "BPT"})
	wantShoes(t, keyed(t, "🔴=banker,🔵=player,x=skip,S=shoe"), map[string]string{"🔴🔵 x S 🔵": "BP|P"})
}

func TestListsThatCouldMeanTwoThingsAreRefused(t *testing.T) {
	wantRefusals(t, map[string]string{
		"B\nP\nBankr\nT":        `line 3: "bankr" … --key … --skip 3`,
		"Bankr\nB\nP":           `line 1: "bankr"`,
		"BBPXTB PPBXB\nBP":      `line 1: "x"`,
		"B P ? T":               `"?" is no result`,
		"red blue green":        "colours … --key",
		"B B R":                 "colours",
		"BBPP S BPB":            "B, P, S … --key",
		"B, P, BP, P, T":        "a pair … --key",
		"Banker pair, Player":   `"pair"`,
		"3B 2P 1B":              "--skip-numbers",
		"B2 P3":                 "--skip-numbers",
		"1. B\n2. P\n4. T":      "line 3: 4 is not the next",
		"1. B\n2.\n3. T":        "line 3",
		"Punto Banco\nB\nP":     "--skip 1",
		"BP\nBB\nPT\nPB\nBP\nP": "--grid",
		"B\nP\nTotal: 2":        "line 3",
		"P: 9S KD 2H, B: 2H 5C": "Player must not draw",
		strings.Repeat(strings.Repeat("BP", 40)+"\n", 2): "line 2 … --shoes",
	})
}

func TestSeveralShoes(t *testing.T) {
	wantShoes(t, options{}, map[string]string{
		"Shoe 1\nB P\nShoe 2 (late)\nT": "BP|T", "Shoe 1: BP\nShoe 2: T": "BP|T", "B P new shoe T": "BP|T", "BP\n---\nT": "BP|T",
		"BBP\n\nT": "BBP|T", "1. B\n2. P\n1. T": "BP|T", "第1靴 庄闲\n第2靴 和": "BP|T", "Schlitten 1\n1. Bank\nSchlitten 2\n1. Spieler": "B|P",
		"shoe,result\na,B\nb,T\na,P": "BP|T", "shoe,result\n1,B\n,P\n2,T": "BP|T", "round;winner\n1;B\n2;P\n1;T": "BP|T",
		"round,result\n1,B\nNew shoe,\n2,T": "B|T", "Shoe 1,Shoe 2\nB,T\nP,": "BP|T", "shoe,results\n1,BBP\n2,T": "BBP|T",
		"table,shoe,result\na,1,B\nb,1,P": "B|P", "Shoe 1,B,P\nShoe 2,T,": "BP|T",
	})
	long, other := strings.Repeat("BP", 38), strings.Repeat("PT", 39)
	wantShoes(t, options{}, map[string]string{
		long + "\n" + other: long + "|" + other,
		strings.Join(strings.Split(long, ""), "\n") + "\n\nT\nB": long + "|TB",
	})
	wantShoes(t, options{Shoes: "lines"}, map[string]string{"BBP\nT": "BBP|T"})
	wantShoes(t, options{Shoes: "blocks"}, map[string]string{"B\nP\n\nT": "BP|T"})
	wantShoes(t, options{Shoes: "one"}, map[string]string{"BBP\n\nT": "BBPT", "B\n---\nT": "BT"})
	wantShoes(t, options{Grid: "columns"}, map[string]string{"B T\nB\nP\nP\nB\nP": "BBPPBPT"})
	wantShoes(t, options{Grid: "rows"}, map[string]string{"B T\nB\nP\nP\nB\nP": "BTBPPBP"})
}

func TestTables(t *testing.T) {
	for _, file := range []string{
		"Round,Bet,Winner\n1,Player,Banker\n\n2,Tie,Player\n,,\n3,Banker,Tie", "sep=;\nManche;Résultat\n1;Banque\n2;Joueur\n3;Égalité",
		"Results;;\nNo;Time;Winner\n1;20:00;B\n2;20:01;P\n3;20:02;T", "\"round\",\"note\",\"result\"\n1,\"late,\nslow\",B\n2,,P\n3,,T",
		"note,result\n5\" high,B\n\"open,P\nx,T",
		"| # | Winner |\n|---|---|\n| 1 | B |\n| 2 | P |\n| 3 | T |", "result,winner\nwon,B\nlost,P\npush,T", "round,result\n3,T\n2,P\n1,B",
		"round,result\n1,B\nround,result\n2,P\n3,T", "Player Total\tBanker Total\n3\t7\n9\t0\n6\t6", "player,banker,winner\n3,7,B\n9,0,P\n6,6,T",
		"P1,P2,P3,B1,B2,B3\n2,K,3,7,K,\n9,K,,2,5,\n8,K,,4,4,", "player,outcome\nAna,B\nBo,P\nAna,T", "1,Ana,Banker\n2,Bo,Player\n3,Bo,Tie",
		"when,who won\nMonday,B\nMonday,P\nFriday,T", "Spieler;Bank\n10♥ 6♠;A♦ 6♣\n9sKd;2h5c\n8,K;4,4",
	} {
		wantShoes(t, options{}, map[string]string{file: "BPT"})
	}
	wantShoes(t, options{Column: "mine"}, map[string]string{"mine,winner\nB,P\nT,P": "BT"})
	wantShoes(t, options{Column: "2"}, map[string]string{"B,P\nT,B": "PB"})
	wantRefusals(t, map[string]string{
		"round,result\n1,B\n2,\n3,P":                           "line 3 … --skip 3",
		"round,result\n1,B\nTotal,1":                           "line 3",
		"round,result\n1,B\n2,P\n2,P":                          "line 4: round 2 follows round 2",
		"result,winner\nB,P\nP,P":                              "--column",
		"B,P\nround,result\n1,B":                               "line 1 … --skip 1",
		"My bet,What came\nPlayer,Banker\nTie,Tie":             "line 1 … --column",
		"round,result\n1,B,P":                                  "line 2: it has more cells",
		"player,banker\n9S,2H 5C":                              "not two or three cards",
		"player,banker\n2S 3D,KH 6C":                           "Player must draw a third card on 5",
		"player,banker\n6S KD,2H 3C":                           "Banker must draw a third card on 5 against Player's 6",
		"player,banker,player total,banker total\n9 K,2 5,9,6": "the cards make 9 and 7",
	})
}

func TestJSON(t *testing.T) {
	wantShoes(t, options{}, map[string]string{
		`["B", "Player", "tie"]`: "BPT", `["B", null, "P"]`: "B|P", `[["B", "P"], ["T"]]`: "BP|T", `["BBP", "PPT"]`: "BBP|PPT",
		`{"results": "BBP"}`: "BBP", `{"data": {"rounds": [{"winner": "B"}, {"winner": "P"}]}}`: "BP",
		`[{"shoe": 1}, {"result": "B"}, {"event": "shuffle"}, {"result": "P"}, {"result": null}, {"result": "T"}]`:             "B|P|T",
		`{"shoes": [{"id": 1, "results": ["B", "P"]}, {"id": 2, "results": ["T"]}]}`:                                           "BP|T",
		`{"first": ["B", "P"], "second": ["T"]}`:                                                                               "BP|T",
		"{\"winner\": \"B\"}\n{\"winner\": \"P\"}\n":                                                                           "BP",
		`[{"playerCards": ["9S", "KD"], "bankerCards": [2, 5]}]`:                                                               "P",
		`[{"player": {"cards": ["9S", "KD"], "total": 9}, "banker": {"cards": ["2H", "5C"], "total": 7}, "winner": "player"}]`: "P",
		`[{"winner": "B", "result": "lost"}]`:                                                                                  "B",
	})
	wantShoes(t, options{Column: "side"}, map[string]string{`[{"side": "B"}, {"side": "P"}]`: "BP"})
	wantRefusals(t, map[string]string{
		"[\n{\"result\": \"B\"},\n{\"side\": \"P\"}\n]": "line 3 … --column",
		"[\n{\"result\": \"B\"},\n{\"result\": \"Q\"}]": `line 3: "q"`,
		"[\n{\"result\": \"B\"},\n{\"result\"":          "line 3: this is not valid JSON",
		"[0, 1, 2]":                                     "--key",
		strings.Repeat(`{"a":`, 100):                    "nested",
	})
}

func TestTheNewestRoundCanBeFirst(t *testing.T) {
	for _, file := range []string{
		"20:03 T\n20:02 P\n20:01 B", "1:00 PM T\n12:30 PM P\n11:59 AM B", "23:58 B\n23:59 P\n0:00 T\n#", "id,winner\n93,T\n90,P\n88,B",
		"Datum;Ergebnis\n01.02.2026;T\n31.01.2026;P\n30.01.2026;B", "no,time,result\n1,9:03,T\n2,9:02,P\n3,9:01,B",
		"round,time,result\n3,9:03,T\n2,9:02,P\n1,9:01,B", `[{"ts": 30, "result": "T"}, {"ts": 20, "result": "P"}, {"ts": 10, "result": "B"}]`,
	} {
		wantShoes(t, options{}, map[string]string{file: "BPT"})
	}
	wantShoes(t, options{First: "newest"}, map[string]string{"TP\n---\nPB": "BP|PT", "3. T\n2. P\n1. B": "BPT"})
	wantShoes(t, options{First: "oldest"}, map[string]string{"20:03 B\n20:02 P": "BP"})
}

func TestSheetsThatLookLikeLists(t *testing.T) {
	for _, file := range []string{
		"Banker,Player,Tie\nx,,\n,x,\n,,x", "No;Banker;Player;Tie\n1;1;0;0\n2;0;1;0\n3;0;0;1", "Banker,Player,Tie\nB,,\n,P,\n,,T",
		"Banker 7 - Player 5\nPlayer 9, Banker 0\nPlayer 6 Banker 6", "winner,status\nB,ok\nB,cancelled\nP,1\nT,ok",
		`{"last2": ["P", "T"], "results": ["B", "P", "T"]}`,
	} {
		wantShoes(t, options{}, map[string]string{file: "BPT"})
	}
	wantShoes(t, options{}, map[string]string{"Table Name,result\na,B\nb,P": "B|P", "gameShoe,result\n4,B\n5,P": "B|P"})
	wantShoes(t, options{Grid: "columns"}, map[string]string{"B,P,B\nB,,B\n,,B": "BBPBBB"})
	wantShoes(t, options{}, map[string]string{"\xc9galit\xe9 Banque\nJoueur": "TBP"})
	wantRefusals(t, map[string]string{
		"Banker,Player,Tie\n35,30,7":   "line 2: a round needs one mark",
		"Banker,Player,Tie\nx,x,":      "line 2: a round needs one mark",
		"B,P,B\nB,,B":                  "Big Road … --grid",
		"1. Bankr\n2. Player":          `line 1: "bankr"`,
		"Banker\nPlayer Pair":          "take the pairs out",
		strings.Repeat("B\n", 200_001): "more than 200000 lines",
		strings.Repeat("B", 1_000_001): "more than 1000000 rounds",
	})
}
