package api_test

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/people/staff"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

const (
	realMoney    = "money = \"real\"\n"
	transactions = "/operator/transactions"
)

func (c casino) operator() apitest.Client {
	key, err := operators.AddKey(c.T.Context(), c.db, staff.CommandLine, store.DefaultOperator, "site")
	gametest.Must(c.T, err)
	return c.As(key)
}

func payment(id, player, kind, amount string) fields {
	return fields{"id": id, "player": player, "type": kind, "amount": amount}
}

// launched returns a new player of the operator's, who has 100.00.
func launched(operator apitest.Client, id string) apitest.Client {
	return launchedWith(operator, fields{"player": id}, "100.00")
}

func launchedWith(operator apitest.Client, player fields, deposit string) apitest.Client {
	operator.T.Helper()
	id := apitest.Into[wire.OperatorsPlayer](operator.Post("/operator/players", player)).Player
	apitest.Into[wire.OwnedTransaction](operator.Post(transactions, payment("first-"+id, id, "deposit", deposit)))
	_, token, _ := strings.Cut(apitest.Into[wire.Launch](operator.Post("/operator/players/"+id+"/launches", fields{})).URL, "#launch=")
	return operator.As(apitest.Into[wire.Pass](operator.As("").Post("/passes", fields{"launch": token})).Token)
}

func TestALaunchLinkWorksOnceAndARevokedKeyNotAtAll(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, realMoney+"[network]\npublic_url = \"https://games.example\"\n")
		operator, launches := c.operator(), "/operator/players/a@b/launches"
		c.Post("/guests", nil).Refused(403, "no_guests")
		operator.Post(launches, fields{}).Refused(404, "unknown_player")
		operator.Post("/operator/players", fields{"player": "../a"}).Refused(422, "malformed")
		made := apitest.Into[wire.OperatorsPlayer](operator.Post("/operator/players", fields{"player": "a@b", "nickname": "Ana"}))
		if again := apitest.Into[wire.OperatorsPlayer](operator.Post("/operator/players", fields{"player": "a@b"})); again.ID != made.ID {
			t.Errorf("one id made players %d and %d", made.ID, again.ID)
		}
		operator.Post(launches, fields{"table": "none"}).Refused(404, "unknown_table")
		operator.Post(launches, fields{"lobby_url": "javascript:alert(1)"}).Refused(422, "malformed")
		choices := fields{"table": studio, "language": "de", "cashier_url": "https://a.example/pay"}
		link := apitest.Into[wire.Launch](operator.Post(launches, choices))
		token, found := strings.CutPrefix(link.URL, "https://games.example/tables/studio#launch=")
		pass := apitest.Into[wire.Pass](c.Post("/passes", fields{"launch": token}))
		if me := apitest.Into[wire.Me](c.As(pass.Token).Get("/me")); !found || me.Nickname != "Ana" || me.Balance != 0 || pass.Language != "de" {
			t.Errorf("%s gives %+v and %+v", link.URL, pass, me)
		}
		c.Post("/passes", fields{"launch": token}).Refused(403, "bad_launch")
		c.As(pass.Token).Post("/me/transactions", fields{"id": "a", "type": "deposit", "amount": "1.00"}).Refused(403, "no_cashier")
		if first := c.With("Sec-WebSocket-Protocol", "sabot, bearer."+pass.Token).Stream(studio).Next("table"); first.Table.You == nil {
			t.Error("the stream does not know its player")
		}

		gametest.Must(t, operators.RevokeKey(t.Context(), c.db, staff.CommandLine, "site"))
		operator.Get("/operator/players/a@b").Refused(401, "bad_token")
	})
}

func TestATransactionThatIsSentManyTimesAtOnceCountsOnce(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, realMoney)
		operator := c.operator()
		player, _ := launched(operator, "a"), launched(operator, "b")
		var all sync.WaitGroup
		for range 20 {
			all.Go(func() {
				apitest.Into[wire.OwnedTransaction](operator.Post(transactions, payment("x/1 ü", "a", "deposit", "5.00")))
			})
		}
		all.Wait()
		wantBalance(player, "105.00")
		for _, other := range []fields{payment("x/1 ü", "b", "deposit", "5.00"), payment("x/1 ü", "a", "withdrawal", "5.00")} {
			operator.Post(transactions, other).Refused(409, "id_reused")
		}
		operator.Post(transactions, payment("y", "a", "withdrawal", "105.01")).Refused(409, "insufficient_funds")
		operator.Get(transactions+"/y").Refused(404, "unknown_transaction")
		found := apitest.Into[wire.OwnedTransaction](operator.Get(transactions + "/" + url.PathEscape("x/1 ü")))
		if found.Player != "a" || found.Balance != 105_00 {
			t.Errorf("the look-up gives %+v", found)
		}
	})
}

func TestAWithdrawalThatRacesABetNeverOverdraws(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, realMoney)
		operator := c.operator()
		c.openRound()
		for i := range 30 {
			id := fmt.Sprint("p", i)
			player := launched(operator, id)
			bet := player.Command(studio, "bet", "bets", fields{"player": "60.00"})
			var placed, withdrawn apitest.Response
			var both sync.WaitGroup
			both.Go(func() { placed = player.Post(commands, bet) })
			both.Go(func() { withdrawn = operator.Post(transactions, payment("out-"+id, id, "withdrawal", "60.00")) })
			if both.Wait(); placed.Status+withdrawn.Status != 200+409 {
				t.Errorf("the bet got %s, and the withdrawal %s", placed.Body, withdrawn.Body)
			}
			wantBalance(player, "40.00")
		}
	})
}

func TestAReaderWhoKeepsTheCursorMissesAndRepeatsNothingWhilePlayGoesOn(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		const players, deals = 4, 15
		c := start(t, realMoney+"[jackpot]\nstake_per_bonus = \"999999999999\"\n[[table]]\nid = \"solo\"\ngame = \"solo-baccarat\"\n")
		operator := c.operator()
		var playing sync.WaitGroup
		for i := range players {
			playing.Go(func() {
				player := launched(operator, fmt.Sprint("p", i))
				for n := range deals {
					player.Do("solo", "deal", "bets", fields{"player": "1.00"})
					operator.Post(transactions, payment(fmt.Sprint(i, "-", n), fmt.Sprint("p", i), "deposit", "1.00"))
				}
			})
		}
		seen, roundsAt, paymentsAt := map[string]int{}, "", ""
		read := func() (more bool) {
			rounds := apitest.Into[wire.AllRounds](operator.Get("/operator/rounds?limit=7&cursor=" + roundsAt))
			payments := apitest.Into[wire.AllTransactions](operator.Get(transactions + "?limit=7&cursor=" + paymentsAt))
			for _, round := range rounds.Rounds {
				seen[round.Player+round.Round]++
			}
			for _, made := range payments.Transactions {
				seen[made.ID]++
			}
			roundsAt, paymentsAt = rounds.Next, payments.Next
			return rounds.More || payments.More
		}
		for range 30 {
			read()
		}
		for playing.Wait(); read(); {
			t.Log("there is more")
		}
		for _, list := range []string{"/operator/rounds", transactions} {
			operator.Get(list+"?cursor=9999"+roundsAt).Refused(409, "unknown_cursor")
			operator.Get(list+"?cursor=1x").Refused(422, "malformed")
		}
		if counts := slices.Compact(slices.Sorted(maps.Values(seen))); len(seen) != players*(2*deals+1) || !slices.Equal(counts, []int{1}) {
			t.Errorf("the reader saw %v", seen)
		}
	})
}

func TestOnlyThePlayersPagesCanBeFramedAndOnlyByTheOperator(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "[operator]\nframe_origins = [\"https://a.example\", \"http://b.example:81\"]\n")
		for path, want := range map[string]string{
			"/": "https://a.example http://b.example:81", "/tables/studio": "https://a.example http://b.example:81",
			"/staff": "'none'", "/office/": "'none'",
		} {
			if policy := c.Page(path).Header.Get("Content-Security-Policy"); !strings.HasSuffix(policy, "frame-ancestors "+want) {
				t.Errorf("%s has the policy %s", path, policy)
			}
		}
	})
}

func TestForwardedAddressesCountOnlyFromATrustedProxy(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		for trusted, wantGuests := range map[string]int{`"127.0.0.0/8", "10.0.0.1"`: 2, ``: 1} {
			c := start(t, "[guests]\nper_minute = 1\n[network]\ntrusted_proxies = ["+trusted+"]\n")
			var guests int
			for _, chain := range []string{"192.0.2.1", "192.0.2.2, 10.0.0.1", "192.0.2.3, 192.0.2.1"} {
				if c.With("X-Forwarded-For", chain).Post("/guests", nil).Status == 200 {
					guests++
				}
			}
			if guests != wantGuests {
				t.Errorf("with the proxies [%s], %d guests were made", trusted, guests)
			}
		}
	})
}
