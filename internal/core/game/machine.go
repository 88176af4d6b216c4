package game

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/sabot-games/sabot/internal/core/ledger"
)

// machinery is what all states of one game share.
type machinery[S StateOf[C], C any] struct {
	Definition[S, C]

	commands map[reflect.Type]CommandOf[S]
	shape    string
}

// machine makes a [State] of a game's own state. It handles what is the same in every game: new settings, a restore, a pause, closing,
// remedies and who may deal. Every other move and event is passed to its own methods.
type machine[S StateOf[C], C any] struct {
	// Shape identifies the fields of Game, so that [Game.Load] can tell a snapshot that another release has taken.
	Shape string `json:"shape"`
	Game  S      `json:"state"`

	rules *machinery[S, C]
}

func (m *machinery[S, C]) newMachine(place Place) State {
	state := reflect.New(reflect.TypeFor[S]().Elem()).Interface().(S)
	if m.New != nil {
		state = m.New()
	}
	state.base().Place = place
	return &machine[S, C]{Shape: m.shape, Game: state, rules: m}
}

func (m *machine[S, C]) Needs(cmd Command) Needs {
	move := cmd.Move
	if void, mustVoid := m.voidBeforeRestore(move); mustVoid {
		move = void
	}
	var needs Needs
	if needy, hasNeeds := move.(NeedyMove[S]); hasNeeds {
		needs = needy.Needs(m.Game)
	}
	if remedy, isRemedy := move.(remedyMove); isRemedy {
		needs = remedy.needs()
	}
	if _, windsUp := move.(WindUp); windsUp {
		needs.Players = []ledger.PlayerID{m.Game.base().Place.Player}
	}
	if _, decides := move.(DebitsDecided); decides {
		needs = m.needsToDecide()
	}
	needs.Pools = append(needs.Pools, m.rules.Pools...)
	return needs
}

func (m *machine[S, C]) Decide(cmd Command, env Env) (Event, error) {
	env.Sender = cmd.Sender
	if err := m.admit(cmd, env); err != nil {
		return nil, err
	}
	switch move := cmd.Move.(type) {
	case MoveOf[S], EventOf[S]:
		return m.play(cmd, env)
	case DebitsDecided:
		return move, nil
	case Configure:
		return m.configure(move, env)
	case Restore:
		return m.restore(move, env)
	case SetOpen:
		return m.setOpen(move)
	case WindUp:
		return m.windUp(env)
	case remedyMove:
		return move.decide(env)
	case CollectDebt:
		return move.event(), nil
	case LeaveOwing:
		return move.event(), nil
	case FloorMove:
		return m.Game.base().Floor.decide(cmd.Sender, move, m.Game.Status())
	}
	return nil, fmt.Errorf("%T is no move of %s", cmd.Move, m.rules.Name)
}

// admit refuses a dealer's move from someone who does not hold the table, a stake at a table that lacks the video which it
// requires, and a new round at a table that is paused or closed.
func (m *machine[S, C]) admit(cmd Command, env Env) error {
	command, floor := m.rules.commands[reflect.TypeOf(cmd.Move)], &m.Game.base().Floor
	if command.Role == RoleDealer {
		if err := floor.admit(cmd.Sender, m.Game.Status().Automatic); err != nil {
			return err
		}
	}
	if command.Stakes && floor.NoVideo {
		return ErrNoVideo
	}
	if command.StartsRound && env.Closed && !m.Game.Status().IsUnderWay() {
		return ErrClosed
	}
	if command.StartsRound && (floor.Paused || env.Paused) && !m.Game.Status().InPlay {
		return ErrPaused
	}
	return nil
}

func unchanged() (Event, error) { return nil, nil } //nolint:nilnil // No event is the answer, not a failure.

func (m *machine[S, C]) Outcome(step Step) (Outcome, error) {
	var outcome Outcome
	switch event := step.Event.(type) {
	case EventOf[S]:
		if err := cmp.Or(m.checkAfterDebits(event), event.Outcome(m.Game, m.timed(step), &outcome)); err != nil {
			return Outcome{}, err
		}
	case DebitsDecided:
		if err := m.outcomeOfDecision(event, &outcome); err != nil {
			return Outcome{}, err
		}
	case remedied:
		if err := event.outcome(m.Game.base().Place, &outcome); err != nil {
			return Outcome{}, err
		}
	case FloorEvent:
		outcome.Log(event.Kind, m.Game.Status().Round, event.Reason)
	}
	return outcome, nil
}

func (m *machine[S, C]) Apply(step Step) {
	base := m.Game.base()
	switch event := step.Event.(type) {
	case interface{ applyTo(*Base[C]) }:
		event.applyTo(base)
	case interface{ restores() int }:
		base.Restores = event.restores()
	case interface{ isAside() }:
	case FloorEvent:
		base.Floor.apply(step.By, event)
		base.ActedAt = step.At
	default:
		if step.By.Role != RolePlayer {
			base.Floor.noteAction(step.By)
			base.ActedAt = step.At
		}
	}
	if event, isGames := step.Event.(EventOf[S]); isGames {
		event.Apply(m.Game, m.timed(step))
	}
	m.applyToDebits(step)
}

// timed returns a step that knows when betting closed.
func (m *machine[S, C]) timed(step Step) Step {
	if debits := m.Debits(); debits.HoldsPlay {
		step.closedAt = debits.AskedAt
	}
	return step
}

func (m *machine[S, C]) Due() Due {
	base, status := m.Game.base(), m.Game.Status()
	switch {
	case base.Debits.AreOpen:
		return Due{}
	case base.Debits.HoldsPlay:
		return Due{Move: m.Game.Due().Move, Since: base.Debits.AskedAt}
	case status.Phase == Betting:
		// Betting closes on time, whoever deals.
		return m.Game.Due()
	case base.Floor.IsShut && !status.IsUnderWay():
		return m.dueAtClosing()
	case !status.Automatic:
		return base.Floor.dueWhenAway(status, base.ActedAt)
	case base.Floor.Paused && !status.InPlay:
		return Due{}
	}
	return m.Game.Due()
}
