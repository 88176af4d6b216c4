package api

import (
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/base/throttle"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
)

const (
	// largestMessage is the most bytes in a request's body, or in a message on a stream.
	largestMessage = 4096
	// burstSeconds is how many seconds' worth of requests a sender can make at once.
	burstSeconds = 4
	// staffFactor multiplies the rate of commands for staff and operators, whose programs send more than a player does.
	staffFactor = 20

	socketsPerSender = 32
)

// limits has the rate limits of requests, and the limits on open WebSockets. Guests, sign-ins and chat messages have further
// limits in their own packages.
type limits struct {
	reads, commands, staffCommands *throttle.Throttle

	// sockets counts the open WebSockets of each caller, and under the key "" those of the whole server.
	sockets     throttle.Quota
	mostSockets int
	// socketsPerAddress applies to callers who have not signed in.
	socketsPerAddress int
}

func newLimits(settings config.Limits) *limits {
	perSecond := func(n int) *throttle.Throttle { return throttle.New(float64(n), n*burstSeconds) }
	return &limits{
		reads:             perSecond(settings.ReadsPerSecond),
		commands:          perSecond(settings.CommandsPerSecond),
		staffCommands:     perSecond(settings.CommandsPerSecond * staffFactor),
		mostSockets:       settings.Connections,
		socketsPerAddress: connectionsPerAddress(),
	}
}

// admit counts one request or message, and refuses it if the caller is over their rate limit.
func (l *limits) admit(c caller, writes bool) error {
	limit, setting := l.rateFor(c, writes)
	if wait, ok := limit.Allow(c.throttleKey()); !ok {
		return refusal.TooFast("rate_limited", "Too many requests: slow down (the setting is %s).", setting).After(wait)
	}
	return nil
}

// rateFor returns the limit that applies, and the setting that changes it. Everything from a caller who has not signed in
// counts as a read, and everything from an operator's key as a command.
func (l *limits) rateFor(c caller, writes bool) (limit *throttle.Throttle, setting string) {
	switch {
	case writes && c.Role == game.RolePlayer:
		return l.commands, "limits.commands_per_second"
	case writes && c.signedIn(), c.Role == game.RoleOperator:
		return l.staffCommands, "limits.commands_per_second"
	}
	return l.reads, "limits.reads_per_second"
}

// takeServerSocket counts a WebSocket against the whole server's limit, until release is called.
func (l *limits) takeServerSocket() (release func(), err error) {
	release, ok := l.sockets.Take("", l.mostSockets)
	if !ok {
		return release, refusal.Unavailable("busy", "The server has no room for another connection (the setting is limits.connections).")
	}
	return release, nil
}

// takeCallerSocket counts a WebSocket against its caller's limit, until release is called.
func (l *limits) takeCallerSocket(c caller) (release func(), err error) {
	most := l.socketsPerAddress
	if c.signedIn() {
		most = socketsPerSender
	}
	release, ok := l.sockets.Take(c.throttleKey(), most)
	if !ok {
		return release, refusal.TooFast("too_many_connections", "One sender can have %d connections.", most)
	}
	return release, nil
}

func tooLarge() *refusal.Refusal {
	return refusal.TooLarge("too_large", "A message has at most %d bytes, and an SDP offer %d.", largestMessage, largestOffer)
}
