package api_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/funds/wallet"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
	"github.com/sabot-games/sabot/internal/testkit/wallettest"
)

const plainSoloTable = `
[[table]]
id = "solo"
game = "solo-baccarat"
`

// withWallet adds an operator whose user "1001" has 100.00.
func (s studioOf) withWallet(id, form string, settings fields) wallettest.Operator {
	s.T.Helper()
	operator := wallettest.AddOperator(s.admin, id, &wallettest.Wallet{Form: form}, settings)
	operator.Deposit("1001", 100_00)
	return operator
}

func wantLaunchError(t *testing.T, response apitest.Response, status int, code string) {
	t.Helper()
	if body := string(response.Body); response.Status != status || !strings.Contains(body, `"code":"`+code+`","error":"`) {
		t.Errorf("got %d %s, want %d %s", response.Status, body, status, code)
	}
}

func TestWalletPlayersOfBothFormsShareARoundWithAGuestAndATransferPlayer(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		s := startStudio(t, "")
		hub88, caleta := s.withWallet("77", operators.Hub88, nil), s.withWallet("lei", operators.Caleta, fields{"currencies": []string{"RON"}})
		players := []apitest.Client{
			hub88.Launch("1001", studio), caleta.Launch("1001", studio), launched(s.operator(), "1001"), hub88.Launch("", studio),
		}
		dealer := s.openRound()
		for _, player := range players {
			player.Do(studio, "bet", "bets", fields{"player": "10.00"})
		}
		finishRound(dealer, "9S 2H KD 5C")
		s.admin.Do(studio, "void", "of", "studio.1", "reason", "A wrong shoe")
		for _, operator := range []wallettest.Operator{hub88, caleta} {
			operator.Await(t.Context(), 4)
			if _, breaches := operator.Done(); operator.Balance("1001") != 100_00 || len(breaches) > 0 {
				t.Errorf("the wallet has %s, and has seen %q", operator.Balance("1001"), breaches)
			}
		}
		wantBalance(players[3], "10000.00")

		calls, _ := hub88.Done()
		for _, named := range []fields{{"round": calls[0].Round, "operator_id": 77}, {"transaction_uuid": calls[1].ID}} {
			link := apitest.Into[wire.Link](hub88.Call("round", named)).URL
			wantPage(t, s.Page(strings.TrimPrefix(link, s.URL)), 200, "studio.1", "A wrong shoe")
		}
		wantLaunchError(t, caleta.Call("round", fields{"round": calls[0].Round}), 404, "unknown_round")
		file := download(t, s.partner("77"), "/office/wallets.csv", ',')
		var moves []string
		for _, row := range file {
			moves = append(moves, row[2]+" "+row[8])
		}
		if strings.Join(moves, ", ") != "type amount, bet 10.00, win 20.00, bet 10.00, win 0.00" {
			t.Errorf("the day's file is %q", file)
		}
		s.checkAudit()
	})
}

func TestALaunchNeedsTheOperatorsSignatureTableAndCurrency(t *testing.T) {
	t.Parallel()
	s := startStudio(t, realMoney+plainSoloTable)
	operator := s.withWallet("own", operators.Hub88, fields{"currencies": []string{"EUR", "JPY"}, "withheld_tables": []string{"solo"}})
	launch := func(changes ...any) apitest.Response {
		call := fields{"user": "1001", "token": "t", "game_code": studio, "currency": "EUR", "meta": fields{"any": 1}}
		for i := 0; i < len(changes); i += 2 {
			call[changes[i].(string)] = changes[i+1]
		}
		return operator.Call("url", call)
	}
	apitest.Into[any](launch())
	wantLaunchError(t, s.Post("/hub88/game/url", fields{"operator_id": "own", "user": "1001"}), 401, "bad_signature")
	wantLaunchError(t, launch("operator_id", "default"), 401, "bad_signature")
	wantLaunchError(t, launch("game_code", "solo"), 404, "unknown_table")
	wantLaunchError(t, launch("currency", "JPY"), 404, "wrong_currency")
	wantLaunchError(t, launch("user", "new", "currency", "RON"), 404, "bad_currency")
	wantLaunchError(t, launch("user", "", "token", ""), 404, "no_guests")
	wantLaunchError(t, launch("token", ""), 422, "malformed")
	wantLaunchError(t, launch("token", strings.Repeat("x", 20_000)), 413, "too_large")
	if list := string(operator.Call("list", nil).Body); !strings.Contains(list, `"game_code":"studio"`) || strings.Contains(list, `"solo"`) {
		t.Errorf("the list is %s", list)
	}

	key := s.brand("own", fields{})
	key.Post(transactions, payment("in", "1001", "deposit", "5.00")).Refused(409, "wrong_wallet")
	launched(key, "funded")
	wantLaunchError(t, launch("user", "funded"), 404, "wrong_wallet")
	s.admin.Send("PUT", "/admin/operators/own", fields{"wallet": nil}).Refused(422, "bad_setting")
}

func TestAWalletMustBeOnHTTPSOrLoopbackAndHaveAKey(t *testing.T) {
	t.Parallel()
	s := startStudio(t, "")
	key := apitest.Into[wallet.PublicKeys](s.Get("/signing-key")).Current
	for want, its := range map[string]operators.Wallet{
		"must start with https://": {URL: "http://wallet.example", Form: "hub88", PublicKey: key},
		"without a query":          {URL: "https://user@wallet.example", Form: "hub88", PublicKey: key},
		"wallet.form":              {URL: "https://wallet.example", Form: "other", PublicKey: key},
		"wallet.public_key":        {URL: "https://wallet.example", Form: "hub88", PublicKey: "key"},
	} {
		problem := s.admin.Send("PUT", "/admin/operators/a", fields{"wallet": its}).Refused(422, "bad_setting")
		if !strings.Contains(problem.Detail, want) {
			t.Errorf("%+v is refused with %q", its, problem.Detail)
		}
	}
}

func TestAWalletPlayersLimitsHoldAndADepositAtTheOperatorCanBeStakedAtOnce(t *testing.T) {
	t.Parallel()
	s := startStudio(t, plainSoloTable)
	operator := s.withWallet("own", operators.Hub88, nil)
	player := operator.Launch("1001", studio)
	s.openRound()
	wantBalance(player, "100.00")
	operator.Deposit("1001", 400_00)
	player.Do(studio, "bet", "bets", fields{"player": "300.00"})
	apitest.Into[any](player.Post("/me/protection", fields{"daily_loss_limit": "310.00"}))
	tryCommand(player, studio, "bet", "bets", fields{"player": "11.00"}).Refused(409, "loss_limit")
	tryCommand(player, "solo", "deal", "bets", fields{"player": "11.00"}).Refused(409, "loss_limit")
	if calls, _ := operator.Done(); len(calls) > 0 || apitest.Into[wire.Site](player.Get("/site")).Cashier {
		t.Errorf("the wallet has done %+v, or the player is offered the cashier", calls)
	}
}

func TestTheSigningKeyIsReplacedWithoutARefusedCall(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		s := startStudio(t, "")
		operator := s.withWallet("own", operators.Hub88, nil)
		first := apitest.Into[wallet.PublicKeys](s.admin.Post("/admin/signing-key/next", nil))
		if again := apitest.Into[wallet.PublicKeys](s.admin.Post("/admin/signing-key/next", nil)); again != first || first.Next == "" {
			t.Fatalf("the keys are %+v, and then %+v", first, again)
		}
		wantBalance(operator.Launch("1001", studio), "100.00")
		operator.Keys = operators.Wallet{PublicKey: first.Next}.PublicKeys()
		for range 2 {
			if now := apitest.Into[wallet.PublicKeys](s.admin.Post("/admin/signing-key/switch", nil)); now.Current != first.Next || now.Next != "" {
				t.Fatalf("after the switch, the keys are %+v", now)
			}
		}
		operator.Deposit("1002", 7_00)
		wantBalance(operator.Launch("1002", studio), "7.00")
	})
}

// failEvery makes a wallet fail every call of one kind, and sends each such call to failed.
func failEvery(kind string, failed chan<- wallettest.Request) func(wallettest.Request) wallettest.Fault {
	return func(r wallettest.Request) wallettest.Fault {
		if r.Kind != kind {
			return wallettest.None
		}
		failed <- r
		return wallettest.PlainText400
	}
}

func TestAWinThatWaitsForItsBetOfZeroIsShownAndSettledUnderItsOwnID(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		s := startStudio(t, "")
		operator := s.withWallet("own", operators.Hub88, nil)
		operator.Launch("1001", studio)
		finishRound(s.openRound(), "9S 2H KD 5C")
		bets := make(chan wallettest.Request, 100)
		operator.SetFaults(failEvery("bet", bets))
		s.admin.Do(studio, "goodwill", "of", "studio.1", "player", 1, "amount", "7.00", "reason", "for the wait")
		bet := await(t, "the bet of 0", bets)
		await(t, "its retry", bets)
		var win string
		gametest.Must(t, s.db.Write(t.Context(), func(tx *store.Tx) error {
			err := tx.One(`SELECT id FROM wallet_calls WHERE kind = 'win'`, nil, &win)
			return errors.Join(err, tx.Exec(`UPDATE wallet_calls SET at = at - 61000`))
		}))
		wantPage(t, s.admin.Page("/office/wallets"), 200, "Win of 7.00 EUR", "Its id is "+win, "That bet’s id is "+bet.ID)
		wantPage(t, s.admin.Form("/office/wallets/settle", "call", bet.ID, "reason", "By mail", "checked", "yes"), 200, "Stuck calls None.")
		wantPage(t, s.admin.Page("/office/log"), 200, "win "+win+" of 7.00 EUR, round studio.1: By mail")
	})
}

func TestAStuckWinIsShownWithoutItsTokenAndCanBeSettledByHandOnce(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		s := startStudio(t, "")
		operator := s.withWallet("own", operators.Hub88, nil)
		s.withWallet("other", operators.Hub88, nil)
		wins := make(chan wallettest.Request, 100)
		operator.SetFaults(failEvery("win", wins))
		dealer := s.openRound()
		operator.Launch("1001", studio).Do(studio, "bet", "bets", fields{"player": "10.00"})
		finishRound(dealer, "9S 2H KD 5C")
		win := await(t, "the win", wins)
		settle := func() apitest.Response {
			return s.admin.Form("/office/wallets/settle", "call", win.ID, "reason", "By mail", "checked", "yes")
		}
		wantPage(t, settle(), 409, "not stuck")
		await(t, "its retry", wins)
		gametest.Must(t, s.db.Write(t.Context(), func(tx *store.Tx) error { return tx.Exec(`UPDATE wallet_calls SET at = at - 61000`) }))

		for _, reader := range []apitest.Client{s.staff("Sue", game.RoleSupport), s.partner("own")} {
			wantPage(t, reader.Page("/office/wallets"), 200, "Win of 20.00 EUR", "HTTP 400: bad request with the token [token]")
		}
		if page := string(s.partner("other").Page("/office/wallets").Body); strings.Contains(page, win.ID) || strings.Contains(page, ">own") {
			t.Errorf("another operator's partner reads %s", page)
		}
		for range 2 {
			wantPage(t, settle(), 200, "Stuck calls None.")
		}
		log := string(s.admin.Page("/office/log").Body)
		if strings.Count(log, "settle-call") != 1 || strings.Contains(s.log.String(), "secret-of") {
			t.Errorf("the audit log is %s, and the server's %s", log, s.log)
		}
		s.checkAudit()
	})
}
