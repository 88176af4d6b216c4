package office

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/people/staff"
	"github.com/sabot-games/sabot/internal/records/auditlog"
	"github.com/sabot-games/sabot/internal/store"
)

const staffPath = Path + "/staff"

// staffQuestion is what the office asks before a change that takes something away. Each %s stands for the name.
type staffQuestion struct{ Title, Effect, Statement, Button string }

var staffQuestions = map[string]staffQuestion{
	"invite": {
		Title:     "New password link for %s",
		Effect:    "Any earlier link for %s stops working at once. Their password works until they use the new link.",
		Statement: "Any earlier link can be replaced.", Button: "Make the link",
	},
	"new-token": {
		Title:     "New API token for %s",
		Effect:    "Any API token that %s has stops working at once, and so does every program that uses it.",
		Statement: "Any earlier token can be replaced.", Button: "Make the token",
	},
	"reset-second-factor": {
		Title:     "Reset the second factor of %s",
		Effect:    "%s is signed out at once, and can then set up a new second factor with their password alone.",
		Statement: "I have made sure that it is they who ask.", Button: "Reset",
	},
	"revoke": {
		Title:     "Revoke the access of %s",
		Effect:    "%s is signed out at once, also in the middle of a round, and loses their password, token, link and second factor.",
		Statement: "This is the right person.", Button: "Revoke access",
	},
	"revoke-key": {
		Title:     "Revoke the key %s",
		Effect:    "A site that uses the key %s can no longer launch games or move money. This cannot be undone.",
		Statement: "This is the right key.", Button: "Revoke the key",
	},
}

// staff shows the list of staff and keys, and takes the forms that change them.
func (o *Office) staff(v visit) (answer, error) {
	do := v.FormValue("do")
	if do == "revoke" || do == "set-role" || do == "reset-second-factor" {
		if err := staff.CheckNotSelf(v.who.Name, v.FormValue("name")); err != nil {
			return answer{}, err
		}
	}
	_, needsConfirmation := staffQuestions[do]
	if needsConfirmation && !v.hasConfirmed() {
		return o.askAboutStaff(v, false)
	}
	if v.Method != http.MethodPost {
		return o.listStaff(v)
	}
	changed, err := o.changeStaff(v)
	if errors.Is(err, staff.ErrChanged) {
		return o.askAboutStaff(v, true)
	}
	return changed, err
}

type staffPage struct {
	Members []staff.Member
	Keys    []operators.Key
	Roles   []game.Role
	// Seed goes into the forms that make a secret. See [visit.secret].
	Seed string
}

func (o *Office) listStaff(v visit) (answer, error) {
	members, membersErr := store.Get(v.Context(), o.Store, staff.Members)
	keys, keysErr := store.Get(v.Context(), o.Store, operators.Keys)
	page := staffPage{Members: members, Keys: keys, Seed: rand.Text()}
	page.Roles = slices.DeleteFunc(slices.Clone(game.StaffRoles), func(role game.Role) bool { return !role.IsStudios() })
	return show("staff", "Staff and keys", page), errors.Join(membersErr, keysErr)
}

type staffQuestionPage struct {
	Name, Effect string
	IsStale      bool
	Confirmation confirmation
}

// askAboutStaff shows the page that asks to confirm a change. With isStale, the page says that an earlier confirmation was
// refused, because the person's access had changed since it was shown.
func (o *Office) askAboutStaff(v visit, isStale bool) (answer, error) {
	do := v.FormValue("do")
	name := v.FormValue("name")
	seen, err := store.Get(v.Context(), o.Store, func(tx *store.Tx) (int64, error) {
		if err := checkIsListed(tx, do, name); err != nil {
			return 0, err
		}
		return auditlog.LastID(tx)
	})
	question := staffQuestions[do]
	form := confirmation{
		Address: staffPath, Cancel: staffPath, Statement: question.Statement, Button: question.Button,
		Fields: map[string]string{"do": do, "name": name, "seen": fmt.Sprint(seen), "seed": rand.Text()},
	}
	page := staffQuestionPage{Name: name, Effect: fmt.Sprintf(question.Effect, name), IsStale: isStale, Confirmation: form}
	asking := show("staff-question", fmt.Sprintf(question.Title, name), page)
	if isStale {
		asking.status = http.StatusConflict
	}
	return asking, err
}

// checkIsListed refuses a question about a key or a member of staff that does not exist.
func checkIsListed(tx *store.Tx, do, name string) error {
	if do == "revoke-key" {
		return operators.CheckKeyExists(tx, name)
	}
	return staff.CheckExists(tx, name)
}

// secret is a link, token or key that has just been made. Only its hash is stored.
type secret struct{ Note, Value string }

func (o *Office) changeStaff(v visit) (answer, error) {
	ctx := v.Context()
	name := v.FormValue("name")
	role := game.Role(v.FormValue("role"))
	request := staff.SecretRequest{By: v.who.Name, Name: name, Secret: v.secret(), Seen: v.seen()}
	link := secret{name + " chooses a password at this link. It works once, for seven days.", v.origin + staff.InvitationPath + request.Secret}
	back := answer{goTo: staffPath}
	switch v.FormValue("do") {
	case "add":
		return show("secret", "Invitation", link), request.AddAndInvite(ctx, o.Store, staff.Post{Role: role, Operator: v.FormValue("operator")})
	case "invite":
		return show("secret", "Invitation", link), request.Invite(ctx, o.Store)
	case "new-token":
		token := secret{"This is now the only API token of " + name + ".", request.Secret}
		return show("secret", "API token", token), request.ReplaceToken(ctx, o.Store)
	case "add-key":
		operator := cmp.Or(v.FormValue("operator"), store.DefaultOperator)
		key := secret{"The key " + name + " can move the money of any player of the operator " + operator + ".", request.Secret}
		return show("secret", "Operator key", key), operators.AddKeyWithSecret(ctx, o.Store, v.who.Name, operator, name, request.Secret)
	case "set-role":
		return back, staff.SetRole(ctx, o.Store, v.who.Name, name, role)
	case "reset-second-factor":
		return back, staff.ResetFactor(ctx, o.Store, v.who.Name, name)
	case "revoke":
		return back, staff.Revoke(ctx, o.Store, v.who.Name, name)
	case "revoke-key":
		return back, operators.RevokeKey(ctx, o.Store, v.who.Name, name)
	}
	return back, errUnknownAction
}

// secret returns the secret that a form makes. It is a hash of the random seed that the server put into that form. So a reload
// or a double click gives the same secret on any node, although no node keeps it. The seed is as secret as the result, so it is
// read only from the request's body and never from its URL, which logs would keep. A form without a long enough seed gets a
// random secret.
func (v visit) secret() string {
	seed := v.PostFormValue("seed")
	fresh := rand.Text()
	if len(seed) < len(fresh) {
		return fresh
	}
	return digestOf(seed, v.who.Key(), v.FormValue("do"), v.FormValue("name"), v.FormValue("operator"))
}
