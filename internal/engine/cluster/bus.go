package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
)

const (
	// boxLength is how many packets can wait to be sent, and how many to be read. Any more are dropped, and count as lost messages.
	boxLength = 32_768
	// everyone takes the place of a node's name in the subject of a packet for all nodes.
	everyone = "all"
	// watchers does the same in a packet for the nodes that watch its table. The table's id follows it.
	watchers = "table"
	// packetSubject is the last part of a packet's subject. When NATS reports that nobody received a question, the last part is
	// the question's id instead.
	packetSubject = "packet"
)

// bus is the connection to NATS. One goroutine sends and one receives, so packets keep their order across subjects.
type bus struct {
	conn         *nats.Conn
	prefix, name string
	inbox        chan *nats.Msg
	outbox       chan letter
	// overflowed is set when a packet found the outbox full.
	overflowed atomic.Bool
	// connected is when the connection was last made.
	connected     atomic.Pointer[time.Time]
	stop, stopped chan struct{}

	// sent counts the packets for everyone, and serials those for each table's watchers. They belong to the goroutine that sends.
	sent    int64
	serials map[string]int64
}

// letter is a packet that waits in the outbox, with its addressee.
type letter struct {
	to string
	// afterLoss is set on the first letter after an overflow.
	afterLoss bool
	packet
}

func connectBus(broker Broker, prefix, name string, log *slog.Logger) (_ *bus, err error) {
	b := &bus{
		prefix: prefix, name: name, inbox: make(chan *nats.Msg, boxLength), outbox: make(chan letter, boxLength),
		stop: make(chan struct{}), stopped: make(chan struct{}), serials: map[string]int64{},
	}
	b.connected.Store(new(time.Now()))
	options := append(broker.accessOptions(), nats.Name("sabot "+name),
		nats.MaxReconnects(-1), nats.IgnoreAuthErrorAbort(), nats.ReconnectWait(pulse/2),
		nats.PingInterval(2*pulse), nats.MaxPingsOutstanding(3), nats.FlusherTimeout(4*pulse),
		// A command must not arrive long after its sender was told that it went unanswered.
		nats.ReconnectBufSize(-1),
		nats.NoCallbacksAfterClientClose(), nats.NoEcho(),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) { log.Warn("the connection to NATS is lost", "error", err) }),
		nats.ReconnectHandler(func(*nats.Conn) {
			b.connected.Store(new(time.Now()))
			log.Info("the connection to NATS is back")
		}),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { log.Warn("NATS reports an error", "error", err) }),
	)
	b.conn, err = nats.Connect(broker.URL, options...)
	if _, isMalformed := errors.AsType[*url.Error](err); isMalformed {
		// The library's message would quote the password.
		return nil, errors.New("the URL of NATS cannot be read: it has the form nats://user:password@host:4222")
	} else if err != nil {
		return nil, fmt.Errorf("cannot connect to NATS: %w", err)
	}
	_, allErr := b.conn.ChanSubscribe(b.subject(everyone, packetSubject), b.inbox)
	_, ownErr := b.conn.ChanSubscribe(b.subject(name, "*"), b.inbox)
	if err := errors.Join(allErr, ownErr, b.conn.Flush(), b.conn.LastError()); err != nil {
		b.conn.Close()
		return nil, fmt.Errorf("cannot subscribe to %s.> at NATS: %w", prefix, err)
	}
	go b.sendAll()
	return b, nil
}

func (b *bus) subject(node, ending string) string { return b.prefix + "." + node + "." + ending }

func (b *bus) subjectOfTable(id string) string { return b.subject(watchers+"."+id, packetSubject) }

// watch has the packets for a table's watchers sent here. NATS learns of it before any packet that is posted afterwards.
func (b *bus) watch(table string) (*nats.Subscription, error) {
	return b.conn.ChanSubscribe(b.subjectOfTable(table), b.inbox)
}

func (b *bus) isConnected() bool { return b.conn.IsConnected() }

// isSettled reports whether the connection has been up for long enough to have heard from every other connected node.
func (b *bus) isSettled() bool {
	return b.isConnected() && time.Since(*b.connected.Load()) > silenceLimit
}

// post never waits, so that NATS cannot hold up a table. It reports whether the packet has a chance of arriving.
func (b *bus) post(to string, p packet) bool {
	select {
	case b.outbox <- letter{to, b.overflowed.Swap(false), p}:
		return true
	default:
		b.overflowed.Store(true)
		return false
	}
}

func (b *bus) sendAll() {
	defer close(b.stopped)
	for {
		select {
		case l := <-b.outbox:
			b.sendLetter(l)
		case <-b.stop:
			for len(b.outbox) > 0 {
				b.sendLetter(<-b.outbox)
			}
			return
		}
	}
}

// sendLetter skips a packet number after an overflow. The gap tells the other nodes that news was lost, and they restart their streams.
func (b *bus) sendLetter(l letter) {
	if l.afterLoss {
		b.sent++
	}
	b.send(l.to, l.packet)
}

// send splits a packet that is too large for NATS.
func (b *bus) send(to string, p packet) {
	b.stamp(to, &p)
	data, err := json.Marshal(p)
	if err == nil && b.isConnected() && int64(len(data)) > b.conn.MaxPayload() {
		for _, half := range p.halves() {
			b.send(to, half)
		}
		return
	}
	b.sent = max(b.sent, p.Number)
	message := &nats.Msg{Subject: b.subject(to, packetSubject), Data: data}
	if to == watchers {
		b.serials[p.Table] = p.Serial
		message.Subject = b.subjectOfTable(p.Table)
	}
	if p.Question != nil {
		message.Reply = b.subject(b.name, strconv.FormatUint(p.Question.ID, 10))
	}
	if err == nil {
		_ = b.conn.PublishMsg(message) // Whoever waits for it gives up in time.
	}
}

// stamp gives a packet its sender and its numbers.
func (b *bus) stamp(to string, p *packet) {
	p.From = b.name
	p.Serial = b.serials[p.Table]
	switch to {
	case everyone:
		p.Number = b.sent + 1
	case watchers:
		p.Serial++
	}
	if p.Beat != nil {
		p.Beat.Serials = b.serials
	}
}

// receive calls hear with each packet from another node, until ctx ends.
func (b *bus) receive(ctx context.Context, hear func(packet)) {
	for {
		select {
		case <-ctx.Done():
			return
		case message := <-b.inbox:
			var p packet
			ending := message.Subject[strings.LastIndexByte(message.Subject, '.')+1:]
			if id, err := strconv.ParseUint(ending, 10, 64); err == nil {
				hear(packet{Answer: &answer{ID: id}})
			} else if json.Unmarshal(message.Data, &p) == nil && p.From != b.name {
				hear(p)
			}
		}
	}
}

// close sends what is waiting, and then a last packet to everyone.
func (b *bus) close(last packet) {
	b.post(everyone, last)
	close(b.stop)
	<-b.stopped
	_ = b.conn.FlushTimeout(2 * pulse) // Without it, the others notice the silence.
	b.conn.Close()
}
