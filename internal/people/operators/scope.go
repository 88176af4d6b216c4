package operators

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/people/players"
	"github.com/sabot-games/sabot/internal/people/tokens"
	"github.com/sabot-games/sabot/internal/store"
)

// Scope is what one API key can reach. Every look-up by an operator's own player id goes through it.
type Scope struct {
	Operator *Operator
	Roster   *Roster

	db  *store.Store
	key string
}

// ScopeOf returns the scope of a key that [tokens.Identify] has recognised.
func (d *Directory) ScopeOf(key tokens.Holder) (Scope, error) {
	roster := d.Roster()
	operator, err := roster.Operator(key.Operator)
	return Scope{Operator: operator, Roster: roster, db: d.Store, key: key.Name}, err
}

// Actor returns the key's name in the audit log, such as "key site".
func (s Scope) Actor() string { return "key " + s.key }

var validPlayerID = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._@:+-]{0,63}$`)

// NewPlayer asks for a player.
type NewPlayer struct {
	Player   string `json:"player" doc:"Your own id for the player: up to 64 letters, digits and ._@:+-"`
	Nickname string `json:"nickname,omitempty" doc:"Used only for a new player. Without it, a random nickname is chosen."`
	Currency string `json:"currency,omitempty" doc:"One of your currencies, which the player keeps for good. Without it, your first."`
	Group    string `json:"group,omitempty" doc:"Used only for a new player. The group whose limits hold for them."`
}

// AddPlayer creates a player without money, unless the operator already has one with that id. It refuses to return an existing player
// who has another currency than the one that is asked for.
func (s Scope) AddPlayer(ctx context.Context, asked NewPlayer) error {
	return s.addPlayer(ctx, asked, func(*store.Tx, ledger.PlayerID) error { return nil })
}

// addPlayer calls then with the new or existing player, in the same transaction.
func (s Scope) addPlayer(ctx context.Context, asked NewPlayer, then func(*store.Tx, ledger.PlayerID) error) error {
	if !validPlayerID.MatchString(asked.Player) {
		return refusal.Invalid("malformed", "A player's id has 1 to 64 letters, digits and ._@:+- and starts with a letter or digit.")
	}
	nickname, err := players.CheckNickname(cmp.Or(asked.Nickname, players.RandomNickname()))
	if err != nil {
		return err
	}
	return s.db.WriteBeside(ctx, func(tx *store.Tx) error {
		if err := tx.Lock("player " + s.Operator.ID + " " + asked.Player); err != nil {
			return err
		}
		known, err := s.lookUp(tx, asked.Player)
		if has := known.Currency.CodeOr(s.Roster.Base); err == nil && has != cmp.Or(asked.Currency, has) {
			return refusal.Conflict("wrong_currency", "The player %q has the currency %s, and keeps it for good.", asked.Player, has)
		}
		if errors.Is(err, store.ErrNotFound) {
			known.ID, err = s.create(tx, asked, nickname)
		}
		if err != nil {
			return err
		}
		return then(tx, known.ID)
	})
}

func (s Scope) create(tx *store.Tx, asked NewPlayer, nickname string) (ledger.PlayerID, error) {
	home, err := s.homeFor(asked)
	if err != nil {
		return 0, err
	}
	return players.Create(tx, home, nickname, asked.Player)
}

func (s Scope) homeFor(asked NewPlayer) (store.Home, error) {
	offered := s.Operator.Currencies
	code := cmp.Or(asked.Currency, offered[0])
	if !slices.Contains(offered, code) {
		notOffered := refusal.Invalid("bad_currency", "%.24s is not one of your currencies, which are %s.", code, strings.Join(offered, ", "))
		return store.Home{}, cmp.Or[error](checkCurrency(code), notOffered)
	}
	return store.Home{Operator: s.Operator.ID, Currency: s.Roster.currencyOf(code), Group: asked.Group}, s.Operator.admitGroup(asked.Group)
}

// Player returns the player whom the operator knows by an id.
func (s Scope) Player(ctx context.Context, id string) (store.Player, error) {
	player, err := store.Get(ctx, s.db, func(tx *store.Tx) (store.Player, error) { return s.lookUp(tx, id) })
	if errors.Is(err, store.ErrNotFound) {
		return player, refusal.NotFound("unknown_player", "There is no player %.70q.", id)
	}
	return player, err
}

func (s Scope) lookUp(tx *store.Tx, id string) (store.Player, error) {
	if !validPlayerID.MatchString(id) {
		return store.Player{}, store.ErrNotFound
	}
	var player ledger.PlayerID
	if err := tx.One(`SELECT id FROM players WHERE external_id = ? AND operator_id = ?`, []any{id, s.Operator.ID}, &player); err != nil {
		return store.Player{}, err
	}
	return tx.Player(player)
}

// SetGroup moves a player to another group, whose limits hold from their next stake.
func (s Scope) SetGroup(ctx context.Context, player store.Player, group string) error {
	if err := s.Operator.admitGroup(group); err != nil || group == player.Group {
		return err
	}
	return s.writeAndLog(ctx, player.ID, "set-group", group, func(tx *store.Tx) error {
		return tx.Exec(`UPDATE players SET limit_group = ? WHERE id = ?`, group, player.ID)
	})
}

// EndSessions deletes a player's session tokens, and their launch links that have not been used.
func (s Scope) EndSessions(ctx context.Context, player ledger.PlayerID) error {
	return s.writeAndLog(ctx, player, "end-sessions", "", func(tx *store.Tx) error {
		return errors.Join(
			tx.Exec(`DELETE FROM tokens WHERE player_id = ?`, player),
			tx.Exec(`DELETE FROM launches WHERE player_id = ?`, player),
		)
	})
}

func (s Scope) writeAndLog(ctx context.Context, player ledger.PlayerID, action, detail string, work func(*store.Tx) error) error {
	entry := store.AuditEntry{Actor: s.Actor(), Action: action, Subject: store.PlayerSubject(player), Detail: detail}
	return s.db.Write(ctx, func(tx *store.Tx) error { return errors.Join(work(tx), tx.Log(entry)) })
}
