package refusal_test

import (
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var project = os.DirFS("../../..")

// matches returns the distinct texts that a pattern's first group captures in the files under root whose names end in
// suffix. It skips Go test files.
func matches(t *testing.T, root, suffix, pattern string) []string {
	t.Helper()
	found := map[string]bool{}
	err := fs.WalkDir(project, root, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, suffix) || strings.HasSuffix(path, "_test.go") {
			return err
		}
		text, err := fs.ReadFile(project, path)
		for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(text, -1) {
			found[string(match[1])] = true
		}
		return err
	})
	if err != nil || len(found) == 0 {
		t.Fatalf("nothing in %s matches %s: %v", root, pattern, err)
	}
	return slices.Sorted(maps.Keys(found))
}

const madeCode = `refusal\.[A-Z]\w+\("(\w+)"`

func TestEveryCodeIsDocumented(t *testing.T) {
	documented := matches(t, "docs/reference/api.md", "", "`(\\w+)`")
	for _, code := range matches(t, "internal", ".go", madeCode) {
		if !slices.Contains(documented, code) {
			t.Errorf("docs/reference/api.md does not list %s", code)
		}
	}
}

// Only English is checked here. TypeScript makes sure that every other language has the same keys.
func TestEveryCodeThatThePagesCanMeetIsTranslated(t *testing.T) {
	notForThePages := strings.Fields(`
		bad_seat bad_position bad_place bad_dice unknown_session unknown_name unknown_transaction unknown_cursor
		cross_site unknown_route not_disclosed unknown_command unknown_bet id_reused overflow
		amount_changed bad_setting no_debt own_request request_decided requester_revoked too_many_tables unknown_request
		bad_currency operator_changed too_many_operators unknown_group unknown_month unknown_operator wrong_currency
		bad_signature not_stuck wrong_wallet bad_grant
		alert_changed has_balance pool_too_small restrained_by_studio still_playing unknown_alert wallet_call_open`)
	// The sign-in page answers these two by asking for more.
	notForThePages = append(notForThePages, "code_needed", "second_factor_needed")
	translated := matches(t, "web", "/en.ts", `(\w+):\s+["(']`)
	for _, code := range matches(t, "internal", ".go", madeCode) {
		if !slices.Contains(translated, code) && !slices.Contains(notForThePages, code) {
			t.Errorf("the pages have no words for %s", code)
		}
	}
}
