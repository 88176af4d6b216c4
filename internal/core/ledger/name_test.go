package ledger_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/testkit/seeded"
)

func currency(t rapid.TB, code string) ledger.Currency {
	t.Helper()
	parsed, err := ledger.ParseCurrency(code)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

// Stored transfers hold these names, so none of them can change.
func TestAccountsKeepTheirNames(t *testing.T) {
	yen := currency(t, "JPY")
	for name, account := range map[string]ledger.Account{
		"cashier":            ledger.Cashier,
		"player:7":           ledger.Player(7),
		"debt:7":             ledger.Debt(7),
		"house:t":            ledger.House("t"),
		"house:fractions":    ledger.House("fractions"),
		"house::fractions":   ledger.FractionSource,
		"stakes:t":           ledger.Stakes("t"),
		"pool:jackpot:clubs": ledger.Pool("jackpot:clubs"),
		"fraction:jackpot":   ledger.Fraction("jackpot"),
		"JPY/cashier":        ledger.Cashier.In(yen),
		"JPY/exchange:t":     ledger.Exchange("t").In(yen),
		"player:8":           ledger.Player(8).In(yen),
	} {
		if account.String() != name || ledger.AccountNamed(name) != account {
			t.Errorf("%s prints as %s, and is read as %#v", name, account, ledger.AccountNamed(name))
		}
	}
}

// If every account can be read back from its name, no two have the same one.
func TestNoTwoAccountsShareAName(t *testing.T) {
	seeded.Check(t, 500, func(t *rapid.T) {
		id := ledger.PlayerID(rapid.Int64().Draw(t, "player"))
		table := rapid.StringMatching(`[A-Za-z0-9][A-Za-z0-9_-]{0,9}`).Draw(t, "table")
		pool := rapid.StringMatching(`(JPY|/|:|player|house|7|fractions){0,5}`).Draw(t, "pool")
		in := currency(t, rapid.SampledFrom([]string{"", "JPY", "RON"}).Draw(t, "currency"))
		for _, account := range []ledger.Account{
			ledger.Cashier, ledger.FractionSource, ledger.Player(id), ledger.Debt(id),
			ledger.House(table), ledger.Stakes(table), ledger.Pool(pool), ledger.Fraction(pool),
		} {
			account = account.In(in)
			if read := ledger.AccountNamed(account.String()); read != account {
				t.Fatalf("%#v is read back as %#v", account, read)
			}
		}
	})
}

func TestATextThatIsNoNameGivesAnUnknownAccount(t *testing.T) {
	for _, text := range []string{
		"", "bank", "house", "player:", "player:07", "player:+7", "player:x", "player:9223372036854775808",
		"cashier:1", "/cashier", "jpy/cashier", "JPY/", "JPY/RON/cashier", "fraction_source", "unknown:x",
	} {
		if account := ledger.AccountNamed(text); account.Kind() != ledger.KindUnknown || account.String() != text {
			t.Errorf("%q is read as %#v", text, account)
		}
	}
}

func TestACurrencysCodeIsThreeCapitalLetters(t *testing.T) {
	for _, code := range []string{"jpy", "JP", "JPYY", "J/Y", "JPY\n", "ÄB", "\x00\x00\x00"} {
		if _, err := ledger.ParseCurrency(code); err == nil {
			t.Errorf("%q is taken for a currency", code)
		}
	}
}
