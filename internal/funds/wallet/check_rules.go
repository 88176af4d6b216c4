package wallet

import (
	"crypto/rand"
	"crypto/rsa"

	"github.com/sabot-games/sabot/internal/store"
)

var rules = []struct {
	text string
	try  func(*checker)
}{
	{"The wallet gives the player's balance", (*checker).tryBalance},
	{"A bet takes its amount, and a win pays its own", (*checker).tryRound},
	{"A call that is sent again gets RS_OK, and moves nothing", (*checker).tryRepeats},
	{"A win of 0 closes a lost round", (*checker).tryLoss},
	{"A bet of 0 can carry a win", (*checker).tryZeroBet},
	{"A bet above the balance is refused", (*checker).tryTooMuch},
	{"A bet of the whole balance can be sent again", (*checker).tryAllIn},
	{"A rollback gives its bet back, once", (*checker).tryRollback},
	{"A bet that arrives after its rollback costs nothing in the end", (*checker).tryLateBet},
	{"An id that is used again with another amount is refused", (*checker).tryOtherAmount},
	{"A call with a wrong signature is refused", (*checker).tryWrongKey},
}

func (c *checker) tryBalance() {
	if balance := c.balance(); len(c.faults) == 0 && balance < 3*c.Stake {
		c.fail("the player has %s, and needs at least %s", balance, 3*c.Stake)
	}
}

func (c *checker) tryRound() {
	bet := c.newCall(store.BetCall, c.Stake)
	c.expect("the bet", bet, -c.Stake, statusOK)
	got := c.expect("the win", c.following(bet, store.WinCall, c.Stake), c.Stake, statusOK)
	if reported, hasBalance := got.balanceIn(c.Currency); hasBalance && reported != c.balance() {
		c.fail("the win's answer has the balance %s, which is not the balance after it", reported)
	}
}

func (c *checker) tryRepeats() {
	bet := c.newCall(store.BetCall, c.Stake)
	win := c.following(bet, store.WinCall, c.Stake)
	c.send(c.key, bet)
	c.expect("the same bet again", bet, 0, statusOK)
	c.send(c.key, win)
	c.expect("the same win again", win, 0, statusOK)
}

// tryLoss leaves the player short of a stake, which tryZeroBet pays back.
func (c *checker) tryLoss() {
	bet := c.newCall(store.BetCall, c.Stake)
	c.send(c.key, bet)
	c.expect("the win of 0", c.following(bet, store.WinCall, 0), 0, statusOK)
}

func (c *checker) tryZeroBet() {
	bet := c.newCall(store.BetCall, 0)
	c.expect("the bet of 0", bet, 0, statusOK)
	c.expect("its win", c.following(bet, store.WinCall, c.Stake), c.Stake, statusOK)
}

func (c *checker) tryTooMuch() {
	bet := c.newCall(store.BetCall, c.balance()+c.Stake)
	if c.expect("the bet", bet, 0, statusNoMoney, "RS_ERROR_LIMIT_REACHED", "RS_ERROR_BET_LIMIT_EXCEEDED").Status == statusOK {
		c.send(c.key, c.following(bet, store.RollbackCall, 0))
	}
}

func (c *checker) tryAllIn() {
	bet := c.newCall(store.BetCall, c.balance())
	if c.send(c.key, bet).Status == statusOK {
		c.expect("the same bet again", bet, 0, statusOK)
	}
	c.send(c.key, c.following(bet, store.RollbackCall, 0))
}

func (c *checker) tryRollback() {
	bet := c.newCall(store.BetCall, c.Stake)
	rollback := c.following(bet, store.RollbackCall, 0)
	c.send(c.key, bet)
	if got := c.expect("the rollback", rollback, c.Stake, statusOK); got.Status == statusOK && !got.endsRollback() {
		c.fail("the rollback's answer has a balance of 0, so Sabot would send it for ever")
	}
	c.expect("the same rollback again", rollback, 0, statusOK, statusNoSuchBet, statusRolledBack)
}

func (c *checker) tryLateBet() {
	before, bet := c.balance(), c.newCall(store.BetCall, c.Stake)
	rollback := c.following(bet, store.RollbackCall, 0)
	if got := c.expect("a rollback of an unknown bet", rollback, 0, statusOK, statusNoSuchBet); got.Status == statusOK && !got.endsRollback() {
		c.fail("a rollback of an unknown bet gets a balance of 0, so Sabot would send it for ever")
	}
	c.send(c.key, bet)
	c.send(c.key, rollback)
	if lost := before - c.balance(); lost != 0 {
		c.fail("after the rollback, the bet and the same rollback again, the player has lost %s", lost)
	}
}

func (c *checker) tryOtherAmount() {
	bet := c.newCall(store.BetCall, c.Stake)
	c.send(c.key, bet)
	bet.Amount *= 2
	c.expect("the bet with another amount", bet, 0, statusDuplicate)
	c.send(c.key, c.following(bet, store.WinCall, c.Stake))
}

func (c *checker) tryWrongKey() {
	stranger, err := rsa.GenerateKey(rand.Reader, keyBits)
	if err != nil {
		c.fail("no second key could be made: %v", err)
		return
	}
	bet := c.newCall(store.BetCall, c.Stake)
	if c.send(stranger, bet).Status == statusOK {
		c.fail("a bet that another key has signed gets RS_OK, so anyone can move money")
		c.send(c.key, c.following(bet, store.RollbackCall, 0))
	}
}
