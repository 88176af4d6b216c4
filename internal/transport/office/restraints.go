package office

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

var errUnknownAction = refusal.Invalid("malformed", "The form does not say what to do.")

// restrain blocks or mutes a player, or ends that. A form that asks for what is so already changes and logs nothing.
func (o *Office) restrain(v visit) (answer, error) {
	a, err := o.accountAt(v)
	if err != nil {
		return answer{}, err
	}
	reason, err := game.Reason(v.FormValue("reason"))
	if err != nil {
		return answer{}, err
	}
	do := v.FormValue("do")
	restraint, lifts := strings.CutPrefix(do, "un")
	var inForce bool
	var set func(ctx context.Context, by string, player ledger.PlayerID, on bool, reason string) error
	switch restraint {
	case "block":
		inForce, set = a.Guard.Blocked, o.Cashier.Block
	case "mute":
		inForce, set = a.Muted, o.Chat.Mute
	default:
		return answer{}, errUnknownAction
	}
	back := answer{goTo: fmt.Sprint(Path, "/players/", a.ID)}
	if inForce != lifts {
		return back, nil
	}
	if lifts && v.Form.Has("seen") {
		later, err := store.Get(v.Context(), o.Store, func(tx *store.Tx) ([]store.AuditEntry, error) {
			return tx.AuditEntriesAfter(v.seen(), fmt.Sprint("player ", a.ID))
		})
		if err != nil {
			return answer{}, err
		}
		if i := slices.IndexFunc(later, func(d store.AuditEntry) bool { return d.Action == restraint }); i >= 0 {
			return renewed(later[i]), nil
		}
	}
	return back, set(v.Context(), v.who.Name, a.ID, !lifts, reason)
}

// renewed is the answer to a form that was opened to end one block or mute, and that would end a later one.
func renewed(later store.AuditEntry) answer {
	detail := fmt.Sprintf("Nothing was changed: since you opened this form, %s has put a new %s on %s. The reason was: %s",
		later.Actor, later.Action, later.Subject, later.Detail)
	problem := &wire.Problem{Status: http.StatusConflict, Detail: detail}
	return answer{page: "refusal", title: titleOf(problem), data: problem, status: problem.Status}
}
