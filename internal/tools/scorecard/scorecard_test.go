package scorecard_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/sabot-games/sabot/baccarat/roads"
	"github.com/sabot-games/sabot/internal/tools/scorecard"
)

type options = scorecard.Options

func keyed(t *testing.T, key string) (o options) {
	t.Helper()
	if err := o.Key.UnmarshalText([]byte(key)); err != nil {
		t.Fatal(err)
	}
	return o
}

// read returns a file's shoes as "BBP|PT", or its refusal.
func read(file string, o options) string {
	record, err := scorecard.Read([]byte(file), o)
	if err != nil {
		return err.Error()
	}
	var shoes []string
	for _, shoe := range record.Shoes {
		var letters []byte
		for _, round := range shoe.Rounds {
			letters = append(letters, byte(round.Winner))
		}
		shoes = append(shoes, string(letters))
	}
	return strings.Join(shoes, "|")
}

func wantShoes(t *testing.T, o options, cases map[string]string) {
	t.Helper()
	for file, want := range cases {
		if got := read(file, o); got != want {
			t.Errorf("%q gives %q, want %q", file, got, want)
		}
	}
}

// wantRefusals maps each file to the texts that its error must contain, separated by " … ".
func wantRefusals(t *testing.T, cases map[string]string) {
	t.Helper()
	for file, want := range cases {
		for part := range strings.SplitSeq(want, " … ") {
			if got := read(file, options{}); !strings.Contains(got, part) {
				t.Errorf("%q gives %q, want a refusal with %q", file, got, part)
			}
		}
	}
}

func sample(t *testing.T, name string) string {
	file, err := os.ReadFile(filepath.Join("testdata", filepath.Base(name)))
	if err != nil {
		t.Fatal(err)
	}
	return string(file)
}

const theShoe = "BBPTPBPPPB"

func TestTheSampleFiles(t *testing.T) {
	for name := range strings.FieldsSeq("chinese.txt german-excel.csv hands.csv hands.json letters.txt romanian-unicode.txt " +
		"spaced-lower.txt words.txt") {
		wantShoes(t, options{}, map[string]string{sample(t, name): theShoe})
	}
	colours, digits := sample(t, "ambiguous-colours.txt"), sample(t, "ambiguous-digits.txt")
	wantRefusals(t, map[string]string{
		colours: "line 1 … --key", digits: "line 1 … --key",
		sample(t, "wrong-hands.csv"): "line 3: Banker must not draw … line 4: the wrong winner",
	})
	wantShoes(t, keyed(t, "R=banker,B=player,G=tie"), map[string]string{colours: theShoe, "RRBG": "BBPT"})
	wantShoes(t, keyed(t, "1=banker, 0=Player, 2=T"), map[string]string{digits: theShoe, "1102": "BBPT", "1. 0\n2. 1": "PB", "[1, 0]": "BP"})
	wantShoes(t, options{Column: "winner"}, map[string]string{sample(t, "wrong-hands.csv"): "PBB"})
}

func TestEncodings(t *testing.T) {
	for _, c := range [][2]string{
		{"windows-1252", "Banque\r\nJoueur\r\nÉgalité"}, {"windows-1250", "Bancher;Jucător;Egalitate"}, {"gbk", "庄闲和"}, {"big5", "莊 閒 和"},
		{"gbk", "局,结果\n1,庄家\n2,闲家\n3,和局"}, {"utf-16le", "B P T"}, {"utf-16be", "\ufeffBank\rSpieler\rUnentschieden"}, {"utf-16le", "莊閒和"},
	} {
		encoding, _ := htmlindex.Get(c[0])
		file, err := encoding.NewEncoder().String(c[1])
		if err != nil {
			t.Fatal(err)
		}
		wantShoes(t, options{}, map[string]string{file: "BPT"})
		wantShoes(t, options{Encoding: c[0]}, map[string]string{file: "BPT"})
	}
	wantRefusals(t, map[string]string{"B P \xff\xfe\xfd": "--encoding", "PK\x03\x04…": "CSV", "": "no results", " \n,,\n": "no results"})
}

func TestTotalsPairsAndNaturalsComeFromTheCards(t *testing.T) {
	record, err := scorecard.Read([]byte("player,banker\n4H 4S,K-Q\n0 0 5,3 3\n"), options{})
	want := []roads.Round{{Winner: 'P', Total: 8, PlayerPair: true, Natural: true}, {Winner: 'B', Total: 6, BankerPair: true}}
	if err != nil || record.Shoes[0].Rounds[0] != want[0] || record.Shoes[0].Rounds[1] != want[1] {
		t.Errorf("got %+v, %v", record, err)
	}
}

func TestACardThatIsWrittenAsZeroMakesNoPair(t *testing.T) {
	for _, opening := range []string{"0 0", "0 T", "0 J", "0 Q", "0 K", "T 0", "J 0", "Q 0", "K 0", "0 10", "11 0"} {
		record, err := scorecard.Read([]byte("player,banker\n"+opening+",4 5\n"), options{})
		if err != nil || record.Shoes[0].Rounds[0].PlayerPair {
			t.Errorf("%s gives %+v, %v", opening, record, err)
		}
	}
}

func TestWhatIsLeftOutOrJudgedHasANote(t *testing.T) {
	for file, want := range map[string]string{
		"Table 4, evening\nB P":          "line 1 is taken for a title",
		"B P\n# Banker was slow\nT":      "line 2 is taken for a comment",
		"round,result\n1,B\n2,void\n3,P": "line 3: the round is void",
		"round,result\n1,B\n4,P":         "round 4 follows round 1",
		"shoe,result\n1,B\nl,P\n1,T":     `shoe "1" goes on`,
		"BBP\n\nPPB":                     "--shoes one",
		"BBP\nPPB":                       "--shoes lines",
		"3. B\n2. P\n1. T":               "count down",
		"x,20.5,B\ny,7,P":                "column 3",
		strings.Repeat("BP", 60):         "more than eight decks",
		"B\nP\n\nT\nB":                   "--shoes blocks",
	} {
		record, err := scorecard.Read([]byte(file), options{})
		if notes := strings.Join(record.Notes, "\n"); err != nil || !strings.Contains(notes, want) {
			t.Errorf("%q has the notes %q, %v; want %q", file, notes, err, want)
		}
	}
}

func TestBadKeysAreRefused(t *testing.T) {
	for _, key := range []string{"1", "1=", "=banker", "1=house", "1=banker,1=player", "a1=banker"} {
		if err := new(scorecard.Key).UnmarshalText([]byte(key)); err == nil {
			t.Errorf("%q was taken", key)
		}
	}
}

func TestDamagedFilesAreReadOrRefused(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	files := []string{sample(t, "hands.csv"), sample(t, "hands.json"), sample(t, "german-excel.csv"), "Shoe 1\n1. B\n2. P\n\n---\nBBP\nT"}
	for range 3000 {
		file := []byte(files[random.IntN(len(files))])
		for range 1 + random.IntN(6) {
			const signs = "BPT019,;:\"[]{}#-\n\t \x00\xff"
			file[random.IntN(len(file))] = signs[random.IntN(len(signs))]
		}
		record, err := scorecard.Read(file[random.IntN(2)*random.IntN(len(file)):], options{})
		for _, shoe := range record.Shoes {
			if c := roads.Count(shoe.Rounds); err != nil || c.Rounds == 0 || c.Banker+c.Player+c.Tie != c.Rounds {
				t.Fatalf("%q gives %+v, %v", file, shoe, err)
			}
		}
	}
}
