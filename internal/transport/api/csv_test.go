package api_test

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/people/players"
	"github.com/sabot-games/sabot/internal/people/staff"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

// download returns the rows of a CSV file, the header first, as a program reads them.
func download(t *testing.T, admin apitest.Client, path string, separator rune) [][]string {
	t.Helper()
	reader := csv.NewReader(strings.NewReader(strings.TrimPrefix(string(admin.Page(path).Body), "\ufeff")))
	reader.Comma = separator
	rows, err := reader.ReadAll()
	gametest.Must(t, err)
	return rows
}

// column returns the cells below a heading, sorted.
func column(t *testing.T, rows [][]string, heading string) (cells []string) {
	t.Helper()
	at := slices.Index(rows[0], heading)
	if at < 0 {
		t.Fatalf("there is no column %s among %q", heading, rows[0])
	}
	for _, row := range rows[1:] {
		cells = append(cells, row[at])
	}
	return slices.Sorted(slices.Values(cells))
}

func TestTheCSVHasTheOperatorsIDsAsTheyAre(t *testing.T) {
	t.Parallel()
	c := start(t, "")
	key, err := operators.AddKey(t.Context(), c.db, staff.CommandLine, store.DefaultOperator, "site")
	gametest.Must(t, err)
	ids := []string{"007", "1004", "550e8400-e29b-41d4-a716-446655440000", "7@example.com", "ana"}
	for _, id := range ids {
		apitest.Into[any](c.As(key).Post("/operator/players", fields{"player": id}))
	}
	rows := download(t, c.staff("Ada", game.RoleAdmin), "/office/players.csv", ',')
	if got := column(t, rows, "operators_id"); !slices.Equal(got, ids) {
		t.Errorf("the file has the ids %q, want %q", got, ids)
	}
}

func TestThePlayersCSVHasEachPlayerOnceHoweverManyPagesItTakes(t *testing.T) {
	t.Parallel()
	c := start(t, "")
	const count = 2001
	gametest.Must(t, c.db.Write(t.Context(), func(tx *store.Tx) error {
		_, err := players.CreateGuests(tx, count)
		return err
	}))
	rows := download(t, c.staff("Ada", game.RoleAdmin), "/office/players.csv", ',')
	if ids := column(t, rows, rows[0][0]); len(ids) != count || len(slices.Compact(ids)) != count {
		t.Errorf("the file has %d players", len(ids))
	}
}

func TestNoNicknameStartsAFormulaWhereverASpreadsheetSplitsTheLine(t *testing.T) {
	t.Parallel()
	c := start(t, "")
	admin := c.staff("Ada", game.RoleAdmin)
	typed := []string{"=1+1", "+1+1", "-1+1", "@A1", "＝1+1", "a;=1+1", "a,=1+1", "a; =1+1", `a;"=1+1"`, "a;;=1", "'x", "7 up"}
	for _, nickname := range typed {
		apitest.Into[any](c.Guest().Send("PUT", "/me/nickname", fields{"nickname": nickname}))
	}
	formula := regexp.MustCompile(`[,;][" ]*[-=+@＝]`)
	for path, separator := range map[string]rune{"/office/players.csv": ',', "/office/players.csv?separator=semicolon": ';'} {
		if found := formula.Find(admin.Page(path).Body); found != nil {
			t.Errorf("%s has %q", path, found)
		}
		// A program removes one leading apostrophe, so a nickname that has its own gets a second.
		nicknames := column(t, download(t, admin, path, separator), "nickname")
		if !slices.Contains(nicknames, "''x") || !slices.Contains(nicknames, "7 up") || !slices.Contains(nicknames, "'=1+1") {
			t.Errorf("%s has the nicknames %q", path, nicknames)
		}
	}
}

func TestBothFilesCanHaveSemicolonsAndDecimalCommas(t *testing.T) {
	t.Parallel()
	c := start(t, "")
	dealer, admin, player := c.openRound(), c.staff("Ada", game.RoleAdmin), c.Guest()
	player.Send("PUT", "/me/nickname", fields{"nickname": "v1.5"})
	player.Do(studio, "bet", "bets", fields{"player": "10.50"})
	finishRound(dealer, playerWins)
	for path, want := range map[string]map[string]string{
		"/office/reports.csv": {"bets": "1", "stakes": "10,50", "gain": "-10,50", "actual_return": "2,000000"},
		"/office/players.csv": {"nickname": "v1.5", "balance": "10010,50", "paid_in": "10000,00", "debt": "0,00", "net": "10,50"},
	} {
		rows := download(t, admin, path+"?separator=semicolon", ';')
		for heading, cell := range want {
			if got := column(t, rows, heading); !slices.Equal(got, []string{cell}) {
				t.Errorf("%s has %q as its %s, want %s", path, got, heading, cell)
			}
		}
		wantPage(t, admin.Page(path+"?separator=tab"), 422, "comma or semicolon")
	}
	for _, page := range []string{"/office/reports", "/office/players"} {
		wantPage(t, admin.Page(page), 200, "CSV with semicolons")
	}
}
