package wallettest

import (
	"cmp"
	"fmt"
)

const (
	partsPerCent = 1000
	ok           = "RS_OK"
)

// books are a wallet's own records. A sloppy wallet does what real ones have been seen to do:
//
//   - It checks the balance before the id, so a retried bet that took everything gets "not enough money".
//   - It forgets a rollback that comes before its bet, and takes the bet.
//   - It answers RS_OK to a second win and to a rollback of a settled bet, and moves nothing.
//   - It answers a win after a rollback with RS_ERROR_UNKNOWN, for good.
type books struct {
	balances map[string]int64
	bets     map[string]*bet
	// roundOwners has the user of each round, and sent the contents that each id first came with.
	roundOwners map[string]string
	sent        map[string]Request
	isDone      map[string]bool
	done        []Request
	breaches    []string
}

type bet struct {
	Request

	isTaken, isSettled, isRolledBack bool
}

func (b *books) open() {
	if b.balances == nil {
		*b = books{
			balances: map[string]int64{}, bets: map[string]*bet{},
			roundOwners: map[string]string{}, sent: map[string]Request{}, isDone: map[string]bool{}, breaches: b.breaches,
		}
	}
}

func (b *books) breach(format string, args ...any) {
	b.breaches = append(b.breaches, fmt.Sprintf(format, args...))
}

// checkSame notes an id that comes with new contents, and a round that two users share. Only a bet of 0 may change its token.
func (b *books) checkSame(r Request) {
	if r.Kind == "balance" {
		return
	}
	if r.Kind == "bet" && r.Amount == 0 {
		r.Token = ""
	}
	if first, isKnown := b.sent[r.ID]; !isKnown {
		b.sent[r.ID] = r
	} else if first != r {
		b.breach("%+v is sent again as %+v", first, r)
	}
	if owner := cmp.Or(b.roundOwners[r.Round], r.User); owner != r.User || r.RoundClosed == (r.Kind == "bet") {
		b.breach("%+v is in the round of %s, or closes it wrongly", r, owner)
	}
	b.roundOwners[r.Round] = r.User
}

func (b *books) carryOut(r Request, isSloppy bool) string {
	switch r.Kind {
	case "bet":
		return b.bet(r, isSloppy)
	case "win":
		return b.win(r)
	case "rollback":
		return b.rollback(r, isSloppy)
	}
	return ok
}

func (b *books) note(r Request) {
	if !b.isDone[r.ID] {
		b.isDone[r.ID] = true
		b.done = append(b.done, r)
	}
}

func (b *books) bet(r Request, isSloppy bool) string {
	known := b.bets[r.ID]
	switch {
	case b.balances[r.User] < r.Amount && (known == nil || isSloppy):
		return "RS_ERROR_NOT_ENOUGH_MONEY"
	case known == nil:
		b.bets[r.ID] = &bet{Request: r, isTaken: true}
		b.balances[r.User] -= r.Amount
		b.note(r)
	case !known.isTaken:
		return "RS_ERROR_TRANSACTION_ROLLED_BACK"
	case known.Amount != r.Amount:
		return "RS_ERROR_DUPLICATE_TRANSACTION"
	}
	return ok
}

func (b *books) win(r Request) string {
	switch known := b.bets[r.Reference]; {
	case b.isDone[r.ID]:
	case known == nil:
		b.breach("%+v comes before its bet", r)
		return "RS_ERROR_TRANSACTION_DOES_NOT_EXIST"
	case known.isRolledBack:
		b.breach("%+v comes after a rollback", r)
		return "RS_ERROR_UNKNOWN"
	case known.isSettled:
		b.breach("%+v is a second win", r)
	default:
		known.isSettled = true
		b.balances[r.User] += r.Amount
		b.note(r)
	}
	return ok
}

func (b *books) rollback(r Request, isSloppy bool) string {
	switch known := b.bets[r.Reference]; {
	case known == nil && isSloppy:
	case known == nil:
		b.bets[r.Reference] = &bet{isRolledBack: true}
		return "RS_ERROR_TRANSACTION_DOES_NOT_EXIST"
	case known.isSettled:
		b.breach("%+v rolls a settled bet back", r)
	case !known.isRolledBack:
		known.isRolledBack = true
		b.balances[r.User] += known.Amount
		b.note(r)
	}
	return ok
}
