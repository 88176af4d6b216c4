package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

// results returns the shoes that `sabot roads` finds in its standard input.
func (in installation) results(input []byte, flags ...string) string {
	in.t.Helper()
	cmd := in.command(append([]string{"roads", "--json"}, flags...)...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(string(input)), in.t.Output()
	output, err := cmd.Output()
	var roads struct{ Shoes []struct{ Results string } }
	gametest.Must(in.t, errors.Join(err, json.Unmarshal(output, &roads)))
	var shoes []string
	for _, shoe := range roads.Shoes {
		shoes = append(shoes, shoe.Results)
	}
	return strings.Join(shoes, "|")
}

func TestRoadsTakesItsFlags(t *testing.T) {
	in := install(t, "")
	got := in.results([]byte("1 0\nsum 2\n2"), "--key", "1=banker,0=player,2=tie", "--skip", "2", "--shoes", "lines", "--shoe", "2")
	if got != "T" {
		t.Errorf("the second shoe is %s", got)
	}
}

func TestRoadsReadsATableAndAHistoryWithTheirCorrections(t *testing.T) {
	in := install(t, "[[table]]\nid = \"t\"\ngame = \"baccarat\"\ndealer = \"human\"\nburn = false")
	server := in.serve()
	staff, player := server.As(in.run("staff", "add", "Sam", "--role", "supervisor")), server.Guest()
	for _, shoe := range [][]string{{"9S 2H KD 5C", "9S 2H KD 5C", "8S 8H KD KC"}, {"2S 9H KD KC", "9S 2H KD 5C"}} {
		staff.Do("t", "new-shoe")
		for _, cards := range shoe {
			staff.Do("t", "open")
			player.Do("t", "bet", "bets", apitest.Fields{"tie": "1.00"})
			staff.Do("t", "close")
			for name := range strings.FieldsSeq(cards) {
				staff.Do("t", "card", "card", name)
			}
			staff.Do("t", "confirm")
		}
	}
	staff.Do("t", "correct", "of", "t.2", "player", []string{"6S", "KD"}, "banker", []string{"2H", "5C"}, "reason", "test")
	staff.Do("t", "void", "of", "t.5", "reason", "test")
	for _, path := range []string{"/tables/t", "/me/history"} {
		if got := in.results(player.Get(path).Body); got != "PBT|B" {
			t.Errorf("%s is read as %s", path, got)
		}
	}

	// The two corrections fill the first page of the history, so the second page has the rounds without them.
	firstPage := apitest.Into[wire.History](player.Get("/me/history?limit=2"))
	roads := in.command("roads", "--json")
	roads.Stdin = bytes.NewReader(player.Get("/me/history?cursor=" + firstPage.Next).Body)
	output, err := roads.CombinedOutput()
	gametest.Must(t, err)
	for _, want := range []string{`"results": "PPT"`, `"results": "B"`, `round "t.2" was corrected later`} {
		if !strings.Contains(string(output), want) {
			t.Errorf("the second page gives no %s:\n%s", want, output)
		}
	}
}

func TestRoadsReadsADownloadedShoe(t *testing.T) {
	in := install(t, "[[table]]\nid = \"s\"\ngame = \"solo-baccarat\"\n[jackpot]\nstake_per_bonus = \"100000000.00\"")
	player := in.serve().Guest()
	for range 12 {
		player.Do("s", "deal", "bets", apitest.Fields{"tie": "1.00"})
	}
	shown := in.results(player.Get("/tables/s").Body)
	var record struct{ Commitment string }
	gametest.Must(t, json.Unmarshal(apitest.Into[wire.History](player.Get("/me/history")).Rounds[0].Record, &record))
	player.Do("s", "shuffle")
	if got := in.results(player.Get("/disclosures/" + record.Commitment).Body); len(got) != 12 || got != shown {
		t.Errorf("the record is read as %s, and the table showed %s", got, shown)
	}
}

func TestRoadsSaysThatColourIsOnlyForText(t *testing.T) {
	t.Parallel()
	cmd := install(t, "").command("roads", "--json", "--colour", "always")
	cmd.Stdin = strings.NewReader("BPT")
	if output, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(output), "Note: --colour is not used") {
		t.Errorf("got %q, %v", output, err)
	}
}
