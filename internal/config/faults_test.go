package config_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/config"
)

func wantFaults(t *testing.T, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		if _, err := config.Parse([]byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.80q\n got: %.200v\nwant: %s", text, err, want)
		}
	}
}

func TestWhatEditorsAndWebPagesLeaveInAFileIsNamed(t *testing.T) {
	const noBreakSpace = "the character U+00A0 (no-break space)"
	wantFaults(t, map[string]string{
		"currency =\u00a0\"EUR\"":                      "line 1: " + noBreakSpace,
		"\ncurrency\u00a0= \"EUR\"":                    "line 2: " + noBreakSpace,
		table + "\u00a0\u00a0decks = 6":                "line 4: " + noBreakSpace,
		table + "decks = 6\u00a0\nburn = true":         "line 4: " + noBreakSpace,
		table + "burn = true\u00a0# as usual":          "line 4: " + noBreakSpace,
		"currency = “EUR”":                             "line 1: the character U+201C (left double quotation mark)",
		table + "\ufeff[guests]":                       "line 4: the character U+FEFF",
		table + "decks ＝ 6":                            "line 4: the character U+FF1D (fullwidth equals sign)",
		table + "name = \"Priv\xe9\"":                  "line 4: this is not UTF-8",
		"# Salon Priv\xe9\n":                           "line 1: this is not UTF-8",
		"m\x00o\x00n\x00":                              "line 1: this is not UTF-8",
		"money = \"play\"\rcurrency = \"EUR\"":         "line 1: the line ends in a carriage return alone",
		"```toml\n" + table:                            "line 1: ``` is the fence",
		"// Monday\n" + table:                          "line 1: a comment starts with #",
		"[network]\ntls_key = \"C:\\sabot\\key.pem\"":  `line 2: between double quotes, \ starts an escape`,
		"currency = \"EUR\u00a0\"":                     `line 1: currency must be an ISO 4217 code in capitals, such as "EUR", not "EUR\u00a0"`,
		table + "burn = yes # Salon Privé":             "line 4: unexpected character U+0079",
		table + "offered_bets = [\n\"tie\",\n7]\n# ok": "line 6: offered_bets: this kind of value",
	})
}

func barcodes(count int, separator string) string {
	codes := make([]string, count)
	for i := range codes {
		codes[i] = fmt.Sprintf(`%064d = "AS"`, i)
	}
	return strings.Join(codes, separator)
}

func TestEachLimitOfAFileIsNamed(t *testing.T) {
	var keys strings.Builder
	for i := range 2001 {
		fmt.Fprintf(&keys, "%d = 1\n", i)
	}
	wantFaults(t, map[string]string{
		keys.String(): "line 2001: there are more than 2000 keys",
		"a = {" + strings.ReplaceAll(keys.String(), "\n", ",") + "}": "line 1: there are more than 2000 keys",
		table + "[table.barcodes]\n" + barcodes(1001, "\n"):          "line 4: barcodes can have 1000 codes",
		"a.a.a.a.a.a.a.a.a = 1":                                      "line 1: a key has at most 8 parts",
		"a = [{ a.a.a.a.a.a.a.a.a = 1 }]":                            "line 1: a key has at most 8 parts",
		"[" + strings.Repeat("a", 501) + "]":                         "line 1: a key has at most 8 parts and 500 bytes",
		table + "name = '" + strings.Repeat("a", 128<<10) + "'":      "line 4: there are more than 128 KiB",
		strings.Repeat(table, 201):                                   "line 601: this is one table too many",
	})
}

func TestTheLargestSettingsThatMakeSenseAreRead(t *testing.T) {
	text := strings.Repeat("# A long comment does not count towards a table's size.\n", 5000)
	for i := range 200 {
		text += fmt.Sprintf("[[table]]\nid = \"t%d\"\ngame = \"baccarat\"\n", i)
		if i < 3 {
			text += "barcodes = {" + barcodes(1000, ", ") + "}\n"
		}
	}
	if c, err := config.Parse([]byte(text)); err != nil || len(c.Tables) != 200 {
		t.Error(err)
	}
}
