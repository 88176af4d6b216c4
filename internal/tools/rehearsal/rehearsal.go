// Package rehearsal lets a person work a simulated card-reading shoe from a terminal, with one typed line for each action.
package rehearsal

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"

	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/angeleye"
	"github.com/sabot-games/sabot/internal/core/shoereader"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

// Help lists the actions.
const Help = `  Enter        draw the next card, or send the result once the round is finished
  9S 7H KD     draw these cards
  shoe [CARD]  start a new shoe: show a card, and burn as many as it says
  cut          bring the cut card out
Things that go wrong:
  misread [CARD]   draw a card that the shoe cannot read, which the dealer then types
  clear            clear that error
  overdraw [CARD]  draw a card too many, and throw it away
  keep [CARD]      draw a card too many, and keep it for the next round
  wrong            send a result that does not fit the cards
  force            end the round by force
  lose             lose the next message
  power            switch the shoe off and on
  unplug           break the connection to the server`

const decks = 8

// Rehearsal is a simulated shoe with eight shuffled decks in it.
type Rehearsal struct {
	box  *Box
	shoe shoe
	left []card.Card
}

// New returns a shoe that writes its frames to box. If withholds is true, it sends the faces only after a round's last card.
func New(box *Box, withholds bool) *Rehearsal {
	return &Rehearsal{box: box, shoe: shoe{line: angeleye.Encoder{Line: box}, withholds: withholds}}
}

// Line returns the shoe's encoder, for frames that no action sends.
func (r *Rehearsal) Line() *angeleye.Encoder { return &r.shoe.line }

// Run carries out each line of actions, and answers it with a line.
func (r *Rehearsal) Run(actions io.Reader, answers io.Writer) error {
	lines := bufio.NewScanner(actions)
	for lines.Scan() {
		answer, err := r.do(strings.Fields(strings.ToLower(lines.Text())))
		if err != nil {
			answer = fmt.Sprintf("That did not work: %s.", err)
		}
		if _, err := fmt.Fprintln(answers, answer); err != nil {
			return err
		}
	}
	return lines.Err()
}

func (r *Rehearsal) do(words []string) (string, error) {
	if len(words) == 0 {
		return r.next()
	}
	plain := map[string]func(){
		"cut": r.shoe.line.CutCard, "clear": r.shoe.line.ClearError, "lose": r.shoe.line.LoseNextFrame, "power": r.shoe.powerOn,
		"unplug": r.box.Unplug, "wrong": r.endWrongly, "force": func() { r.shoe.end(shoereader.Verdict{Winner: shoereader.Forced}) },
	}
	if action := plain[words[0]]; action != nil {
		action()
		return "Done.", nil
	}
	switch words[0] {
	case "help":
		return Help, nil
	case "shoe", "misread", "overdraw", "keep":
		return r.withCard(words[0], words[1:])
	}
	cards, err := parseCards(words)
	if err != nil {
		return "", fmt.Errorf(`%w. Type "help" for the actions`, err)
	}
	return r.draw(cards...)
}

func (r *Rehearsal) next() (string, error) {
	verdict, isFinished := r.shoe.verdict()
	switch {
	case isFinished:
		r.shoe.end(verdict)
		return "The result is sent: " + verdict.Winner + ".", nil
	case r.shoe.opensWithKeptCard():
		return r.draw(r.shoe.kept)
	}
	return r.draw(r.take())
}

func (r *Rehearsal) draw(cards ...card.Card) (string, error) {
	for _, c := range cards {
		if err := r.shoe.draw(c); err != nil {
			return "", err
		}
	}
	return r.hands(), nil
}

func (r *Rehearsal) hands() string {
	coup := r.shoe.coup
	text := fmt.Sprintf("Player has %v, and Banker has %v.", []card.Card(coup.Player), []card.Card(coup.Banker))
	if _, isFinished := r.shoe.verdict(); isFinished {
		text += " Press Enter to send the result."
	}
	return text
}

// withCard carries out an action that takes one card. If the user has named none, it takes the next card of the shuffle.
func (r *Rehearsal) withCard(action string, named []string) (string, error) {
	cards, err := parseCards(named)
	if err != nil || len(cards) > 1 {
		return "", errors.Join(err, fmt.Errorf("%s takes at most one card", action))
	}
	if action == "shoe" {
		r.left = nil
	}
	c := r.take()
	if len(cards) == 1 {
		c = cards[0]
	}
	switch action {
	case "shoe":
		burnt := make([]card.Card, common.BurntBy(c))
		for i := range burnt {
			burnt[i] = r.take()
		}
		r.shoe.startAgain(c, burnt)
		return fmt.Sprintf("The shoe shows %s, and burns %d.", c, len(burnt)), nil
	case "misread":
		return fmt.Sprintf("The shoe cannot read %s. Enter it at the console.", c), r.shoe.misread(c)
	}
	r.shoe.overdraw(c, action == "keep")
	return fmt.Sprintf("%s is one too many.", c), nil
}

func (r *Rehearsal) endWrongly() {
	verdict, _ := r.shoe.verdict()
	if verdict.Winner == "banker" {
		verdict.Winner = "player"
	} else {
		verdict.Winner = "banker"
	}
	r.shoe.end(verdict)
}

// take returns the next card of the shuffle. It shuffles new decks when there is none.
func (r *Rehearsal) take() card.Card {
	if len(r.left) == 0 {
		r.left = card.Decks(decks)
		rand.Shuffle(len(r.left), func(i, j int) { r.left[i], r.left[j] = r.left[j], r.left[i] })
	}
	c := r.left[0]
	r.left = r.left[1:]
	return c
}

func parseCards(names []string) ([]card.Card, error) {
	cards := make([]card.Card, len(names))
	for i, name := range names {
		c, err := card.Parse(name)
		if err != nil {
			return nil, err
		}
		cards[i] = c
	}
	return cards, nil
}
