package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/games/baccarat/solo"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

func TestVerifyChecksADownloadedRecordOfflineAndNamesTheFirstDifference(t *testing.T) {
	in := install(t, "[jackpot]\nstake_per_bonus = \"999999999999\"")
	server := in.serve()
	player := server.Guest()
	var shoe solo.ShoeView
	gametest.Must(t, json.Unmarshal(player.Look("solo").View["shoe"], &shoe))
	player.Do("solo", "seed", "seed", "mein Glück")
	player.Do("solo", "shuffle")
	var you solo.PlayerView
	for range 3 {
		gametest.Must(t, json.Unmarshal(player.Do("solo", "deal", "bets", apitest.Fields{"tie": "1"}).You, &you))
	}
	player.Do("solo", "shuffle")
	record := string(player.Get("/disclosures/" + shoe.NextCommitment).Body)
	server.kill()
	save := func(text string) string {
		gametest.Must(t, os.WriteFile(filepath.Join(in.folder, "shoe.json"), []byte(text), 0o600))
		return "shoe.json"
	}

	report := in.run("verify", save("\ufeff"+record), "--commitment", shoe.NextCommitment, "--player-seed", "mein Glück")
	if !strings.Contains(report, `"mein Glück"`) || !strings.Contains(report, "agrees with its seed") {
		t.Errorf("the report is %q", report)
	}
	in.fails("another commitment than yours", "verify", "shoe.json", "--commitment", shoe.Commitment)
	in.fails("all 64 characters", "verify", "shoe.json", "--commitment", "")
	in.fails("another player's seed than yours", "verify", "shoe.json", "--player-seed", "")
	due := you.Round.Banker.Cards[0]
	other, at := due%52+1, strings.LastIndex(record, `"banker":["`)+len(`"banker":["`)
	want := fmt.Sprintf(`in round "solo.1.3", Banker's first card differs: the record has %s, and the seed gives %s`, other, due)
	in.fails(want, "verify", save(record[:at]+other.String()+record[at+2:]))
	in.fails("is no record of a shoe or series", "verify", save("BBPT"))
	in.fails("larger than 1 MiB", "verify", save(strings.Repeat(" ", 1<<20)+record))
	in.fails("cannot read the record", "verify", "missing.json")
}

func TestVerifyTakesTheSeedAndTheCommitmentAsTheyWereTyped(t *testing.T) {
	t.Parallel()
	const commitment = " 47B988CD7D9FDD7A0EA75D7767A49E30 f137b4c2a067638d575b27a5ea2acdad\n"
	in := install(t, "")
	record, err := filepath.Abs("testdata/seed-as-typed.json")
	gametest.Must(t, err)
	for _, seed := range []string{"green door", "green  door ", "\tgreen\u00a0door"} {
		in.run("verify", record, "--player-seed", seed, "--commitment", commitment)
	}
	for _, seed := range []string{"greendoor", "Green door", " "} {
		in.fails("another player's seed than yours", "verify", record, "--player-seed", seed)
	}
}

func TestVerifyNamesWhatAnEditorHasDoneToARecord(t *testing.T) {
	t.Parallel()
	in := install(t, "")
	text, err := os.ReadFile("testdata/seed-as-typed.json")
	gametest.Must(t, err)
	record := string(text)
	for cause, edited := range map[string]string{
		"line 1: JSON cannot have a comment":             "// Monday\n" + record,
		"line 1: ``` is the fence":                       "```json\n" + record + "```",
		"line 2: the character U+00A0 (no-break space)":  strings.Replace(record, ",", ",\n\u00a0", 1),
		"a comma after the last item":                    strings.Replace(record, "]}}]", "]}},]", 1),
		"it is cut short":                                record[:100],
		`No table stores the player's seed "green  door`: strings.Replace(record, "green door", "green  door", 1),
	} {
		gametest.Must(t, os.WriteFile(filepath.Join(in.folder, "shoe.json"), []byte(edited), 0o600))
		in.fails(cause, "verify", "shoe.json")
	}
}
