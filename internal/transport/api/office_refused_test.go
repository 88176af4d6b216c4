package api_test

import (
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/wallettest"
)

func TestAFormThatIsRefusedComesBackWithWhatWasTyped(t *testing.T) {
	s := startStudio(t, everyRoundWins)
	s.Guest()
	forms := []struct {
		path, refusal string
		typed, kept   []string
	}{
		{
			"/office/jackpots/move", "at most 0.00",
			[]string{
				"table", "solo", "id", "first", "checked", "yes", "from", "hearts", "to", "house", "amount", "12,50",
				"reason-to", "move it", "reason", "a <gift>",
			},
			[]string{
				`name="id" value="first"`, `<option selected>hearts`, `<option selected>house`, `value="12,50"`, `value="a &lt;gift&gt;"`,
			},
		},
		{
			"/office/players/1/limits", "A limit is above zero", strings.Fields("period weekly kind deposit amount 0.00"),
			[]string{`<option selected>weekly`, `<option value="deposit" selected>`, `name="amount" value="0.00"`},
		},
		{
			"/office/staff", "Ada", strings.Fields("do add name Ada role supervisor"),
			[]string{`<label>Name <input name="name" value="Ada"`, `<option selected>supervisor`, `<label>Partner <input name="name" required`},
		},
		{"/office/currencies", "rate", strings.Fields("code JPY rate many"), []string{`value="JPY"`, `value="many"`}},
	}
	for _, form := range forms {
		page := s.admin.Form(form.path, form.typed...)
		_, alert, _ := strings.Cut(string(page.Body), `role="alert">`)
		alert, _, _ = strings.Cut(alert, "</p>")
		if page.Status/100 != 4 || !strings.Contains(alert, form.refusal) {
			t.Errorf("%s answers %d with %q", form.path, page.Status, alert)
		}
		for _, kept := range form.kept {
			if !strings.Contains(string(page.Body), kept) {
				t.Errorf("%s comes back without %s", form.path, kept)
			}
		}
	}
}

func TestWalletsAreInTheMenuOnlyOnceAnOperatorHasOne(t *testing.T) {
	s := startStudio(t, "")
	isInMenu := func() bool { return strings.Contains(string(s.admin.Page("/office/").Body), `href="/office/wallets"`) }
	if isInMenu() {
		t.Error("the menu has wallets from the start")
	}
	wallettest.AddOperator(s.admin, "walleted", &wallettest.Wallet{Form: operators.Hub88}, nil)
	if !isInMenu() {
		t.Error("the menu lacks wallets")
	}
}

func TestARefusedRejectionLendsItsReasonToNoOtherRequest(t *testing.T) {
	c := start(t, secondPerson)
	ada, sam := c.staff("Ada", game.RoleAdmin), c.staff("Sam", game.RoleSupervisor)
	c.playFirstCoup()
	for _, amount := range []string{"70.00", "80.00"} {
		requestApproval(sam, studio, "goodwill", "of", "studio.1", "player", 1, "amount", amount, "reason", "sorry")
	}
	apitest.Into[any](approve(ada, 1, "70.00"))
	page := ada.Form("/office/approvals/1", "do", "reject", "reason-to", "reject", "reason", "too much")
	wantPage(t, page, 409, "Request 2")
	if strings.Contains(string(page.Body), "too much") {
		t.Errorf("the reason comes back in another form: %s", page.Body)
	}
}
