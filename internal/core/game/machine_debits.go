package game

import (
	"cmp"
	"errors"
	"maps"
	"reflect"
	"slices"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

func (m *machine[S, C]) Debits() *Debits { return &m.Game.base().Debits }

func (m *machine[S, C]) Undebited(player ledger.PlayerID) money.Amount {
	if slips, hasSlips := any(m.Game).(slipped); hasSlips && m.Game.Status().Phase == Betting {
		return slips.Undebited(player)
	}
	return 0
}

func (m *machine[S, C]) Closes(move Move) bool {
	moveType := reflect.TypeOf(move)
	if m.rules.Private || m.Game.Status().Phase != Betting {
		return false
	}
	return m.rules.commands[moveType].ClosesBetting || moveType == reflect.TypeOf(m.Game.Due().Move)
}

// admitDuringDebits refuses the game's own moves while play is held. Paid rounds can still be corrected.
func (m *machine[S, C]) admitDuringDebits(cmd Command, env Env) error {
	debits := m.Debits()
	switch {
	case !debits.HoldsPlay || env.Past != nil || env.IsDebited:
		return nil
	case cmd.Sender == TheTable && isAside(cmd.Move):
		// A card-reading shoe does not wait for the wallets.
		return nil
	case cmd.Sender.Role == RolePlayer && !m.rules.Private:
		return ErrBettingClosed
	}
	return Require(!debits.AreOpen, ErrAccepting)
}

// play decides one of the game's own moves. If stakes must be debited first, it returns [DebitsAsked] in place of the move's event.
func (m *machine[S, C]) play(cmd Command, env Env) (Event, error) {
	if err := m.admitDuringDebits(cmd, env); err != nil {
		return nil, err
	}
	if staker, stakes := cmd.Move.(Staker[S]); stakes && env.Tariff.HasWallet {
		amount, intended, err := staker.Stake(m.Game, env)
		if !env.IsDebited {
			return DebitsAsked{Debits: []Debit{{Player: env.Player(), Amount: amount, ID: env.NewID()}}, intended: intended}, err
		}
		if err != nil || amount != m.Debits().ByPlayer[env.Player()].Amount {
			return nil, cmp.Or(err, DebitRefusal(DebitUnavailable))
		}
	}
	var event Event = cmd.Move
	if move, mustDecide := cmd.Move.(MoveOf[S]); mustDecide {
		var err error
		if event, err = move.Decide(m.Game, env); err != nil {
			return nil, err
		}
	}
	if debits := m.debitsAhead(cmd.Move, env); len(debits) > 0 {
		return DebitsAsked{Debits: debits}, nil
	}
	return event, nil
}

func (m *machine[S, C]) debitsAhead(move Move, env Env) (debits []Debit) {
	slips, hasSlips := any(m.Game).(slipped)
	if !hasSlips || env.Sender.Role == RolePlayer && !m.rules.commands[reflect.TypeOf(move)].ClosesBetting || !m.Closes(move) {
		return nil
	}
	for _, player := range slips.Bettors() {
		if amount := slips.Undebited(player); amount > 0 {
			debits = append(debits, Debit{Player: player, Amount: amount, ID: env.NewID()})
		}
	}
	return debits
}

// needsToDecide names the debited players, and what the close of betting needs, which follows at once.
func (m *machine[S, C]) needsToDecide() (needs Needs) {
	if !m.Debits().AreOpen {
		return needs
	}
	if closing, hasNeeds := m.Game.Due().Move.(NeedyMove[S]); hasNeeds {
		needs = closing.Needs(m.Game)
	}
	needs.Players = slices.AppendSeq(needs.Players, maps.Keys(m.Debits().ByPlayer))
	return needs
}

func (m *machine[S, C]) outcomeOfDecision(event DebitsDecided, outcome *Outcome) error {
	slips, hasSlips := any(m.Game).(slipped)
	outcome.Players = slices.Sorted(maps.Keys(m.Debits().ByPlayer))
	for _, player := range outcome.Players {
		if hasSlips && event.Refused[player] != "" {
			outcome.Refund(slips.PurseOf(player), slips.Undebited(player))
		}
	}
	return Require(m.Debits().AreOpen, errors.New("no debit is open"))
}

// checkAfterDebits is for the audit, which sees only events: at a shared table, nothing is played while a debit is undecided.
func (m *machine[S, C]) checkAfterDebits(event Event) error {
	if m.Debits().AreOpen && !isAside(event) && !m.rules.Private {
		return ErrAccepting
	}
	return nil
}

// applyToDebits is called after the game has applied the step.
func (m *machine[S, C]) applyToDebits(step Step) {
	debits := m.Debits()
	switch event := step.Event.(type) {
	case DebitsAsked:
		*debits = Debits{ByPlayer: map[ledger.PlayerID]Debit{}, Round: m.Game.Status().Round, AskedAt: step.At, AreOpen: true, HoldsPlay: true}
		for _, debit := range event.Debits {
			debits.ByPlayer[debit.Player] = debit
		}
	case DebitsDecided:
		m.applyDecision(event)
	default:
		if debits.ByPlayer == nil {
			return
		}
		if status := m.Game.Status(); status.Round != debits.Round {
			*debits = Debits{}
		} else if status.Phase != Betting {
			debits.HoldsPlay = false
		}
	}
}

func (m *machine[S, C]) applyDecision(event DebitsDecided) {
	debits := m.Debits()
	slips, hasSlips := any(m.Game).(slipped)
	if !hasSlips {
		*debits = Debits{}
		return
	}
	debits.AreOpen = false
	for _, player := range slices.Sorted(maps.Keys(debits.ByPlayer)) {
		debit := debits.ByPlayer[player]
		debit.Verdict = cmp.Or(event.Refused[player], DebitAccepted)
		debits.ByPlayer[player] = debit
		if debit.Verdict != DebitAccepted {
			slips.Decline(Step{At: debits.AskedAt, By: PlayerSender(player)})
		}
		slips.Debited(player)
	}
}
