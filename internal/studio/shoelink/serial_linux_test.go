package shoelink

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/angeleye"
	"github.com/sabot-games/sabot/internal/core/shoereader"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

type heard chan shoereader.Signal

func (heard) Round() string                                      { return "t.1" }
func (h heard) Tell(_ context.Context, signal shoereader.Signal) { h <- signal }

// A pseudo-terminal stands in for the serial port. Left as it is, it would take the byte 03 for Ctrl-C.
func TestAShoeIsHeardOnASerialPort(t *testing.T) {
	far, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	gametest.Must(t, err)
	gametest.Must(t, unix.IoctlSetPointerInt(int(far.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(far.Fd()), unix.TIOCGPTN)
	gametest.Must(t, err)
	link, err := shoereader.ParseLink(fmt.Sprint("serial:///dev/pts/", number), 4800)
	gametest.Must(t, err)

	signals := make(heard, 10)
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan struct{})
	go func() {
		Listen(ctx, link, signals, slog.New(slog.DiscardHandler))
		close(stopped)
	}()
	if first := <-signals; first.Kind != shoereader.Connected {
		t.Fatalf("got %+v", first)
	}
	if port, err := unix.IoctlGetTermios(int(far.Fd()), unix.TCGETS); err != nil || port.Cflag&unix.CBAUD != unix.B4800 {
		t.Errorf("the port has %+v, %v", port, err)
	}
	nine := card.New(9, card.Spades)
	(&angeleye.Encoder{Line: far}).Draw(1, nine)
	if drawn := <-signals; drawn.Card != nine || drawn.At.IsZero() {
		t.Errorf("got %+v", drawn)
	}
	gametest.Must(t, far.Close())
	if last := <-signals; last.Kind != shoereader.Disconnected {
		t.Errorf("after the cable was pulled came %+v", last)
	}
	stop()
	<-stopped
}
