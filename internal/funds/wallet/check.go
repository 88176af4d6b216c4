package wallet

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"fmt"
	"slices"
	"strings"

	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

// TestPlayer is whom [Check] plays as. The operator has given them a token, and money for a few stakes of Stake.
type TestPlayer struct {
	User, Token, Currency, Game string
	Stake                       money.Amount
}

// Finding is one rule, and how a wallet breaks it. Fault is empty if the wallet keeps it.
type Finding struct{ Rule, Fault string }

// checker is one run of [Check].
type checker struct {
	send func(*rsa.PrivateKey, Call) answer
	key  *rsa.PrivateKey
	TestPlayer
	// faults has what has gone wrong with the rule that is being checked.
	faults []string
}

// Check tries each rule that Sabot relies on against an operator's wallet. A wallet that keeps them all ends with the test player's
// balance as it was. The calls are real, but they are not stored. If the first rule is broken, no other is tried.
func (w *Wallets) Check(ctx context.Context, operator string, player TestPlayer) (findings []Finding, _ error) {
	to, key, err := w.addressOf(ctx, operator)
	if err != nil {
		return nil, err
	}
	c := &checker{key: key, TestPlayer: player}
	c.send = func(key *rsa.PrivateKey, call Call) answer { return post(ctx, w.Transport, key, to, call) }
	for _, rule := range rules {
		c.faults = nil
		rule.try(c)
		findings = append(findings, Finding{Rule: rule.text, Fault: strings.Join(c.faults, "; ")})
		if findings[0].Fault != "" {
			break
		}
	}
	return findings, nil
}

func (c *checker) fail(format string, args ...any) {
	c.faults = append(c.faults, fmt.Sprintf(format, args...))
}

func (c *checker) newCall(kind store.CallKind, amount money.Amount) Call {
	id := store.NewCallID(store.Now(), rand.Reader)
	call := store.WalletCall{ID: id, Bet: id, Kind: kind, Table: c.Game, Amount: amount}
	return Call{WalletCall: call, User: c.User, Currency: c.Currency, token: c.Token}
}

func (c *checker) following(bet Call, kind store.CallKind, amount money.Amount) Call {
	call := c.newCall(kind, amount)
	call.Bet = bet.ID
	return call
}

func (c *checker) balance() money.Amount {
	got := c.send(c.key, c.newCall(balanceCall, 0))
	balance, isKnown := got.balanceIn(c.Currency)
	if got.Currency != "" && got.Currency != c.Currency {
		c.fail("the balance is in %.8q, and must be in %s", got.Currency, c.Currency)
	} else if !isKnown {
		c.fail("asking for the balance in %s gets %s, without such a balance", c.Currency, got)
	}
	return balance
}

// expect sends a call, and checks how it changes the balance. With any statuses, it checks that the answer is one of them.
func (c *checker) expect(what string, call Call, change money.Amount, statuses ...string) answer {
	before := c.balance()
	got := c.send(c.key, call)
	if len(statuses) > 0 && !slices.Contains(statuses, got.Status) {
		c.fail("%s gets %s, and must get %s", what, got, strings.Join(statuses, " or "))
	}
	if moved := c.balance() - before; moved != change {
		c.fail("%s changes the balance by %s, and must change it by %s", what, moved, change)
	}
	return got
}
