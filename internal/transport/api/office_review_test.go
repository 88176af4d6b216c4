package api_test

import (
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/records/auditlog"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

const (
	firstCoup  = "/office/rounds/studio.1"
	firstThrow = "/office/rounds/dice.1"
)

var toBankerWins = []string{"do", "correct", "player", "KS QD", "banker", "4H 4C", "reason", "misread"}

func (c casino) guestNamed(nickname string) apitest.Client {
	c.T.Helper()
	guest := c.Guest()
	guest.Send("PUT", "/me/nickname", fields{"nickname": nickname})
	return guest
}

// playFirstCoup pays studio.1 to Player, on which Pia has 100.00. Ben has 40.00 on Banker, and Tom 10.00 on a tie.
func (c casino) playFirstCoup() (dealer, pia, ben apitest.Client) {
	c.T.Helper()
	dealer, pia, ben = c.openRound(), c.guestNamed("Pia"), c.guestNamed("Ben")
	pia.Do(studio, "bet", "bets", fields{"player": "100.00"})
	ben.Do(studio, "bet", "bets", fields{"banker": "40.00"})
	c.guestNamed("Tom").Do(studio, "bet", "bets", fields{"tie": "10.00"})
	finishRound(dealer, playerWins)
	return dealer, pia, ben
}

// playFirstThrow pays dice.1 as 2-4, with Pia in the main game.
func (c casino) playFirstThrow(croupier apitest.Client) (pia apitest.Client) {
	c.T.Helper()
	pia = c.guestNamed("Pia")
	croupier.Do("dice", "open")
	pia.Do("dice", "sit", "seat", 1)
	pia.Do("dice", "bet", "bets", fields{"base": "5.00", "odds-4": "5.00"})
	finishThrow(croupier, 2, 4)
	return pia
}

func finishThrow(croupier apitest.Client, dice ...int) {
	croupier.T.Helper()
	croupier.Do("dice", "close")
	croupier.Do("dice", "roll", "dice", dice)
	croupier.Do("dice", "confirm")
}

func TestAReviewShowsWhoGainsAndLosesAndWhatBecomesADebt(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "[guests]\nbalance = \"100.00\"\n")
		dealer, pia, ben := c.playFirstCoup()
		sam := c.staff("Sam", game.RoleSupervisor)
		dealer.Do(studio, "open")
		pia.Do(studio, "bet", "bets", fields{"player": "150.00"})

		review := sam.Form(firstCoup, toBankerWins...)
		wantPage(t, review, 200, "correct round studio.1", "The round reads: Player [9S KD] = 9", "will read: Player [KS QD] = 0",
			"Pia (1) #GHHFT loses 200.00 −50.00 150.00 becomes a debt Ben (2) #QGQW2 gains 78.00 78.00", "whose money does not change: 1",
			"Paid to players 78.00 Taken back 50.00 New debts 150.00")
		wantBalance(ben, "60.00")
		wantPage(t, sam.Form(firstCoup, ticked(review)...), 200, "Corrected by Sam")
		wantPage(t, sam.Page("/office/players"), 200, "Debts from corrections Pia (1) #GHHFT 150.00")
		wantBalance(pia, "0.00")
		wantBalance(ben, "138.00")

		wantPage(t, sam.Form(firstCoup, "do", "void", "reason", "in doubt"), 200, "void round studio.1", "amended before",
			"Pia (1) #GHHFT gains 100.00 0.00 100.00 pays off a debt Ben (2) #QGQW2 loses 38.00 −38.00 Tom (3)", "gains 10.00")
		c.wantAudit()
	})
}

func TestWhatTheTableWouldRefuseGetsNoReview(t *testing.T) {
	t.Parallel()
	c := start(t, diceTable)
	sam := c.staff("Sam", game.RoleSupervisor)
	c.playFirstThrow(sam)
	finishRound(c.openRound(), playerWins)
	for _, bad := range []struct {
		path, form string
		status     int
		text       string
	}{
		{firstCoup, "do|correct|player|zz yy|banker|2H 5C|reason|x", 422, `"zz" is not a card`},
		{firstCoup, "do|correct|player|,|banker|,|reason|x", 422, "drawing rules"},
		{firstCoup, "do|correct|player|9S KD|banker|2H 5C|reason|x", 409, "these cards already"},
		{firstCoup, "do|void|reason|", 422, "The reason"},
		{firstThrow, "do|adjust|player|99|amount|5|reason|x", 404, "no player 99"},
		{firstThrow, "do|adjust|player|Pia|amount|5|reason|x", 422, `The field "player" takes a whole number, and "Pia" is not one`},
		{firstThrow, "do|adjust|player|#GHHFT|amount|5|reason|x", 422, `"#GHHFT" is not one`},
		{firstThrow, "do|adjust|player|1|amount|0|reason|x", 422, "An adjustment is"},
	} {
		wantPage(t, sam.Form(bad.path, strings.Split(bad.form, "|")...), bad.status, bad.text, "Nothing was changed")
	}
}

func TestOnlyWhatWasReviewedAndTickedIsDone(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "[guests]\nbalance = \"100.00\"\n")
		dealer, pia, ben := c.playFirstCoup()
		sam, sue := c.staff("Sam", game.RoleSupervisor), c.staff("Sue", game.RoleSupervisor)
		review := sam.Form(firstCoup, "do", "void", "reason", "in doubt")
		wantPage(t, sam.Form(firstCoup, hiddenFields(review, "do", "void")...), 200, "when you confirm")
		wantBalance(ben, "60.00")

		// Pia stakes her win, so the void would leave her a debt.
		dealer.Do(studio, "open")
		pia.Do(studio, "bet", "bets", fields{"player": "150.00"})
		review = sam.Form(firstCoup, ticked(review)...)
		wantPage(t, review, 409, "Nothing was done", "50.00 becomes a debt")

		// Somebody else corrects the round meanwhile.
		amend(t, sue, "studio.1", toBankerWins...)
		review = sam.Form(firstCoup, ticked(review)...)
		wantPage(t, review, 409, "Nothing was done", "Corrected by Sue", "Ben (2) #QGQW2 loses 38.00")
		wantBalance(ben, "138.00")

		// The table moves on, which changes nothing about the round that the form names.
		finishRound(dealer, bankerWins)
		dealer.Do(studio, "open")
		ben.Do(studio, "bet", "bets", fields{"tie": "1.00"})
		wantPage(t, sam.Form(firstCoup, ticked(review)...), 200, "Round studio.1", "Voided by Sam")
		wantBalance(ben, "99.00")
		dealer.Do(studio, "close")
		c.wantAudit()
	})
}

func TestAnAdjustmentNamesItsPlayerAndWarnsOfOneWhoWasNotInTheRound(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, diceTable)
		ada := c.staff("Ada", game.RoleAdmin)
		pia := c.playFirstThrow(ada)
		c.guestNamed("Otto")
		adjust := func(path, player string) apitest.Response {
			return ada.Form(path, "do", "adjust", "player", player, "amount", "25", "reason", "a five")
		}
		wantPage(t, adjust(firstThrow, "2"), 200, "Otto (2) #QGQW2 has no bet or action in this round", "none in the 100 rounds before")
		ada.Do("dice", "open")
		finishThrow(ada, 2, 3)
		wantPage(t, adjust("/office/rounds/dice.2", "1"), 200, "Pia (1) #GHHFT has no bet or action", "last had one in dice.1")

		review, twin := adjust(firstThrow, "1"), adjust(firstThrow, "1")
		wantPage(t, review, 200, "Throw 1 of series 1 is paid as 2-4", "Pia (1) #GHHFT gains 25.00")
		if strings.Contains(textOf(review), "no bet or action") {
			t.Errorf("the review warns of a player who was in the round: %s", textOf(review))
		}
		wantPage(t, ada.Form(firstThrow, ticked(review)...), 200, "Adjusted by Ada", "Pia (1) #GHHFT gains 25.00")
		wantPage(t, ada.Form(firstThrow, ticked(twin)...), 409, "Nothing was done", "amended before")
		wantBalance(pia, "10015.00")
		if !strings.Contains(c.log.String(), "debts=0.00 player=1") {
			t.Errorf("the server's log does not name the player:\n%s", c.log)
		}

		pia.Send("PUT", "/me/nickname", fields{"nickname": "Renamed"})
		wantPage(t, ada.Page("/office/log"), 200, "Ada adjust round dice.1 , player Renamed (1) #GHHFT a five (paid 25.00")
		log := apitest.Into[wire.Incidents](ada.Get("/tables/dice/log")).Incidents
		if len(log) != 1 || log[0].Player != 1 || log[0].Nickname != "Renamed" || log[0].Tag != "GHHFT" {
			t.Errorf("the table's log is %+v", log)
		}
		entries, err := store.Get(t.Context(), c.db, func(tx *store.Tx) ([]auditlog.Line, error) { return auditlog.Search(tx, "adjust", 0, 9) })
		if err != nil || len(entries) != 1 || entries[0].Subject != "round dice.1, player 1" {
			t.Errorf("the log has stored %+v, %v", entries, err)
		}
		c.wantAudit()
	})
}
