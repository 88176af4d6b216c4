package main

import (
	"bufio"
	"crypto/sha256"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

type figures struct {
	Rounds       int64
	Interrupted  bool
	Bets, Others []betFigures
}

type betFigures struct {
	Bet        string
	RTP        float64
	Stderr     float64
	Exact      string `json:"rtp_exact"`
	BelowFloor bool   `json:"below_floor"`
}

func (in installation) figures(args ...string) (f figures) {
	in.t.Helper()
	gametest.Must(in.t, json.Unmarshal([]byte(in.run(append(args, "--json")...)), &f))
	return f
}

func (f figures) belowFloor() (bets []string) {
	for _, bet := range slices.Concat(f.Bets, f.Others) {
		if bet.BelowFloor {
			bets = append(bets, bet.Bet)
		}
	}
	return bets
}

func TestOddsOfEachGameAndOfAPartlyDealtShoe(t *testing.T) {
	in := install(t, "")
	cards, dice, solo := in.figures("odds", "baccarat"), in.figures("odds", "dice52"), in.figures("odds", "solo-baccarat")
	if low := slices.Concat(cards.belowFloor(), dice.belowFloor(), solo.belowFloor()); !slices.Equal(low, []string{"super-6", "seven-3"}) {
		t.Errorf("below the floor are %v", low)
	}
	if len(cards.Bets) != 20 || len(dice.Bets) != 36 || len(solo.Bets) != 5 || solo.Others[0].Exact != "129/25000" {
		t.Errorf("the bets are %v, %v and %v", cards, dice, solo)
	}
	dealt := in.figures("odds", "baccarat", "--removed", "5H 5s 5♦ KD,KD 7C 7C 7H", "--removed", "4S 9D")
	if dealt.Bets[1].Exact != "5335384549579423/5394459125682900" || in.figures("odds", "baccarat", "--decks", "1").Bets[6].Exact != "0" {
		t.Errorf("the dealt shoe has %v", dealt)
	}
	records, err := csv.NewReader(strings.NewReader(in.run("odds", "baccarat", "--banker-pays", "half-on-six", "--csv"))).ReadAll()
	if err != nil || len(records) != 21 || records[2][1] != "1" || !strings.HasPrefix(records[2][3], "0.98541") {
		t.Errorf("the CSV is %v, %v", records, err)
	}
}

func TestOddsShowWhatTheServerRefuses(t *testing.T) {
	in := install(t, "[[table]]\nid = \"a\"\ngame = \"baccarat\"\nbets.tie.pays = \"10\"\n"+
		"[[table]]\nid = \"b\"\ngame = \"baccarat\"\ndecks = 9\n[[table]]\nid = \"d\"\ngame = \"dice52\"\nbets.total-6.pays = \"7\"")
	in.fails("line 4: bets.tie.pays returns 104.67%", "serve", "--config", "sabot.toml")
	for game, bet := range map[string]string{"baccarat": "tie", "dice52": "total-6"} {
		if text := in.run("odds", game, "--config", "sabot.toml"); !strings.HasSuffix(text, "The house has no edge on: "+bet+".") {
			t.Errorf("the odds are %s", text)
		}
	}
	in.fails("line 8: decks", "odds", "baccarat", "--config", "sabot.toml", "--table", "b")
	in.fails("only a, b", "odds", "baccarat", "--config", "sabot.toml", "--table", "d")
	in.fails("has no table of solo-baccarat", "odds", "solo-baccarat", "--config", "sabot.toml")
}

func TestOddsCountTheJackpotAgainstTheEdge(t *testing.T) {
	text := install(t, "[jackpot]\ncontribution = \"0.95%\"\n").run("odds", "solo-baccarat", "--config", "sabot.toml")
	if !strings.HasSuffix(text, "The house has no edge on: banker.") {
		t.Errorf("the odds are %s", text)
	}
}

func TestBadFlagsNameTheirCause(t *testing.T) {
	in := install(t, "")
	allButFive := strings.Trim(fmt.Sprint(card.Decks(1)[5:]), "[]")
	in.fails("the shoe has 5", "odds", "baccarat", "--decks", "1", "--removed", allButFive)
	for args, cause := range map[string]string{
		"odds poker": "must be one of", "odds baccarat --decks 0": "between 1 and 8", "odds baccarat --removed 1X": "not a card",
		"odds baccarat --decks 1 --removed AS,AS": "no AS left", "odds dice52 --decks 1": "no cards", "odds baccarat --json --csv": "together",
		"simulate baccarat --rounds 0": "whole number", "simulate baccarat --rounds 1.5": "whole number",
		"simulate baccarat --workers 0": "--workers", "simulate dice52 --counter": "no cards", "simulate baccarat --svg a": "--counter",
		"odds dice52 --all-bets": "no cards", "simulate baccarat --house": "need --bankroll", "simulate baccarat --bankroll 5": "needs --bets",
		"rng": "--bytes", "rng --dice 1 --shoes 1": "together", "rng --dice 1 --decks 6": "--shoes", "roads missing.txt": "cannot read",
	} {
		in.fails(cause, strings.Fields(args)...)
	}
}

func TestASeedGivesOneResultForAnyWorkersOnAnyProcessor(t *testing.T) {
	in := install(t, "")
	for _, game := range []string{"baccarat", "solo-baccarat", "dice52"} {
		simulate := func(workers string) string {
			return in.run("simulate", game, "--rounds", "2,100,001", "--seed", "7", "--workers", workers, "--json")
		}
		one := simulate("1")
		t.Setenv("GODEBUG", "cpu.avx2=off")
		if three := simulate("3"); one != three || !strings.Contains(one, `"rounds": 2100001`) {
			t.Errorf("one worker gives %s, and three %s", one, three)
		}
		t.Setenv("GODEBUG", "")
	}
	if banker := in.figures("simulate", "baccarat", "--rounds", "1e6").Bets[1]; math.Abs(banker.Stderr-0.000927) > 1e-6 {
		t.Errorf("Banker has %+v", banker)
	}
}

// The first release printed these reports.
func TestASeedGivesTheReleasedResults(t *testing.T) {
	in := install(t, "")
	for args, want := range map[string]string{
		"baccarat --rounds 3e6":                                         "773c7ab3b51f13b5",
		"solo-baccarat --rounds 1e6":                                    "4d67b5c0b3cb0891",
		"baccarat --rounds 1234567 --decks 1 --banker-pays half-on-six": "c5d2d3f9b571a2c3",
		"baccarat --counter --rounds 2e4":                               "ee4bd6f6b7e77f6e",
	} {
		report := in.run(strings.Fields("simulate " + args + " --seed 1 --json")...)
		if got := fmt.Sprintf("%.8x", sha256.Sum256([]byte(report))); got != want {
			t.Errorf("%s has the hash %s, and is %.2000s", args, got, report)
		}
	}
}

func TestAllBetsAddsTheFurtherTenToATablesOwn(t *testing.T) {
	in := install(t, `[[table]]
id = "a"
game = "baccarat"
[table.bets.nine-over-eight]
lines = [
  { when = { winning_total = 9, margin = 1, cards = 6 }, pays = "100:1" },
  { when = { winning_total = 9, margin = 1 }, pays = "20:1" },
  { when = { winner = "tie", player_total = [8, 9] }, pays = "push" },
]`)
	own, all := in.figures("odds", "baccarat", "--config", "sabot.toml").Bets, in.figures("odds", "baccarat", "--all-bets").Bets
	if len(own) != 21 || fmt.Sprintf("%.4f", own[20].RTP) != "0.8178" || len(all) != 30 || all[29].Exact != "3306553/3942085" {
		t.Errorf("the table has %v, and all bets are %v", own, all)
	}
	text := strings.Join(strings.Fields(in.run("odds", "baccarat", "--config", "sabot.toml", "--all-bets")), " ")
	if !strings.Contains(text, "nine-over-eight 100:1 0.4147% 41.8839% 20:1 1.7949% 37.6936% push 2.2012% 2.2012%") {
		t.Errorf("the odds are %s", text)
	}
	if simulated := in.figures("simulate", "baccarat", "--config", "sabot.toml", "--all-bets", "--rounds", "1e5"); len(simulated.Bets) != 31 {
		t.Errorf("the simulation has %v", simulated)
	}
}

func TestABankrollGetsItsReportAndChart(t *testing.T) {
	in := install(t, "")
	args := strings.Fields("simulate baccarat --bankroll 200.00 --session 500 --rounds 5e6 --seed 1 --bets")
	var report struct{ Ruin float64 }
	err := json.Unmarshal([]byte(in.run(append(args, "banker=10.00, tie=1", "--json", "--svg", "chart.svg")...)), &report)
	chart, _ := os.ReadFile(filepath.Join(in.folder, "chart.svg"))
	if err != nil || math.Abs(report.Ruin-0.57) > 0.02 || !strings.Contains(string(chart), "10.00 on banker, 1.00 on tie") {
		t.Errorf("the chance of ruin is %v, %v", report.Ruin, err)
	}
	for bets, cause := range map[string]string{
		"banker": "is not like banker=10.00", "banker=10,50": "write amounts with a point", "banker=0": "above zero", "tie=1,tie=2": "twice",
		"dragon=1": "not a baccarat bet", "lucky-6=1": "--all-bets would add", "banker=ten": "is not an amount",
	} {
		in.fails(cause, append(args, bets)...)
	}
}

func TestCtrlCPrintsWhatHasBeenPlayed(t *testing.T) {
	var output strings.Builder
	cmd := install(t, "").command("simulate", "baccarat", "--rounds", "1e13", "--json")
	cmd.Stdout = &output
	progress, err := cmd.StderrPipe()
	gametest.Must(t, errors.Join(err, cmd.Start()))
	_, err = bufio.NewReader(progress).ReadString('\n')
	gametest.Must(t, errors.Join(err, cmd.Process.Signal(os.Interrupt)))
	var f figures
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 130 || json.Unmarshal([]byte(output.String()), &f) != nil {
		t.Fatalf("it ended with %v, and printed %s", err, &output)
	}
	if !f.Interrupted || f.Rounds >= 1e13 || len(f.Bets) != 20 {
		t.Errorf("it printed %+v", f)
	}
}

func TestTheCounterPrintsItsTablesAndDrawsItsChart(t *testing.T) {
	in := install(t, "")
	text := in.run("simulate", "baccarat", "--counter", "--rounds", "2000", "--svg", "chart.svg")
	chart, err := os.ReadFile(filepath.Join(in.folder, "chart.svg"))
	if err != nil || !strings.Contains(text, "closed after round 50") || !strings.Contains(string(chart), "egalite-7") {
		t.Errorf("it printed %s, %v", text, err)
	}
}

func TestTheGeneratorGivesExactlyWhatALabAsksFor(t *testing.T) {
	in := install(t, "")
	bytes, err := in.command("rng", "--bytes", "5000").Output()
	if err != nil || len(bytes) != 5000 || slices.Equal(bytes[:99], bytes[1664:1763]) {
		t.Errorf("there are %d bytes, %v", len(bytes), err)
	}
	shoes := strings.Split(in.run("rng", "--shoes", "2", "--decks", "1"), "\n")
	cards, err := card.ParseAll(shoes[0])
	if err != nil || len(shoes) != 2 || shoes[0] == shoes[1] || !slices.Equal(slices.Sorted(slices.Values(cards)), card.Decks(1)) {
		t.Errorf("the shoes are %v, %v", shoes, err)
	}
	throws := strings.Split(in.run("rng", "--dice", "2000"), "\n")
	if kinds := slices.Compact(slices.Sorted(slices.Values(throws))); len(throws) != 2000 || len(kinds) != 36 || kinds[35] != "6 6" {
		t.Errorf("%d throws show %v", len(throws), kinds)
	}
}
