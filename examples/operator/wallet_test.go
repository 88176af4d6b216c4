package main

import "testing"

func TestOnlyABetThatTakesMoneyNeedsAValidToken(t *testing.T) {
	w := newWallet(nil)
	w.newToken("ann")
	for _, c := range []struct {
		id     string
		sent   transaction
		status string
	}{
		{"stake", transaction{Kind: "bet", User: "ann", Amount: partsPerEuro}, "RS_ERROR_INVALID_TOKEN"},
		{"goodwill", transaction{Kind: "bet", User: "ann"}, "RS_OK"},
		{"its win", transaction{Kind: "win", User: "ann", Reference: "goodwill", Amount: partsPerEuro}, "RS_OK"},
	} {
		if got := w.carryOut(walletCall{transaction: c.sent, ID: c.id, Token: "expired"}); got != c.status {
			t.Errorf("%s gets %s, want %s", c.id, got, c.status)
		}
	}
	if got := w.balanceOf("ann"); got != startingBalance+partsPerEuro {
		t.Errorf("the balance is %d", got)
	}
}
