package step_test

import (
	"slices"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/engine/step"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

// whileDebiting returns a solo table, and a deal of 1.00 that waits for the first player's wallet.
func whileDebiting(t *testing.T) (*bench, *step.Command) {
	b := newBench(t, gametest.Table(t, "a", "solo-baccarat", ""))
	balances := map[ledger.Account]ledger.Balance{ledger.House("a"): {}, ledger.Stakes("a"): {}}
	deal := b.soloDeal(p1)
	for _, account := range deal.Book.State.Needs(deal.Command).Accounts() {
		balances[account] = b.loaded.Sheet.Balance(account)
	}
	balances[ledger.Player(1)] = ledger.Balance{Amount: 100_00, HasWallet: true}
	b.loaded.Sheet = ledger.NewSheet(balances)
	if ready := b.run(deal); !ready.Answers[0].Waits {
		t.Fatalf("the deal gets %+v", ready.Answers[0])
	}
	b.loaded.AskerAt = func(string) (store.ReceiptKey, bool) { return deal.ReceiptKey(), true }
	return b, deal
}

func (b *bench) largerDeal(first *step.Command) *step.Command {
	larger := b.command(p1, "larger", "deal", `{"bets": {"player": "50.00"}}`)
	larger.Book = first.Book
	larger.Round = first.Round
	return larger
}

func decided(deal *step.Command, verdict string) step.Decision {
	return step.Decision{Book: deal.Book, Verdicts: map[ledger.PlayerID]store.Verdict{1: {Code: verdict}}}
}

func TestARetryThatItsDecisionOvertakesDoesNotWaitForTheNextDebit(t *testing.T) {
	b, deal := whileDebiting(t)
	ready := b.run(deal, decided(deal, game.DebitOverLimit), deal, b.largerDeal(deal))
	wantAnswers(t, ready, "ok ok wallet_limit ok")
	if retry, next := ready.Answers[0], ready.Answers[3]; !retry.IsOvertaken || !next.Waits || next.IsOvertaken {
		t.Errorf("the retry gets %+v, and the next deal %+v", retry, next)
	}
}

func TestADebitPaysForNoDealOfAnotherAmount(t *testing.T) {
	b, deal := whileDebiting(t)
	ready := b.run(decided(deal, game.DebitAccepted), b.largerDeal(deal))
	wantAnswers(t, ready, "ok wallet_unavailable")
	isRollback := func(call store.WalletCall) bool { return call.Kind == store.RollbackCall }
	if calls := ready.Store.Wallets.Calls; !slices.ContainsFunc(calls, isRollback) {
		t.Errorf("the calls are %+v", calls)
	}
}
