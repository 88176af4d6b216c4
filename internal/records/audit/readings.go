package audit

import (
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// readings checks accounts that many books share, such as a jackpot's pool. A step notes the balance that it found there, but
// no journal knows in which order the books' steps ran. So the check is that the steps form a chain: each one must have found a
// balance that another one left.
//
// For each account and each balance, readings counts how often a step left that balance, less how often a step found it. In an
// unbroken chain everything cancels out but the first balance and the last.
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
	r[account][value] += change
	if r[account][value] == 0 {
		delete(r[account], value)
	}
}

// lead reports whether an account's readings form a chain from one balance to another. It is true of an account without readings.
func (r readings) lead(account ledger.Account, from, to money.Amount) bool {
	counts, wasRead := r[account]
	if from == to || !wasRead {
		return len(counts) == 0
	}
	return len(counts) == 2 && counts[from] == -1 && counts[to] == 1
}
