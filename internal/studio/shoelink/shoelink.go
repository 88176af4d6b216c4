// Package shoelink keeps a card-reading shoe connected, over TCP or a serial port, and passes its signals to its table.
package shoelink

import (
	"cmp"
	"context"
	"io"
	"log/slog"
	"net"
	"time"

	"go.bug.st/serial"

	"github.com/sabot-games/sabot/internal/core/angeleye"
	"github.com/sabot-games/sabot/internal/core/shoereader"
	"github.com/sabot-games/sabot/internal/store"
)

const (
	// retryInterval is the wait before each new attempt to connect.
	retryInterval = time.Second
	dialTimeout   = 3 * time.Second
)

// keepAlive notices within about five seconds that a box has lost its power or its network. The shoe itself is silent between rounds.
var keepAlive = net.KeepAliveConfig{Enable: true, Idle: 2 * time.Second, Interval: time.Second, Count: 3}

// Table is the table that a shoe stands on.
type Table interface {
	// Round returns the id of the table's latest round.
	Round() string
	// Tell returns once the table has taken the signal, or the context has ended.
	Tell(context.Context, shoereader.Signal)
}

// listener keeps one shoe connected.
type listener struct {
	link    shoereader.Link
	table   Table
	log     *slog.Logger
	signals chan<- shoereader.Signal

	decoder angeleye.Decoder
	// reported is the latest of Connected and Disconnected that the table was sent.
	reported shoereader.Kind
	// droppedIn is the round in which the link last broke. It is empty once bytes have arrived again.
	droppedIn string
}

// Listen passes a shoe's signals to its table until the context ends. It reconnects by itself, and never sends to the shoe.
func Listen(ctx context.Context, link shoereader.Link, table Table, log *slog.Logger) {
	// The queue keeps a slow table from delaying the reading, so that each signal has the time at which it really came.
	signals := make(chan shoereader.Signal, 256)
	l := &listener{link: link, table: table, log: log.With("shoe", link.String()), signals: signals}
	go func() {
		defer close(signals)
		for ctx.Err() == nil {
			if cause := l.listenOnce(ctx); ctx.Err() == nil {
				l.report(shoereader.Disconnected, cause)
			}
			select {
			case <-ctx.Done():
			case <-time.After(retryInterval):
			}
		}
	}()
	for signal := range signals {
		table.Tell(ctx, signal)
	}
}

// listenOnce returns why the link could not be made, or why it has broken.
func (l *listener) listenOnce(ctx context.Context) error {
	line, err := open(ctx, l.link)
	if err != nil {
		return err
	}
	defer line.Close()
	defer context.AfterFunc(ctx, func() { _ = line.Close() })()
	l.report(shoereader.Connected, nil)
	buffer := make([]byte, 256)
	for {
		n, err := line.Read(buffer)
		l.decode(buffer[:n])
		if err != nil {
			l.droppedIn = cmp.Or(l.droppedIn, l.table.Round())
			return err
		}
	}
}

func (l *listener) decode(bytes []byte) {
	if len(bytes) == 0 {
		return
	}
	// What the shoe sent in earlier rounds, which were dealt by hand, does not count as lost.
	if l.droppedIn != "" && l.droppedIn != l.table.Round() {
		l.decoder = angeleye.Decoder{}
	}
	l.droppedIn = ""
	for _, signal := range l.decoder.Decode(bytes) {
		signal.At = store.Now()
		l.signals <- signal
	}
}

// report tells the table and the log of a change of the link.
func (l *listener) report(state shoereader.Kind, cause error) {
	if state == l.reported {
		return
	}
	l.reported = state
	l.signals <- shoereader.Signal{Kind: state, At: store.Now()}
	if cause == nil {
		l.log.Info("a card-reading shoe is connected")
	} else {
		l.log.Warn("a card-reading shoe is not connected", "cause", cause)
	}
}

func open(ctx context.Context, link shoereader.Link) (io.ReadCloser, error) {
	if link.Port != "" {
		return serial.Open(link.Port, &serial.Mode{BaudRate: link.Baud, DataBits: 8, Parity: serial.NoParity, StopBits: serial.OneStopBit})
	}
	dialer := net.Dialer{Timeout: dialTimeout, KeepAliveConfig: keepAlive}
	return dialer.DialContext(ctx, "tcp", link.Address)
}
