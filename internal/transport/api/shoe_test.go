package api_test

import (
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games/baccarat/live"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
	"github.com/sabot-games/sabot/internal/testkit/wallettest"
)

func TestTheShoeEntersARoundAndItsCutCard(t *testing.T) {
	inBothModes(t, func(s shoeTable) {
		s.deal("2S KH;cut;3D 4C 4S 2H;")
		s.wantHands("[2S 3D 4S] [KH 4C 2H] []")
		s.confirm("RRRRRR")
		if !s.view().Shoe.Finished {
			s.T.Error("the shoe goes on after its cut card")
		}
	})
}

func TestAWithheldFaceStaysSecretUntilItIsSentAndShown(t *testing.T) {
	t.Parallel()
	s := startShoeTable(t, true, "procedure = 'squeeze'")
	s.deal("2S KH 3D 4C 4S 2H")
	s.wantHands("[] [] [1 2 3 4 5 6]")
	s.atShoe("")
	s.settle()
	secret := strings.Fields("2S 3D KH 4C 4S 2H")
	for shown := range secret {
		s.wantSecret(strings.Join(secret[shown:], " "))
		s.dealer.Do(reading, "reveal")
	}
	s.confirm("RRRRRR")
}

func TestAtASqueezeTheShoeLaysEachCardFaceDown(t *testing.T) {
	t.Parallel()
	s := startShoeTable(t, false, "procedure = 'squeeze'")
	s.deal(playerWins + ";")
	s.wantHands("[] [] [1 2 3 4]")
	s.wantSecret(playerWins)
	for range 4 {
		s.dealer.Do(reading, "reveal")
	}
	s.confirm("RRRR")
}

func TestANewShoeKeepsItsBurntCardsSecretAndPowerAloneIsNoNewShoe(t *testing.T) {
	inBothModes(t, func(s shoeTable) {
		s.deal(playerWins + ";")
		s.confirm("RRRR")
		s.atShoe("power")
		s.settle()
		if v := s.view(); v.Shoe.Number != 1 || s.player.Look(reading).Floor.Held {
			s.T.Errorf("after power-on, the shoe is %+v", v.Shoe)
		}
		cards := mustParse(s.T, "2D JS QH")
		s.shoe.Line().NewShoe(cards[0], cards[1:]...)
		s.settle()
		if shoe := s.view().Shoe; shoe.Number != 2 || shoe.BurnCard != cards[0] || shoe.Burnt != 2 {
			s.T.Errorf("the new shoe is %+v", shoe)
		}
		s.wantSecret("JS QH")
		var journal string
		const query = `SELECT group_concat(data) FROM journal`
		gametest.Must(s.T, s.db.Read(s.T.Context(), func(tx *store.Tx) error { return tx.One(query, nil, &journal) }))
		if !strings.Contains(journal, `"2D"`) || strings.Contains(journal, `"JS"`) {
			s.T.Errorf("the journal has %s", journal)
		}
	})
}

func TestAnOverdrawnCardThatIsThrownAwayIsDiscarded(t *testing.T) {
	inBothModes(t, func(s shoeTable) {
		s.deal(playerWins + ";overdraw JS;")
		if discards := s.view().Discards; len(discards) != 1 || discards[0].Card.String() != "JS" {
			s.T.Errorf("the discards are %v", discards)
		}
		s.confirm("RRRR")
	})
}

func TestAnOverdrawnCardThatIsKeptStaysSecretAndOpensTheNextRound(t *testing.T) {
	inBothModes(t, func(s shoeTable) {
		s.deal(playerWins + ";keep JS;")
		s.confirm("RRRR")
		s.dealer.Do(reading, "open")
		s.wantSecret("JS")
		s.deal(";8H 9D QC;")
		s.wantHands("[JS 9D] [8H QC] []")
		s.confirm("RRRR")
	})
}

func TestAFaultOfTheShoeHoldsTheRoundAndTheDealerThenGoesOnByHand(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ fault, reason, actions, byHand, entered string }{
		{"power-lost", "lost power", "9S 2H;power;KD 5C", "KD 5C", "RRTT"},
		{"frames-lost", "was lost", "9S;lose;2H KD 5C;", "2H KD 5C", "RTTT"},
		{"result-differs", "result differs", playerWins + ";wrong", "", "RRRR"},
		{"result-differs", "result differs", "9S 2H;force", "KD 5C", "RRTT"},
		{"new-shoe", "new shoe", "9S;shoe 4D", "2H KD 5C", "RTTT"},
	} {
		t.Run(c.actions, func(t *testing.T) {
			s := startShoeTable(t, false, "")
			s.deal(c.actions)
			s.wantHeld(c.fault, c.reason)
			s.dealer.Deal(reading, c.byHand)
			s.confirm(c.entered)
			if needsShoe := s.view().Shoe.Finished; needsShoe != (c.fault == "new-shoe") {
				t.Errorf("whether the table needs a new shoe is %t", needsShoe)
			}
		})
	}
}

func TestACardThatIsDrawnWhileBetsAreOpenHoldsTheRoundAndStaysSecret(t *testing.T) {
	inBothModes(t, func(s shoeTable) {
		s.atShoe("9S")
		s.settle()
		s.wantSecret("9S")
		s.wantHeld("drawn-early", "before betting had closed")
		s.atShoe("2H")
		s.settle()
		s.wantHeld("drawn-early", "before betting had closed")
		s.deal("KD 5C;")
		s.wantHands("[] [] []")
		s.dealer.Deal(reading, playerWins)
		s.confirm("TTTT")
		s.atShoe("JS")
		s.settle()
		s.wantSecret("JS")
		s.wantHeld("drawn-early", "before betting had closed")
	})
}

func TestACardThatIsDrawnWhileWalletsAreAcceptingHoldsTheRound(t *testing.T) {
	t.Parallel()
	s := startShoeTable(t, false, "accept_time = '10s'")
	wallet, mayAnswer := &wallettest.Wallet{Form: operators.Hub88}, make(chan struct{})
	operator := wallettest.AddOperator(s.staff("Ada", game.RoleAdmin), "walleted", wallet, nil)
	operator.Deposit("w", 100_00)
	operator.Launch("w", reading).Do(reading, "bet", "bets", fields{"banker": "10.00"})
	wallet.SetFaults(func(wallettest.Request) wallettest.Fault {
		<-mayAnswer
		return wallettest.None
	})
	stream, closing := s.player.Stream(reading), s.dealer.Command(reading, "close")
	go s.dealer.Try(http.MethodPost, "/tables/reading/commands", closing) //nolint:errcheck // The stream shows what comes of it.
	stream.Phase(game.Accepting)
	s.atShoe("9S")
	s.settle()
	if shown := s.player.Look(reading); shown.Phase != game.Accepting || !shown.Floor.Held {
		t.Errorf("the table has %+v", shown.Status)
	}
	close(mayAnswer)
	stream.Phase("dealing")
	s.wantSecret("9S")
	s.wantHeld("drawn-early", "before betting had closed")
	s.dealer.Deal(reading, playerWins)
	s.confirm("TTTT")
}

func TestACardThatTheShoeCannotReadIsTypedAndTheRestIsRead(t *testing.T) {
	inBothModes(t, func(s shoeTable) {
		s.dealer.Do(reading, "close")
		s.atShoe("9S;misread 2H;clear;KD 5C;")
		// This misread must be over first, or settle could take it for its marker.
		s.await("the later cards", func(v live.View) bool { return len(v.FaceDown) == 2 })
		s.settle()
		s.wantHands("[9S] [] [3 4]")
		s.dealer.Deal(reading, "2H")
		if typed := s.view().Reader.Typed; !slices.Equal(typed, []int{2}) {
			s.T.Errorf("players are told that %v were typed", typed)
		}
		s.confirm("RTRR")
	})
}

func TestADealerCannotReplaceACardThatWasReadWithoutASupervisor(t *testing.T) {
	t.Parallel()
	s := startShoeTable(t, false, "")
	s.deal(playerWins)
	s.dealer.Do(reading, "take-back")
	s.dealer.Deal(reading, "6C")
	s.wantHeld("card-differs", "another card")
	s.confirm("RRRT")
}

func TestWhatTheShoeSendsAfterTheRoundWasPaidIsStillChecked(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		drawn, last, fault, reason string
		isNextOpen                 bool
	}{
		{playerWins, "wrong", "result-differs", "result differs", false},
		{playerWins, "lose;;cut", "frames-lost", "was lost", false},
		{bankerWins, "", "card-differs", "another card", false},
		{bankerWins, "", "last-round-differs", "round before", true},
		{playerWins, "wrong", "last-round-differs", "round before", true},
		{playerWins, "", "", "", true},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			s := startShoeTable(t, true, "")
			s.deal(c.drawn)
			s.dealer.Deal(reading, playerWins)
			s.confirm("TTTT")
			if c.isNextOpen {
				s.dealer.Do(reading, "open")
			}
			s.atShoe(c.last)
			s.settle()
			if c.fault != "" {
				s.wantHeld(c.fault, c.reason)
				return
			}
			s.deal(playerWins + ";")
			s.confirm("RRRR")
		})
	}
}

func TestAShoeThatIsStillInAVoidedRoundHoldsTheNext(t *testing.T) {
	inBothModes(t, func(s shoeTable) {
		s.deal("9S 2H")
		s.supervisor.Do(reading, "void", "reason", "a card fell")
		s.dealer.Do(reading, "open")
		s.deal("KD")
		s.wantHeld("out-of-step", "at another card")
	})
}

func TestAShoeThatIsAddedDuringARoundIsConnectedForTheNext(t *testing.T) {
	t.Parallel()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	gametest.Must(t, err)
	defer listener.Close()
	c := start(t, "")
	dealer := c.openRound()
	settingsAfter(putTable(c.staff("Ada", game.RoleAdmin), studio, fields{"shoe_reader": fmt.Sprint("tcp://", listener.Addr())}))
	servers.Until(t, "the link's signal is stored", func() bool {
		isStored := func(tx *store.Tx) error {
			return tx.One(`SELECT 1 FROM journal WHERE event = 'signalled'`, nil, new(int))
		}
		return c.db.Read(t.Context(), isStored) == nil
	})
	finishRound(dealer, playerWins)
	if reader := string(dealer.Look(studio).View["reader"]); !strings.Contains(reader, `"connected"`) {
		t.Errorf("the shoe is %s", reader)
	}
}

func TestTheShoeReconnectsAndWhatItSentMeanwhileCountsAsLost(t *testing.T) {
	t.Parallel()
	s := startShoeTable(t, false, "")
	s.deal("9S 2H")
	s.atShoe("unplug;KD")
	s.await("the break", func(v live.View) bool { return v.Reader.State == "disconnected" })
	s.await("the new link", func(v live.View) bool { return v.Reader.State == "connected" })
	servers.Until(t, "the box has the new link", func() bool {
		_, err := s.box.Write([]byte{0})
		return err == nil
	})
	s.atShoe("5C")
	s.settle()
	s.wantHeld("frames-lost", "was lost")
}

func TestNobodyCanSendTheTablesOwnMoves(t *testing.T) {
	t.Parallel()
	admin := start(t, "").staff("Ada", game.RoleAdmin)
	for _, kind := range []string{"shoe-signal", "set-video"} {
		admin.Post(commands, admin.Command(studio, kind)).Refused(422, "unknown_command")
	}
}

func mustParse(t testing.TB, names string) []card.Card {
	cards, err := card.ParseAll(names)
	gametest.Must(t, err)
	return cards
}
