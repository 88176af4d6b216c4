package load

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	mathrand "math/rand/v2"
	"time"

	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/news/wire"
)

// reserve is the number of cards at which the dealer takes a new shoe: enough for any burn and a coup.
const reserve = 24

// dealer deals a studio table as quickly as it answers.
type dealer struct {
	*run

	shoe []card.Card
	// confirmed is when the last confirm was sent.
	confirmed time.Time
}

// finish ends the round that the dealer has opened, so that a run which is cut short leaves the table fit for the next.
func (d *dealer) finish(ctx context.Context) {
	if d.shoe != nil {
		ctx, stop := context.WithTimeout(context.WithoutCancel(ctx), answerLimit)
		defer stop()
		_, _ = d.until(ctx, func(seen sight) bool { return !seen.inPlay() }) // The run has its error already.
	}
}

// act does the one next thing.
func (d *dealer) act(ctx context.Context, seen sight) error {
	command := map[string]string{"id": rand.Text(), "round": seen.Round}
	switch {
	case seen.inPlay() && d.shoe == nil:
		return fmt.Errorf("table %s is in a round that this run did not open: finish or void it first", d.Table)
	case seen.Phase == "betting":
		command["type"] = "close"
	case seen.Phase == "dealing":
		command["type"] = seen.View.Next.Command
	case seen.Phase == "shuffling" && d.shoe != nil:
		command["type"] = "card"
	case seen.View.Shoe.Finished || seen.View.Shoe.Carried > 0 || len(d.shoe) < reserve:
		command["type"], d.shoe = "new-shoe", card.Decks(seen.Rules.Decks)
		mathrand.Shuffle(len(d.shoe), func(i, j int) { d.shoe[i], d.shoe[j] = d.shoe[j], d.shoe[i] })
	default:
		command["type"] = "open"
	}
	switch command["type"] {
	case "card":
		command["card"], d.shoe = d.shoe[0].String(), d.shoe[1:]
	case "confirm":
		d.confirmed = time.Now()
	}
	text, _ := json.Marshal(command) // It has only text.
	err := d.server.insist(ctx, d.DealerToken, tablePath(d.Table)+"/commands", text, &wire.Standing{})
	// Betting also closes by itself.
	if err == nil || command["type"] == "close" && codeOf(err) == "betting_closed" {
		return nil
	}
	return fmt.Errorf("the dealer's %s was refused: %w", command["type"], err)
}
