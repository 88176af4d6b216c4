package scoreboard_test

import (
	"encoding/json"
	"encoding/xml"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/tools/scoreboard"
	"github.com/sabot-games/sabot/internal/tools/scorecard"
)

func boardOf(t *testing.T, file string) scoreboard.Scoreboard {
	record, err := scorecard.Read([]byte(file), scorecard.Options{})
	gametest.Must(t, err)
	return scoreboard.Scoreboard{Shoes: record.Shoes, First: 1}
}

func TestRecordedRoadsAsJSONWhichReadsBack(t *testing.T) {
	file, err := os.ReadFile("../../../baccarat/roads/testdata/roads.json")
	gametest.Must(t, err)
	var cases []map[string]any
	gametest.Must(t, json.Unmarshal(file, &cases))
	for _, want := range cases {
		written := gametest.JSON(t, boardOf(t, want["results"].(string)).Document())
		var got struct{ Shoes []map[string]any }
		gametest.Must(t, json.Unmarshal([]byte(written), &got))
		for _, key := range []string{"results", "big", "big_eye", "small", "cockroach", "ask"} {
			if !reflect.DeepEqual(got.Shoes[0][key], want[key]) {
				t.Errorf("%s: %s is %v, want %v", want["shows"], key, got.Shoes[0][key], want[key])
			}
		}
		if again := gametest.JSON(t, boardOf(t, written).Document()); again != written {
			t.Errorf("%s reads back as %s", written, again)
		}
	}
}

func TestTheTerminalShowsTiesAndAsks(t *testing.T) {
	board := boardOf(t, "BBTTPB")
	for _, want := range []string{"Banker 3, Player 1, ties 2", "Big Road\nB P B\nB2. .\n", "Ask Banker: b r .\nAsk Player: r b .\n"} {
		if !strings.Contains(board.Text(), want) {
			t.Errorf("%s\nlacks %q", board.Text(), want)
		}
	}
	board.InColour = true
	if !strings.Contains(board.Text(), "\x1b[1;34mP\x1b[0m") {
		t.Errorf("Player is not blue in %q", board.Text())
	}
}

func TestAShoesNameStaysText(t *testing.T) {
	board := boardOf(t, "shoe,result\n<script>\x1b[2J,B\n")
	picture, err := board.Picture()
	if err != nil || xml.Unmarshal([]byte(picture), new(struct{})) != nil || strings.Contains(picture, "<script") {
		t.Errorf("the picture is %s, %v", picture, err)
	}
	if text := board.Text(); strings.Contains(text, "\x1b") || !strings.Contains(text, "<script>") {
		t.Errorf("the terminal gets %q", text)
	}
}
