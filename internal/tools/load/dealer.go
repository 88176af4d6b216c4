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

// reserve is the number of cards below which the dealer starts a new shoe. It is enough for any burn and one coup.
const reserve = 24

// dealer plays the part of a human dealer, and sends each command as soon as the previous one is answered.
type dealer struct {
	*table

	shoe []card.Card
	// confirmed is when the latest confirm command was sent. The wait for a round's result is measured from then.
	confirmed time.Time
}

// finish plays out the round that the dealer has opened, so that an interrupted run leaves the table usable for the next.
func (d *dealer) finish(ctx context.Context) {
	if d.shoe != nil {
		ctx, stop := context.WithTimeout(context.WithoutCancel(ctx), answerTimeout)
		defer stop()
		_, _ = d.pollUntil(ctx, func(seen snapshot) bool { return !seen.inPlay() }) // The run has already failed with an error of its own.
	}
}

// act sends the one command that the table needs next.
func (d *dealer) act(ctx context.Context, seen snapshot) error {
	command := map[string]string{"id": rand.Text(), "round": seen.Round}
	switch {
	case seen.inPlay() && d.shoe == nil:
		return fmt.Errorf("table %s is in a round that this run did not open: finish or void it first", d.ID)
	case seen.Phase == "betting":
		command["type"] = "close"
	case seen.Phase == "dealing":
		command["type"] = seen.View.Next.Command
	case seen.Phase == "shuffling" && d.shoe != nil:
		command["type"] = "card"
	case seen.View.Shoe.Finished || seen.View.Shoe.Carried > 0 || len(d.shoe) < reserve:
		command["type"] = "new-shoe"
		d.shoe = card.Decks(seen.Rules.Decks)
		mathrand.Shuffle(len(d.shoe), func(i, j int) { d.shoe[i], d.shoe[j] = d.shoe[j], d.shoe[i] })
	default:
		command["type"] = "open"
	}
	switch command["type"] {
	case "card":
		command["card"] = d.shoe[0].String()
		d.shoe = d.shoe[1:]
	case "confirm":
		d.confirmed = time.Now()
	}
	text, _ := json.Marshal(command) // Encoding a map of strings cannot fail.
	err := d.server.callWithRetries(ctx, d.DealerToken, tablePath(d.ID)+"/commands", text, &wire.Standing{})
	// The table's own timer may have closed betting first, which is no failure.
	if err == nil || command["type"] == "close" && codeOf(err) == "betting_closed" {
		return nil
	}
	return fmt.Errorf("the dealer's %s was refused: %w", command["type"], err)
}
