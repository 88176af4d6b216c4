package wallettest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/records/audit"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/wallettest"
)

func TestChipsMakeNoCallAndCountAgainstTheBalanceAtAllTables(t *testing.T) {
	atTables(t, func(s *studio, euro, yen player) {
		s.do("cards", euro.sender(), "bet", euro.stakes("player", 30))
		s.do("cards", euro.sender(), "double", nil)
		s.do("cards", euro.sender(), "bet", euro.stakes("tie", 5))
		s.do("cards", euro.sender(), "undo", nil)
		s.do("cards", yen.sender(), "bet", yen.stakes("banker", 1))
		s.wantRefusal("insufficient_funds", "dice", euro.sender(), "bet", euro.stakes("seven", 41))
		euro.wallet.Deposit(euro.user, 1_00)
		s.node.wallets.Refresh(s.t.Context(), euro.operator, euro.id)
		if known := s.known(euro); known != 41_00 {
			s.t.Errorf("with 101.00 in the wallet and 60.00 in chips, %s can be staked", known)
		}
		s.wantDone(euro, "")
		if phase := s.do("cards", dealer, "close", nil).Phase; phase != "dealing" {
			s.t.Errorf("the close is answered in the phase %s", phase)
		}
		s.wantVerdict("cards", euro, "accepted")
		s.playerWins()
		s.wantDone(euro, "bet 60, win 120")
		s.wantDone(yen, "bet 100, win 0")
	})
}

func TestNoCardOrDieIsDrawnBeforeEveryDebitIsDecided(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		s := openStudio(t, strings.ReplaceAll(everyGame, `"100ms"`, `"0s"`))
		quick, slow := s.addPlayer("careful", "quick", 1000), s.addPlayer("sloppy", "slow", 1000)
		slow.wallet.Delay = 2900 * time.Millisecond
		s.do("cards", dealer, "new-shoe", nil)
		s.do("cards", dealer, "card", fields{"card": "AS"})
		onCards, onDice := []any{"tie", 5}, []any{"base", 5, "odds-4", 5}
		for table, bets := range map[string][]any{"cards": onCards, "auto": onCards, "dice": onDice, "autodice": onDice} {
			_, _ = s.node.try(table, dealer, "open", nil)
			kind := map[int]string{2: "bet", 4: "join"}[len(bets)]
			s.awaitPhase(table, game.Betting)
			s.do(table, quick.sender(), kind, quick.stakes(bets...))
			s.do(table, slow.sender(), kind, slow.stakes(bets...))
			asked := s.awaitPhase(table, game.Accepting)
			time.Sleep(2800 * time.Millisecond)
			if !strings.HasPrefix(table, "auto") {
				draw := map[string]fields{"bet": {"type": "card", "card": "9S"}, "join": {"type": "roll", "dice": []int{1, 2}}}[kind]
				s.wantRefusal("accepting", table, dealer, "", draw)
			}
			s.wantRefusal("betting_closed", table, quick.sender(), "undo", nil)
			if seen, _ := s.node.look(table, dealer); seen.Seq != asked {
				t.Errorf("%s has gone from entry %d to %d while a wallet had not answered", table, asked, seen.Seq)
			}
			time.Sleep(200 * time.Millisecond)
			s.wantVerdict(table, slow, "accepted")
			s.do(table, supervisor, "pause", fields{"reason": "done"})
		}

		before, _ := s.node.look("solo", slow.sender())
		go s.node.try("solo", slow.sender(), "deal", slow.stakes("tie", 5)) //nolint:errcheck // The looks below show how it has ended.
		time.Sleep(2800 * time.Millisecond)
		s.wantRefusal("accepting", "solo", slow.sender(), "shuffle", nil)
		if during, _ := s.node.look("solo", slow.sender()); gametest.JSON(t, during.View) != gametest.JSON(t, before.View) {
			t.Errorf("the solo table shows %s while its debit is undecided", during.View)
		}
		time.Sleep(200 * time.Millisecond)
		if after, _ := s.node.look("solo", slow.sender()); after.Round == before.Round {
			t.Error("the solo round was not dealt")
		}
		s.audit()
	})
}

func TestOnlyABetWhoseFirstAttemptIsRefusedForMoneyOrALimitGoesWithoutARollback(t *testing.T) {
	for name, c := range map[string]struct {
		faults            []wallettest.Fault
		verdict, attempts string
	}{
		"a limit":          {[]wallettest.Fault{wallettest.LimitReached}, "wallet_limit", "bet 10000"},
		"an expired token": {[]wallettest.Fault{wallettest.TokenExpired}, "wallet_session", "bet 10000, roll, roll"},
		"a retried all-in": {[]wallettest.Fault{wallettest.AnswerLost}, "insufficient_funds", "bet 10000, bet 10000, roll, roll"},
		"a late answer":    {[]wallettest.Fault{wallettest.AnswerLate}, "wallet_unavailable", "bet 10000, roll, roll"},
		"a bet that is late": {
			[]wallettest.Fault{wallettest.ArrivesLate, wallettest.Hangs}, "wallet_unavailable", "bet 10000, bet 10000, roll, roll",
		},
	} {
		t.Run(name, func(t *testing.T) {
			atTables(t, func(s *studio, _, yen player) {
				attempts := failing(yen, "bet", c.faults...)
				s.do("cards", yen.sender(), "bet", yen.stakes("player", 100))
				s.do("cards", dealer, "close", nil)
				s.wantVerdict("cards", yen, c.verdict)
				s.playerWins()
				time.Sleep(10 * time.Minute)
				synctest.Wait()
				if got := describe(*attempts); got != c.attempts || yen.wallet.Balance(yen.user) != 10_000_00 || s.known(yen) != 10_000_00 {
					s.t.Errorf("the attempts are %q, the wallet has %s, and %s is shown", got, yen.wallet.Balance(yen.user), s.known(yen))
				}
			})
		})
	}
}

func TestAVoidRollsBackOnlyTheOpenBetAndABalanceOfZeroProvesNothing(t *testing.T) {
	atTables(t, func(s *studio, euro, _ player) {
		s.do("dice", euro.sender(), "join", euro.stakes("base", 5, "odds-4", 5, "white-6", 10))
		s.throw(1, 2)
		s.throw(3, 3)
		s.do("dice", euro.sender(), "take-down", euro.stakes("white-6", 5))
		s.do("dice", euro.sender(), "bet", euro.stakes("seven", 7))
		time.Sleep(time.Second)
		s.do("dice", dealer, "close", nil)
		attempts := failing(euro, "rollback", wallettest.DatabaseDown, wallettest.DatabaseDown)
		s.do("dice", supervisor, "void", fields{"reason": "a cracked die"})
		time.Sleep(10 * time.Minute)
		s.wantDone(euro, "bet 20, win 0, bet 0, win 10, bet 0, win 5, bet 7, bet 0, win 15, roll")
		if got := strings.Count(describe(*attempts), "roll"); got != 4 {
			s.t.Errorf("the rollback was sent %d times", got)
		}
	})
}

func TestACorrectionIsARoundOfItsOwnAndARefusedChargeBecomesADebt(t *testing.T) {
	atTables(t, func(s *studio, euro, _ player) {
		s.do("cards", euro.sender(), "bet", euro.stakes("player", 10))
		s.do("cards", dealer, "close", nil)
		s.playerWins()
		correct := func(second string) {
			time.Sleep(time.Second)
			s.do("cards", supervisor, "correct", fields{
				"of": "cards.1", "reason": "misread", "player": []string{"KS", second}, "banker": []string{"4H", "4C"},
			})
		}
		correct("2D")
		correct("9D")
		s.wantDone(euro, "bet 10, win 20, bet 20, win 0, bet 0, win 20")
		euro.wallet.Deposit(euro.user, -105_00)
		correct("2D")
		s.wantDone(euro, "bet 10, win 20, bet 20, win 0, bet 0, win 20")
		s.do("cards", supervisor, "goodwill", fields{"of": "cards.1", "reason": "sorry", "player": euro.id, "amount": "23.00"})
		s.wantDone(euro, "bet 10, win 20, bet 20, win 0, bet 0, win 20, bet 0, win 3")
		if known := s.known(euro); known != 8_00 {
			s.t.Errorf("the player is shown %s", known)
		}
	})
}

func TestABetOfZeroIsNeverGivenUpAndTakesTheNewestToken(t *testing.T) {
	atTables(t, func(s *studio, euro, _ player) {
		s.do("cards", dealer, "close", nil)
		s.playerWins()
		oldToken := ""
		euro.wallet.SetFaults(func(r wallettest.Request) wallettest.Fault {
			if oldToken == "" || oldToken == r.Token {
				oldToken = r.Token
				return wallettest.TokenExpired
			}
			return wallettest.None
		})
		s.do("cards", supervisor, "goodwill", fields{"of": "cards.1", "reason": "sorry", "player": euro.id, "amount": "23.00"})
		time.Sleep(30 * time.Minute)
		if stuck, err := s.node.wallets.Stuck(s.t.Context(), "careful"); err != nil || len(stuck) != 1 || stuck[0].Owed != 23_00 {
			s.t.Errorf("stuck are %+v, %v", stuck, err)
		}
		s.launch(&euro)
		time.Sleep(5 * time.Minute)
		s.wantDone(euro, "bet 0, win 23")
	})
}

func TestADeadWalletCostsTheAcceptTimeAndIsThenNotAskedUntilItIsBack(t *testing.T) {
	atTables(t, func(s *studio, euro, yen player) {
		yen.wallet.SetFaults(func(wallettest.Request) wallettest.Fault { return wallettest.Hangs })
		s.do("cards", euro.sender(), "bet", euro.stakes("player", 10))
		s.do("cards", yen.sender(), "bet", yen.stakes("player", 10))
		began := time.Now()
		s.do("cards", dealer, "close", nil)
		if took := time.Since(began); took != game.DefaultAcceptTime {
			s.t.Errorf("the close took %s", took)
		}
		s.playerWins()
		time.Sleep(100 * time.Millisecond)
		if paid := euro.wallet.Balance(euro.user); paid != 110_00 {
			s.t.Errorf("the other operator's player has %s", paid)
		}
		time.Sleep(2 * time.Minute)
		s.wantRefusal("wallet_unavailable", "dice", yen.sender(), "bet", yen.stakes("seven", 5))
		s.wantRefusal("wallet_unavailable", "solo", yen.sender(), "deal", yen.stakes("tie", 5))
		yen.wallet.SetFaults(nil)
		time.Sleep(12 * time.Second)
		s.do("solo", yen.sender(), "deal", yen.stakes("tie", 5))
	})
}

func TestAWalletThatFailsForOnePlayerIsBackWhenAnotherAsksForTheirBalance(t *testing.T) {
	atTables(t, func(s *studio, euro, _ player) {
		other := s.addPlayer(euro.operator, "other", 100)
		euro.wallet.SetFaults(func(r wallettest.Request) wallettest.Fault {
			if r.User == euro.user {
				return wallettest.PlainText400
			}
			return wallettest.None
		})
		for range 5 {
			time.Sleep(30 * time.Second)
			s.node.wallets.Refresh(s.t.Context(), euro.operator, euro.id)
		}
		s.wantRefusal("wallet_unavailable", "solo", other.sender(), "deal", other.stakes("tie", 5))
		s.node.wallets.Refresh(s.t.Context(), other.operator, other.id)
		time.Sleep(time.Second)
		s.do("solo", other.sender(), "deal", other.stakes("tie", 5))
	})
}

func TestARefusedPlayerHasSatTheSeriesOutAndGetsTheDiceNoSooner(t *testing.T) {
	atTables(t, func(s *studio, euro, yen player) {
		var shooters []string
		for _, faults := range [][]wallettest.Fault{nil, {wallettest.LimitReached}, nil, nil} {
			failing(yen, "bet", faults...)
			s.do("dice", euro.sender(), "join", euro.stakes("base", 5, "odds-4", 5))
			s.do("dice", yen.sender(), "join", yen.stakes("base", 5, "odds-4", 5))
			s.do("dice", dealer, "close", nil)
			seen, _ := s.node.look("dice", dealer)
			shooters = append(shooters, string(seen.View["shooter"]))
			s.do("dice", dealer, "roll", fields{"dice": []int{3, 4}})
			s.do("dice", dealer, "confirm", nil)
			s.do("dice", dealer, "open", nil)
		}
		if got := strings.Join(shooters, ""); got != "1112" {
			s.t.Errorf("the shooters' seats are %s", got)
		}
	})
}

func TestASoloDealThatIsSentAgainIsDebitedOnceAndOneThatIsPausedIsRolledBack(t *testing.T) {
	atTables(t, func(s *studio, euro, _ player) {
		deal := euro.stakes("tie", 1)
		deal["id"], deal["round"] = "once", fmt.Sprintf("solo.%d.0", euro.id)
		go func() {
			if _, err := s.node.try("solo", euro.sender(), "deal", deal); err != nil {
				s.t.Errorf("the first deal gets %v", err)
			}
		}()
		time.Sleep(10 * time.Millisecond)
		s.do("solo", euro.sender(), "deal", deal)
		s.do("solo", euro.sender(), "deal", deal)
		time.Sleep(time.Second)
		for position := range 12 {
			_, _ = s.node.try("solo", euro.sender(), "pick", fields{"position": position})
		}
		time.Sleep(time.Second)
		attempts := failing(euro, "")
		time.AfterFunc(10*time.Millisecond, func() { s.do("solo", supervisor, "pause", fields{"reason": "a look"}) })
		s.wantRefusal("table_paused", "solo", euro.sender(), "deal", euro.stakes("tie", 2))
		time.Sleep(time.Second)
		calls, _ := euro.wallet.Done()
		if describe(*attempts) != "bet 2, roll" || strings.Count(describe(calls), "bet 1,") != 1 {
			s.t.Errorf("the wallet has done %s", describe(calls))
		}
	})
}

func TestARestoredBackupSendsNoOldIDWithNewContents(t *testing.T) {
	atTables(t, func(s *studio, euro, _ player) {
		s.do("cards", euro.sender(), "bet", euro.stakes("player", 10))
		backup := filepath.Join(s.t.TempDir(), store.FileName)
		gametest.Must(s.t, s.db.Backup(s.t.Context(), backup))
		s.do("cards", dealer, "close", nil)
		s.playerWins()
		s.do("solo", euro.sender(), "deal", euro.stakes("tie", 1))
		time.Sleep(time.Second)
		s.node.stop()
		gametest.Must(s.t, s.db.Close())
		gametest.Must(s.t, os.RemoveAll(s.folder))
		s.folder = filepath.Dir(backup)
		var err error
		s.db, err = store.Open(s.t.Context(), store.Where{Folder: s.folder}, store.ToServe)
		gametest.Must(s.t, err)
		s.node = s.startNode()
		before := euro.wallet.Balance(euro.user)
		s.do("cards", dealer, "new-shoe", nil)
		s.do("cards", dealer, "open", nil)
		s.do("cards", euro.sender(), "bet", euro.stakes("player", 15))
		s.do("cards", dealer, "close", nil)
		s.playerWins()
		time.Sleep(time.Second)
		if won := euro.wallet.Balance(euro.user) - before; won != 15_00 {
			s.t.Errorf("the round after the restore has paid %s", won)
		}
		s.do("solo", euro.sender(), "deal", euro.stakes("tie", 2))
	})
}

func TestTheAuditFindsACallThatDiffersFromTheLedger(t *testing.T) {
	atTables(t, func(s *studio, euro, _ player) {
		s.do("cards", euro.sender(), "bet", euro.stakes("player", 10))
		s.do("cards", dealer, "close", nil)
		s.playerWins()
		time.Sleep(time.Second)
		for _, c := range []struct{ damage, repair, finding string }{
			{
				`wallet_calls SET amount = amount + 1 WHERE kind = 'win'`, `wallet_calls SET amount = amount - 1 WHERE kind = 'win'`,
				"-0.01 off the ledger",
			},
			{`wallet_calls SET state = 'refused' WHERE kind = 'bet'`, `wallet_calls SET state = 'done'`, "does not have the win or rollback"},
			{`accounts SET undebited = 1 WHERE net > 0`, `accounts SET undebited = 0 WHERE net > 0`, "undebited stakes"},
		} {
			gametest.Must(s.t, s.db.Write(s.t.Context(), func(tx *store.Tx) error { return tx.Exec("UPDATE " + c.damage) }))
			if report, err := audit.Run(s.t.Context(), s.db, games.All); !strings.Contains(fmt.Sprint(report.Findings), c.finding) {
				s.t.Errorf("after %s, the audit finds %q, %v", c.damage, report.Findings, err)
			}
			gametest.Must(s.t, s.db.Write(s.t.Context(), func(tx *store.Tx) error { return tx.Exec("UPDATE " + c.repair) }))
		}
	})
}
