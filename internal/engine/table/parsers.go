package table

import (
	"fmt"

	"github.com/sabot-games/sabot/internal/core/game"
)

// parsers is how many goroutines read a table's commands. Decoding needs a deep stack, and for each sender to grow one,
// and the collector to shrink it again, would take a fifth of a busy server's time.
const parsers = 2

type parsing struct {
	sender  game.Sender
	text    []byte
	command *checkedCommand
	done    chan error
}

func (t *Runner) parse(sender game.Sender, text []byte) (*checkedCommand, error) {
	p := &parsing{sender: sender, text: text, done: make(chan error, 1)}
	select {
	case t.unparsed <- p:
		err := <-p.done
		return p.command, err
	case <-t.stop:
		return nil, Unanswered(true)
	}
}

func (t *Runner) runParser() {
	for {
		select {
		case p := <-t.unparsed:
			p.done <- p.run(t.spec.Game)
		case <-t.stop:
			return
		}
	}
}

func (p *parsing) run(g *game.Game) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	p.command, err = parseCommand(g, p.sender, p.text)
	return err
}
