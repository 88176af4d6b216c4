package office

import (
	"errors"

	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/people"
	"github.com/sabot-games/sabot/internal/refusal"
	"github.com/sabot-games/sabot/internal/store"
)

func (o *Office) staff(v visit) (answer, error) {
	members, membersErr := store.Get(v.Context(), o.Store, (*store.Tx).Members)
	keys, err := store.Get(v.Context(), o.Store, (*store.Tx).Keys)
	roles := []game.Role{game.RoleDealer, game.RoleSupervisor, game.RoleAdmin}
	return show("staff", "Staff and keys", map[string]any{"Members": members, "Keys": keys, "Roles": roles}), errors.Join(membersErr, err)
}

// secret is shown once.
type secret struct{ Note, Value string }

func (o *Office) changeStaff(v visit) (answer, error) {
	ctx, by, name, role, do := v.Context(), v.who.Name, v.FormValue("name"), game.Role(v.FormValue("role")), v.FormValue("do")
	// So the office cannot lose its last admin.
	if people.NameKey(name) == people.NameKey(by) && (do == "revoke" || do == "set-role") {
		return answer{}, refusal.Forbidden("forbidden", "Only another admin can change your own role or access.")
	}
	back := answer{goTo: Path + "/staff"}
	switch do {
	case "add":
		if _, err := people.AddStaff(ctx, o.Store, by, name, role); err != nil {
			return back, err
		}
		fallthrough
	case "invite":
		token, err := people.Invite(ctx, o.Store, by, name)
		note := name + " chooses a password at this link. It works once, for seven days."
		return show("secret", "Invitation", secret{note, v.origin + people.InvitationPath + token}), err
	case "new-token":
		token, err := people.ReplaceStaffToken(ctx, o.Store, by, name)
		return show("secret", "API token", secret{"This is now the only API token of " + name + ".", token}), err
	case "add-key":
		key, err := people.AddKey(ctx, o.Store, by, name)
		return show("secret", "Operator key", secret{"The key " + name + " can move any player's money.", key}), err
	case "set-role":
		return back, people.SetRole(ctx, o.Store, by, name, role)
	case "revoke":
		return back, people.Revoke(ctx, o.Store, by, name)
	case "revoke-key":
		return back, people.RevokeKey(ctx, o.Store, by, name)
	}
	return back, errUnknownAction
}
