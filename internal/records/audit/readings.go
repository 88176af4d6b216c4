package audit

import (
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// readings checks what steps found in accounts that many books share, although no journal knows how the books
// interleaved: each step must have found a value that another left. For each account it counts how often each value was
// left, less how often it was found.
type readings map[ledger.Account]map[money.Amount]int

func (r readings) note(byAccount map[ledger.Account]money.Amount, transfers []ledger.Transfer) {
	for account, found := range byAccount {
		left := found
		for _, transfer := range transfers {
			switch account {
			case transfer.From:
				left -= transfer.Amount
			case transfer.To:
				left += transfer.Amount
			}
		}
		r.count(account, found, -1)
		r.count(account, left, +1)
	}
}

func (r readings) count(account ledger.Account, value money.Amount, change int) {
	if r[account] == nil {
		r[account] = map[money.Amount]int{}
	}
	if r[account][value] += change; r[account][value] == 0 {
		delete(r[account], value)
	}
}

// leadTo reports whether an account's readings, if it has any, lead from nothing to what it holds now.
func (r readings) leadTo(account ledger.Account, holds money.Amount) bool {
	counts, wasRead := r[account]
	if holds == 0 || !wasRead {
		return len(counts) == 0
	}
	return len(counts) == 2 && counts[0] == -1 && counts[holds] == 1
}
