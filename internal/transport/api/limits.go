package api

import (
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/base/throttle"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
)

const (
	// largestMessage bounds a request's body and a message on a stream.
	largestMessage = 4096
	// burstSeconds is how many seconds' worth of requests a sender can make at once.
	burstSeconds = 4
	// staffFactor lets a program that deals for a person go faster than a player.
	staffFactor = 20

	// So many sign-ins can be tried at once, and then as many a minute.
	signInsPerAddress = 20
	signInsPerName    = 5

	socketsPerSender = 32
)

type limits struct {
	reads, commands, staffCommands, guests        *throttle.Throttle
	signInsByAddress, signInsByName, knownSignIns *throttle.Throttle

	sockets     throttle.Quota
	mostSockets int
	// socketsPerAddress counts only those that have not signed in.
	socketsPerAddress int
}

func newLimits(cfg *config.Config) *limits {
	perSecond := func(n int) *throttle.Throttle { return throttle.New(float64(n), n*burstSeconds) }
	return &limits{
		reads:         perSecond(cfg.Limits.ReadsPerSecond),
		commands:      perSecond(cfg.Limits.CommandsPerSecond),
		staffCommands: perSecond(cfg.Limits.CommandsPerSecond * staffFactor),
		guests:        throttle.New(float64(cfg.Guests.PerMinute)/60, cfg.Guests.PerMinute),
		mostSockets:   cfg.Limits.Connections,

		socketsPerAddress: connectionsPerAddress(),

		signInsByAddress: throttle.New(signInsPerAddress/60.0, signInsPerAddress),
		signInsByName:    throttle.New(signInsPerName/60.0, signInsPerName),
		knownSignIns:     throttle.New(signInsPerName/60.0, signInsPerName),
	}
}

// admit counts one request or message.
func (l *limits) admit(c caller, writes bool) error {
	pace, setting := l.reads, "limits.reads_per_second"
	switch {
	case !c.signedIn():
		// Whatever they ask, it is counted against their address.
	case writes && c.Role == game.RolePlayer:
		pace, setting = l.commands, "limits.commands_per_second"
	case writes || c.Role == game.RoleOperator:
		pace, setting = l.staffCommands, "limits.commands_per_second"
	}
	if wait, ok := pace.Allow(c.throttleKey()); !ok {
		return refusal.TooFast("rate_limited", "Too many requests: slow down (the setting is %s).", setting).After(wait)
	}
	return nil
}

func (l *limits) admitGuest(c caller) error {
	if wait, ok := l.guests.Allow(c.address); !ok {
		return refusal.TooFast("rate_limited", "Too many new guests from this address (the setting is guests.per_minute).").After(wait)
	}
	return nil
}

// admitSignIn counts an attempt against its address, and against its name so that many addresses gain nothing. Browsers
// that have had the name's password are counted apart, so that strangers cannot lock a dealer out.
func (l *limits) admitSignIn(c caller, name string, fromKnownBrowser bool) error {
	admit := func(pace *throttle.Throttle, key string) error {
		if wait, ok := pace.Allow(key); !ok {
			return refusal.TooFast("rate_limited", "Too many attempts to sign in: wait a minute.").After(wait)
		}
		return nil
	}
	if fromKnownBrowser {
		return admit(l.knownSignIns, name)
	}
	if err := admit(l.signInsByAddress, c.address); err != nil || name == "" {
		return err
	}
	return admit(l.signInsByName, name)
}

// takeConnection counts a socket against the whole server.
func (l *limits) takeConnection() (release func(), err error) {
	release, ok := l.sockets.Take("", l.mostSockets)
	if !ok {
		return release, refusal.Unavailable("busy", "The server has no room for another connection (the setting is limits.connections).")
	}
	return release, nil
}

// takeSocket counts a socket against its caller.
func (l *limits) takeSocket(c caller) (release func(), err error) {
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
