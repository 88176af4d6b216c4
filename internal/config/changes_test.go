package config_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

func parse(t *testing.T, text string) *config.Config {
	t.Helper()
	c, err := config.Parse([]byte(text))
	gametest.Must(t, err)
	return c
}

// The TOML library matches keys to settings in either case.
func TestAChangeShowsNoSecretHoweverItsKeyIsCapitalised(t *testing.T) {
	for _, setting := range []string{
		`whep_url = "https://cdn.example/%s"`,
		`WHEP_URL = "https://cdn.example/%s"`,
		`Squeeze_Whep_Url = "https://cdn.example/%s"`,
		`barcodes = { %s = "AS" }`,
		`Barcodes = { %s = "AS" }`,
		"[video]\n" + `ice_servers = [{ url = "turn:a", username = "u", credential = "%s" }]`,
		"[video]\n" + `ICE_servers = [{ url = "turn:a", username = "u", credential = "%s" }]`,
	} {
		file := table + "dealer = \"human\"\n" + setting
		before := parse(t, fmt.Sprintf(file, "secret1"))
		changes := parse(t, fmt.Sprintf(file, "secret2")).Written.ChangesSince(before.Written)
		if len(changes) != 1 || strings.Contains(fmt.Sprint(changes), "secret") {
			t.Errorf("%s gives the changes %q", setting, changes)
		}
	}
}

func TestAChangeNamesItsTableHoweverItsIDIsCapitalised(t *testing.T) {
	const file = "[[table]]\nID = \"First\"\ngame = \"baccarat\"\ndecks = %d\n[[table]]\nID = \"b\"\ngame = \"baccarat\"\ndecks = 8"
	before := parse(t, fmt.Sprintf(file, 8))
	changes := parse(t, fmt.Sprintf(file, 6)).Written.ChangesSince(before.Written)
	if got := fmt.Sprintf("%q", changes); got != `[["table.First.decks" "from 8 to 6"]]` {
		t.Errorf("the changes are %s", got)
	}
}
