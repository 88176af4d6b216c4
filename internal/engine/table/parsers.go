package table

import "github.com/sabot-games/sabot/internal/core/game"

// parsers is how many goroutines decode a table's commands. Decoding needs a deep stack. If each sender's goroutine had to grow
// one, and the garbage collector to shrink it again, that would take a fifth of a busy server's time.
const parsers = 2

// parsing is one command on its way through a parser.
type parsing struct {
	sender  game.Sender
	text    []byte
	command *checkedCommand
	done    chan error
}

func (l *loop) parse(sender game.Sender, text []byte) (*checkedCommand, error) {
	p := &parsing{sender: sender, text: text, done: make(chan error, 1)}
	select {
	case l.unparsed <- p:
		err := <-p.done
		return p.command, err
	case <-l.stop:
		return nil, Unanswered(true)
	}
}

func (l *loop) runParser() {
	for {
		select {
		case p := <-l.unparsed:
			p.done <- p.run(l.game)
		case <-l.stop:
			return
		}
	}
}

func (p *parsing) run(g *game.Game) error {
	return safely(func() (err error) {
		p.command, err = parseCommand(g, p.sender, p.text)
		return err
	})
}
