package office

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/funds/playerprotection"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/records/auditlog"
	"github.com/sabot-games/sabot/internal/store"
)

var errUnknownAction = refusal.Invalid("malformed", "The form does not say what to do.")

// restriction is a block or a mute, as it stands for one player.
type restriction struct {
	inForce bool
	set     func(ctx context.Context, by string, player ledger.PlayerID, on bool, reason string) error
}

// restrict takes the forms block, unblock, mute and unmute. A form that asks for what is so already changes and logs nothing.
func (o *Office) restrict(v visit) (answer, error) {
	account, err := o.accountInPath(v)
	if err != nil {
		return answer{}, err
	}
	reason, err := game.Reason(v.FormValue("reason"))
	if err != nil {
		return answer{}, err
	}
	restrictions := map[string]restriction{
		"block": {inForce: account.Guard.Blocked, set: o.block},
		"mute":  {inForce: account.Muted, set: o.Chat.Mute},
	}
	name, lifts := strings.CutPrefix(v.FormValue("do"), "un")
	chosen, known := restrictions[name]
	if !known {
		return answer{}, errUnknownAction
	}
	back := answer{goTo: fmt.Sprint(Path, "/players/", account.ID)}
	wanted := !lifts
	if chosen.inForce == wanted {
		return back, nil
	}
	if lifts && v.Form.Has("seen") {
		later, err := store.Get(v.Context(), o.Store, func(tx *store.Tx) (store.AuditEntry, error) {
			return auditlog.DoneToPlayerSince(tx, v.seen(), name, account.ID)
		})
		if !errors.Is(err, store.ErrNotFound) {
			return renewedPage(later), err
		}
	}
	return back, chosen.set(v.Context(), v.who.Name, account.ID, wanted, reason)
}

func (o *Office) block(ctx context.Context, by string, player ledger.PlayerID, blocked bool, reason string) error {
	return o.Protection.Block(ctx, playerprotection.ByStudio(by), player, blocked, reason)
}

// renewedPage answers a form that was opened to lift one block or mute, and that would lift a later one.
func renewedPage(later store.AuditEntry) answer {
	detail := fmt.Sprintf("Nothing was changed: since you opened this form, %s has put a new %s on %s. The reason was: %s",
		later.Actor, later.Action, later.Subject, later.Detail)
	return refusalPage(&wire.Problem{Status: http.StatusConflict, Detail: detail})
}
