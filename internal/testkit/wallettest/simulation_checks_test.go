package wallettest_test

import (
	"fmt"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/money"
)

// checkWallets compares each wallet with the players' results, which are what the operator's list of rounds has.
func (s *simulation) checkWallets() {
	stuck, err := s.node.wallets.Stuck(s.t.Context(), "")
	gametest.Must(s.t, err)
	owed := map[string]money.Amount{}
	for _, call := range stuck {
		if call.User != s.players[0].user || call.Kind != store.WinCall {
			s.t.Errorf("%+v is stuck", call)
		}
		owed[call.User] += call.Owed
	}
	backlogs, err := s.node.wallets.Backlogs(s.t.Context())
	if err != nil || len(stuck) == 0 || backlogs["careful"].Open+backlogs["sloppy"].Open != len(stuck) {
		s.t.Errorf("%d calls are stuck, and the backlogs are %v, %v", len(stuck), backlogs, err)
	}
	for _, p := range s.players {
		moved := p.wallet.Balance(p.user) - s.deposited[p.user]
		if due := s.resultOf(p); moved+owed[p.user] != due {
			s.t.Errorf("%s's wallet has moved %s and is shown as owed %s, and the rounds say %s", p.user, moved, owed[p.user], due)
		}
		if known := s.known(p); known != p.wallet.Balance(p.user) {
			s.node.wallets.Refresh(s.t.Context(), p.operator, p.id)
		}
		if known := s.known(p); known != p.wallet.Balance(p.user) {
			s.t.Errorf("%s is shown %s, and has %s", p.user, known, p.wallet.Balance(p.user))
		}
	}
}

func (s *simulation) resultOf(p player) (result money.Amount) {
	gametest.Must(s.t, s.db.Read(s.t.Context(), func(tx *store.Tx) error {
		var bets []game.SettledBet
		return tx.Each(`SELECT bets FROM results WHERE player_id = ?`, []any{p.id}, []any{store.JSONColumn(&bets)}, func() error {
			staked, returned := game.Totals(bets)
			result += returned - staked
			bets = nil
			return nil
		})
	}))
	return result
}

// checkCoverage fails a run that has not met everything which it is there to try.
func (s *simulation) checkCoverage(calls int64) {
	met := map[string]int64{}
	for fault := range len(s.faults) - 1 {
		met[fmt.Sprint("fault ", fault+1)] = s.faults[fault+1].Load()
	}
	for name, query := range map[string]string{
		"jackpots":          `prizes`,
		"corrections":       `corrections WHERE record <> 'null'`,
		"rollbacks of void": `wallet_calls WHERE state = 'done' AND undone_entry > 0`,
		"charges made":      `wallet_calls w WHERE kind = 'win' AND entry = 0`,
		"charges declined":  `wallet_calls WHERE state = 'refused' AND undone_entry > 0`,
		"bets of 0":         `wallet_calls WHERE kind = 'bet' AND amount = 0`,
		"lapsed debits":     `wallet_calls WHERE answer LIKE '%restarted%'`,
		"dice debits":       `wallet_calls WHERE table_id LIKE '%dice' AND kind = 'bet' AND amount > 0`,
	} {
		var count int64
		gametest.Must(s.t, s.db.Read(s.t.Context(), func(tx *store.Tx) error { return tx.One(`SELECT count(*) FROM `+query, nil, &count) }))
		met[name] = count
	}
	s.t.Logf("%d faults, %d calls in the ledger, %v", s.faultCount(), calls, met)
	for name, count := range met {
		if count == 0 {
			s.t.Errorf("the run has no %s", name)
		}
	}
}
