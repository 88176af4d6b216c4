package main

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/wallettest"
)

const walletStudio = `
[limits]
reads_per_second = 0
[[table]]
id = "studio"
game = "baccarat"
dealer = "human"
burn = false
betting_time = "1h"
`

func TestWalletCheckNamesTheRulesThatAWalletBreaksAndLeavesTheBalance(t *testing.T) {
	t.Parallel()
	in := install(t, walletStudio)
	admin := in.serve().As(in.run("staff", "add", "Ada", "--role", "admin"))
	for id, broken := range map[string]string{"careful": "", "sloppy": "BROKEN  A bet of the whole balance can be sent again"} {
		operator := wallettest.AddOperator(admin, id, &wallettest.Wallet{Form: operators.Caleta, IsSloppy: broken != ""}, nil)
		operator.Deposit("tester", 50_00)
		printed, err := in.command("wallet", "check", "--operator", id, "--user", "tester", "--token", "t0ken", "--game", "studio").Output()
		report := string(printed)
		if (err == nil) != (broken == "") || !strings.Contains(report, broken) || strings.Count(report, "BROKEN") != min(len(broken), 1) {
			t.Errorf("the %s wallet gets %v:\n%s", id, err, report)
		}
		if balance := operator.Balance("tester"); balance != 50_00 {
			t.Errorf("the %s wallet is left with %s", id, balance)
		}
	}
	const halfAYen = "wallet check --operator careful --user u --token t --game g --currency jpy --stake 1.5"
	in.fails("JPY has no decimals", strings.Fields(halfAYen)...)
}

// BenchmarkWalletCrowd times the close and the payment of a round of 2,000 players, whose wallet answers in 50 ms. The wallet runs
// on the same cores as the server, and checks every signature.
func BenchmarkWalletCrowd(b *testing.B) {
	const crowd = 2000
	onBothEngines(b, func(b *testing.B, newDatabase func() string) {
		in := install(b, walletStudio)
		if database := newDatabase(); database != "" {
			in = in.on("--database", database)
		}
		admin := in.serve().As(in.run("staff", "add", "Ada", "--role", "admin"))
		operator := wallettest.AddOperator(admin, "crowd", &wallettest.Wallet{Form: operators.Hub88, Delay: 50 * time.Millisecond}, nil)
		admin.Do("studio", "new-shoe")
		admin.Do("studio", "open")
		players := make([]apitest.Client, crowd)
		var all sync.WaitGroup
		for worker := range 50 {
			all.Go(func() {
				for i := worker; i < crowd; i += 50 {
					operator.Deposit(fmt.Sprint(i), 100_00)
					players[i] = operator.Launch(fmt.Sprint(i), "studio")
					players[i].Do("studio", "bet", "bets", apitest.Fields{"player": "10.00"})
				}
			})
		}
		all.Wait()

		began := time.Now()
		admin.Do("studio", "close")
		b.ReportMetric(time.Since(began).Seconds(), "s-to-accept")
		for i, player := range players {
			if verdict := player.Look("studio").Debit; verdict != "accepted" {
				b.Fatalf("player %d's debit is %q", i, verdict)
			}
		}
		admin.Deal("studio", "9S 2H KD 5C")
		began = time.Now()
		admin.Do("studio", "confirm")
		operator.Await(b.Context(), 2*crowd)
		b.ReportMetric(time.Since(began).Seconds(), "s-to-pay")
	})
}
