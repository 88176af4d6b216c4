package config_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/games"
)

const solo = "[[table]]\nid = \"s\"\ngame = \"solo-baccarat\"\n"

const table = "[[table]]\nid = \"a\"\ngame = \"baccarat\"\n"

func TestNoSettingsGiveTheDefaultLobby(t *testing.T) {
	c, err := config.Load("")
	if err != nil {
		t.Fatal(err)
	}
	if len(c.Tables) != 9 || !c.HasGuests() || c.Guests.Balance.Amount != 10_000_00 {
		t.Errorf("the defaults are %+v", c)
	}
}

func TestTablesReplaceTheLobbyAndKeepTheirOwnLines(t *testing.T) {
	c, err := config.Parse([]byte(table + `name = """
[[table]]"""
min_bet = "5"

[guests]
balance = "1.50"

[table.bets.tie]
max = "7.00"

[[table]]
id = "b"
game = "baccarat"
max_bet = "9"`))
	if err != nil {
		t.Fatal(err)
	}
	a, b := c.Tables[0], c.Tables[1]
	if a.Name != "[[table]]" || a.Setup.MinBet != 5_00 || b.Setup.MinBet != 1_00 || b.Setup.MaxBet != 9_00 || c.Guests.Balance.Amount != 1_50 {
		t.Errorf("read %+v", c)
	}
}

func TestAnAmountWithoutQuotesIsNeverTakenForCents(t *testing.T) {
	for _, text := range []string{"[guests]\nbalance = 50", "[guests]\nbalance = 50.00"} {
		if c, err := config.Parse([]byte(text)); err != nil || c.Guests.Balance.Amount != 50_00 {
			t.Errorf("%q was not read as 50.00: %v", text, err)
		}
	}
}

func TestRealMoneyHasNoGuestsAndNoFreeTopUp(t *testing.T) {
	c, err := config.Parse([]byte("money = \"real\"\n[cashier]\nenabled = true"))
	if err != nil || c.HasGuests() || c.HasCashier() {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestAFaultIsNamedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"\nmony = \"play\"":                                      `line 2: there is no setting "mony"`,
		"[guests]\n\nstart = \"1\"":                              `line 3: there is no setting "guests.start"`,
		table + "\nbeting_time = \"5s\"":                         `line 5: there is no setting "beting_time"`,
		table + "[table.bets.tie]\npay = \"8\"":                  `line 5: there is no setting "bets.tie.pay"`,
		table + table:                                            `line 5: id "a" is used by an earlier table`,
		"[[table]]\ngame = \"baccarat\"":                         `line 1: id must be given`,
		"[[table]]\nid = \"a\"\ngame = \"poker\"":                `line 3: game must be one of "baccarat"`,
		"[table]\nid = \"a\"":                                    `line 1: each table starts with a line [[table]]`,
		"money = \"gold\"":                                       `line 1: money must be "play" or "real"`,
		"currency = \"euro\"":                                    `line 1: currency must be an ISO 4217 code`,
		"money = \"play\"\nmoney = \"play\"":                     `line 2: `,
		"[guests]\nbalance = \"1,50\"":                           `line 2: guests.balance: "1,50" is not an amount`,
		"[guests]\nbalance = 1.505":                              `line 2: guests.balance: "1.505" is not an amount`,
		"[guests]\nper_minute = \"many\"":                        `line 2: guests.per_minute: this kind of value does not fit`,
		"[notice]\nhelp_url = \"javascript:go()\"":               `line 2: notice.help_url must be a web address`,
		table + "min_bet = \"2000\"":                             `line 4: min_bet (2000.00) is above max_bet (1000.00)`,
		table + "betting_time = 15":                              `line 4: betting_time: "15" is not a length of time`,
		table + "betting_time = \"0s\"":                          `line 4: betting_time must be between`,
		table + "decks = 9":                                      `line 4: decks must be between 1 and 8`,
		table + "cut_card = 5":                                   `line 4: cut_card must be between 6 and 405`,
		table + "dealer = \"robot\"":                             `line 4: dealer must be "auto" or "human"`,
		table + "banker_pays = \"all\"":                          `line 4: banker_pays`,
		table + "offered_bets = [\"dragon\"]":                    `line 4: offered_bets is wrong: "dragon" is not a baccarat bet`,
		table + "[table.bets.dragon]\nmax = \"1\"":               `line 4: bets.dragon names no bet`,
		table + "[table.bets.tie]\npays = \"10:1\"":              `line 5: bets.tie.pays returns 104.67% of the stakes`,
		table + "bets.tie = { min = \"1001\" }":                  `line 4: bets.tie.min (1001.00) is above bets.tie.max (1000.00)`,
		table + "currency = \"USD\"":                             `line 4: currency belongs at the top`,
		"[jackpot]\ncontribution = \"0.4\"":                      `line 2: jackpot.contribution: "0.4" is not a share`,
		"[jackpot]\ncontribution = 0.004":                        `line 2: jackpot.contribution: "0.004" is not a share`,
		"[jackpot]\nstake_per_bonus = \"0\"":                     `line 2: jackpot.stake_per_bonus must be between`,
		"[jackpot]\nweights = { spades = 0 }":                    `line 2: jackpot.weights.spades must be between`,
		"[jackpot.starts]\nhearts = \"-1\"":                      `line 2: jackpot.starts.hearts must be between`,
		"[jackpot.starts]\nstars = \"1\"":                        `line 2: there is no setting "jackpot.starts.stars"`,
		"\n[jackpot]\ncontribution = \"0.95%\"":                  `line 2: jackpot lifts the return of banker at table "solo" to 100.01%`,
		solo + "[jackpot]\nstake_per_bonus = \"100\"":            `line 4: jackpot lifts the return of player at table "s" to 110.76%`,
		solo + "[table.bets.huge]\nmax = \"1\"":                  `line 4: bets.huge names no bet of this game`,
		solo + "offered_bets = [\"huge\"]":                       `line 4: offered_bets is wrong: "huge" is not a baccarat bet`,
		table + "procedure = \"peek\"":                           `line 4: procedure must be`,
		table + "procedure = \"six-scanner\"\nscanner = false":   `line 5: scanner cannot be false`,
		table + "[table.barcodes]\n01 = \"AS\"\n02 = \"1S\"":     `line 6: barcodes.02 is wrong: "1S" is not a card`,
		table + "[table.barcodes]\nA1 = \"AS\"\na1 = \"2S\"":     `line 6: barcodes.a1 is there twice`,
		table + "whep_url = \"https://cdn.example/a\"":           `line 4: whep_url is for a table with dealer = "human"`,
		table + "dealer = \"human\"\nwhep_url = \"https://a;b\"": `line 5: whep_url must be a web address`,
		"[video]\nlisten = \"8189\"":                             `line 2: video.listen must be`,
		"[video]\npublic_addresses = [\"casino\"]":               `line 2: video.public_addresses must be IP addresses`,
		"[video]\nice_servers = [{ url = \"turn:a\" }]":          `line 2: video.ice_servers need a username`,
		table + "burn = yes":                                     `line 4: `,
	} {
		if _, err := config.Parse([]byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q\n got: %v\nwant: %s", text, err, want)
		}
	}
}

func TestFilesSavedOnWindowsAreRead(t *testing.T) {
	text := strings.ReplaceAll(table+"name = \"Salon Privé\"\n", "\n", "\r\n")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, saved := range []string{text, "\ufeff" + text, utf16} {
		path := filepath.Join(t.TempDir(), "sabot.toml")
		if err := os.WriteFile(path, []byte(saved), 0o600); err != nil {
			t.Fatal(err)
		}
		if c, err := config.Load(path); err != nil || c.Tables[0].Name != "Salon Privé" {
			t.Errorf("%q gave %+v, %v", saved, c, err)
		}
	}
}

func TestTheManualsExampleHasTheDefaults(t *testing.T) {
	page, err := os.ReadFile("../../docs/reference/settings.md")
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := strings.Cut(string(page), "```toml")
	example, _, _ = strings.Cut(example, "```")
	documented, err := config.Parse([]byte(example))
	if err != nil || len(documented.Tables) != len(games.All) {
		t.Fatalf("the example in docs/reference/settings.md must have one table of each game (%v)", err)
	}
	var bare string
	for _, table := range documented.Tables {
		bare += fmt.Sprintf("[[table]]\nid = %q\ngame = %q\n", table.ID, table.Game.Name)
	}
	defaults, _ := config.Parse([]byte(bare))
	// These three tell which keys a file spells out, and the example spells out all of them.
	documented.Written = defaults.Written
	for i, table := range documented.Tables {
		documented.Tables[i].Keys = defaults.Tables[i].Keys
		for j := range min(len(table.Setup.RTPs), len(defaults.Tables[i].Setup.RTPs)) {
			table.Setup.RTPs[j].Setting = defaults.Tables[i].Setup.RTPs[j].Setting
		}
	}
	if !reflect.DeepEqual(documented, defaults) {
		t.Error("the example in docs/reference/settings.md differs from the defaults")
	}
}

// settingsOf returns the key of every setting in a type, at any depth.
func settingsOf(t reflect.Type) (keys []string) {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		return settingsOf(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if key := field.Tag.Get("toml"); key != "-" && (key != "" || field.Anonymous) {
				keys = append(keys, key)
				keys = append(keys, settingsOf(field.Type)...)
			}
		}
	}
	return keys
}

func TestTheManualsExampleHasEverySetting(t *testing.T) {
	page, err := os.ReadFile("../../docs/reference/settings.md")
	keys := settingsOf(reflect.TypeFor[config.Config]())
	for _, g := range games.All {
		keys = append(keys, settingsOf(reflect.TypeOf(g.Settings()))...)
	}
	if err != nil || len(keys) < 70 {
		t.Fatalf("%d settings were found, %v", len(keys), err)
	}
	for _, key := range keys {
		if key != "" && !regexp.MustCompile(`\b`+key+`( =|\]|\.)`).Match(page) {
			t.Errorf("docs/reference/settings.md does not set %s", key)
		}
	}
}
