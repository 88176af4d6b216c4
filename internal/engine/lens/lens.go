// Package lens shows the tables to one kind of viewer. Tables know nothing of who watches: each makes one set of documents, in the base
// currency. A lens leaves out what belongs to other operators, and converts the amounts to the viewer's currency and limits.
//
// Every document about a table passes a lens on its way out, over HTTP and on the streams.
package lens

import (
	"context"
	"log/slog"
	"unique"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/engine/registry"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/people/tokens"
	"github.com/sabot-games/sabot/internal/store"
)

// Maker makes lenses.
type Maker struct {
	Directory *operators.Directory
	Tables    *registry.Registry
	Log       *slog.Logger
}

// Lens is a [feed.Lens]. It is as small as a pointer, and equal for all viewers who see the same.
type Lens struct{ viewer unique.Handle[viewer] }

type viewer struct {
	*Maker
	// home has no operator for the studio's staff, who see every document as it is.
	home store.Home
	// offer and multiplier are as they were when the lens was made.
	offer      string
	multiplier int64
}

// For returns the lens of a token's holder. Someone who has not signed in sees what a guest would.
func (m *Maker) For(ctx context.Context, holder tokens.Holder) (Lens, error) {
	if holder.Role == "" {
		holder.Operator = store.DefaultOperator
	}
	err := m.Directory.Learn(ctx, holder.Home)
	return m.at(holder.Home), err
}

func (m *Maker) at(home store.Home) Lens {
	roster := m.Directory.Roster()
	v := viewer{Maker: m, home: home, multiplier: roster.Denomination(home.Currency).Multiplier}
	if operator, err := roster.Operator(home.Operator); err == nil {
		v.offer = operator.Offer()
	}
	return Lens{unique.Make(v)}
}

// IsOutdated implements [feed.Lens]. A new rate outdates no lens, because each message is converted at the rate of its moment.
func (l Lens) IsOutdated() bool {
	v := l.viewer.Value()
	return v.at(v.home) != l
}

// Operator returns the viewer's operator, or nil for the studio's staff.
func (l Lens) Operator() *operators.Operator {
	v := l.viewer.Value()
	operator, _ := v.Directory.Roster().Operator(v.home.Operator)
	return operator
}

// OperatorID is empty for the studio's staff.
func (l Lens) OperatorID() string { return l.viewer.Value().home.Operator }

// Reach returns a table that the viewer's operator has. It refuses any other exactly as it does one that does not exist.
func (l Lens) Reach(id string) (table.Table, error) {
	v := l.viewer.Value()
	t, err := v.Tables.Table(id)
	if err == nil && !v.has(id, t.Spec().Exclusive) {
		return nil, registry.ErrUnknownTable(id)
	}
	return t, err
}

func (v viewer) isStudio() bool { return v.home.Operator == "" }

func (v viewer) has(table string, isExclusive bool) bool {
	if v.isStudio() {
		return true
	}
	operator, err := v.Directory.Roster().Operator(v.home.Operator)
	return err == nil && operator.Has(table, isExclusive)
}

// seesAmountsAsTheyAre is true if no document needs converting.
func (v viewer) seesAmountsAsTheyAre() bool { return v.isStudio() || v.Directory.Roster().IsPlain() }

func (v viewer) viewpoint(table string, isExclusive bool) game.Viewpoint {
	roster := v.Directory.Roster()
	return game.Viewpoint{Tariff: roster.Tariff(v.home, table), Heaviest: roster.Heaviest(table, isExclusive)}
}

// Hear is a [chat.Listener]. A message from another operator's player comes without that player's number.
func (l Lens) Hear(remark wire.Remark, speaker string) (_ wire.Remark, isHeard bool) {
	v := l.viewer.Value()
	if speaker == "" || v.isStudio() || speaker == v.home.Operator {
		return remark, true
	}
	remark.Sender = 0
	return remark, v.Directory.Roster().Hears(v.home.Operator, speaker)
}
