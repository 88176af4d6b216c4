//go:build unix

package main

import (
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/wallettest"
)

func TestAWalletCheckThatIsInterruptedDoesNotBlameTheWallet(t *testing.T) {
	t.Parallel()
	in := install(t, walletStudio)
	admin := in.serve().As(in.run("staff", "add", "Ada", "--role", "admin"))
	operator := wallettest.AddOperator(admin, "careful", &wallettest.Wallet{Form: operators.Hub88}, nil)
	operator.Deposit("tester", 50_00)
	winArrived := make(chan struct{})
	noteWin := sync.OnceFunc(func() { close(winArrived) })
	operator.SetFaults(func(call wallettest.Request) wallettest.Fault {
		if call.Kind != "win" {
			return wallettest.None
		}
		noteWin()
		return wallettest.Hangs
	})

	var printed strings.Builder
	check := in.command(append(strings.Fields("wallet check --operator careful --user tester --token t0ken --game studio"), in.data...)...)
	check.Stdout = &printed
	check.Stderr = &printed
	gametest.Must(t, check.Start())
	ended := make(chan error, 1)
	go func() { ended <- check.Wait() }()
	select {
	case <-winArrived:
	case err := <-ended:
		t.Fatalf("the check ended with %v before its first win:\n%s", err, &printed)
	}
	gametest.Must(t, check.Process.Signal(os.Interrupt))
	err := <-ended
	if report := printed.String(); err == nil || strings.Contains(report, "BROKEN") || !strings.Contains(report, "interrupted") {
		t.Errorf("the check ends with %v:\n%s", err, report)
	}
}
