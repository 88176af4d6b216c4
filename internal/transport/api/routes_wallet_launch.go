package api

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/engine/lens"
	"github.com/sabot-games/sabot/internal/engine/registry"
	"github.com/sabot-games/sabot/internal/funds/cashier"
	"github.com/sabot-games/sabot/internal/funds/wallet"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/people/tokens"
	"github.com/sabot-games/sabot/internal/store"
)

// walletLaunchRoutes are the three calls that an operator with a wallet makes. They belong to the wallet protocol: they are signed
// and carry no token, and their errors have another form. So they do not go through the API library.
type walletLaunchRoutes struct {
	directory *operators.Directory
	tables    *registry.Registry
	lenses    *lens.Maker
	wallets   *wallet.Wallets
	guests    *cashier.Guests
	problems  problems
}

const (
	largestLaunchCall = 16 << 10
	// roundPageLife is how long the link from game/round works.
	roundPageLife = time.Hour
)

func (g walletLaunchRoutes) addTo(rt *router) {
	const prefix = "POST " + apiPrefix + "/hub88/game/"
	rt.mux.Handle(prefix+"url", g.signed(g.launch))
	rt.mux.Handle(prefix+"list", g.signed(g.list))
	rt.mux.Handle(prefix+"round", g.signed(g.round))
}

// launchCall has the fields of all three calls. Any others are ignored, since operators send many.
type launchCall struct {
	OperatorID      textOrNumber `json:"operator_id"`
	User            textOrNumber `json:"user"`
	Token           string       `json:"token"`
	GameCode        string       `json:"game_code"`
	Currency        string       `json:"currency"`
	Lang            string       `json:"lang"`
	LobbyURL        string       `json:"lobby_url"`
	DepositURL      string       `json:"deposit_url"`
	TransactionUUID string       `json:"transaction_uuid"`
	Round           string       `json:"round"`

	// address is [caller.address].
	address string
}

type textOrNumber string

func (t *textOrNumber) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*string)(t)) == nil {
		return nil
	}
	return json.Unmarshal(data, (*json.Number)(t))
}

type launchHandler func(context.Context, operator, launchCall) (any, error)

// signed is to these routes what [handleOperator] is to the others: the handler gets only the scope of the operator who has signed.
func (g walletLaunchRoutes) signed(handler launchHandler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var document any
		op, call, err := g.identify(w, r)
		if err == nil {
			document, err = handler(r.Context(), op, call)
		}
		w.Header().Set("Content-Type", "application/json")
		if err != nil {
			problem := g.problems.of(err)
			document = map[string]string{"error": problem.Detail, "code": problem.Code}
			// The protocol has one status for a call that was understood and cannot be granted.
			if problem.Status == http.StatusForbidden || problem.Status == http.StatusConflict || problem.Code == "bad_currency" {
				problem.Status = http.StatusNotFound
			}
			w.WriteHeader(problem.Status)
		}
		_ = json.NewEncoder(w).Encode(document) // A failed write means that the caller has gone.
	})
}

func (g walletLaunchRoutes) identify(w http.ResponseWriter, r *http.Request) (op operator, call launchCall, _ error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, largestLaunchCall))
	if err != nil {
		return op, call, refusal.TooLarge("too_large", "A launch call has at most %d bytes.", largestLaunchCall)
	}
	if err := json.Unmarshal(body, &call); err != nil {
		return op, call, refusal.Invalid("malformed", "The body is not the JSON of a launch call: %.120s.", err)
	}
	holder := tokens.Holder{Home: store.Home{Operator: string(call.OperatorID)}}
	holder.Role = game.RoleOperator
	signature := cmp.Or(r.Header.Get(wallet.SignatureHeader(operators.Hub88)), r.Header.Get(wallet.SignatureHeader(operators.Caleta)))
	if its := g.directory.Roster().WalletOf(holder.Operator); its == nil || !wallet.IsSigned(its.PublicKeys(), body, signature) {
		return op, call, refusal.UnknownSender("bad_signature", "The call is not signed with the key of a wallet that this operator_id has.")
	}
	c := callerOf(r.Context())
	call.address = c.address
	op.origin = c.origin
	op.Scope, err = g.directory.ScopeOf(holder)
	if err == nil {
		op.lens, err = g.lenses.For(r.Context(), holder)
	}
	return op, call, err
}

type linkAnswer struct {
	URL string `json:"url"`
}

func (g walletLaunchRoutes) launch(ctx context.Context, op operator, call launchCall) (any, error) {
	request := operators.LaunchRequest{
		Player: string(call.User), Origin: op.origin, CheckTable: op.checkTable,
		Choices: wire.LaunchChoices{Table: call.GameCode, Language: call.Lang, LobbyURL: call.LobbyURL, CashierURL: call.DepositURL},
	}
	if err := op.checkTable(call.GameCode); err != nil {
		return nil, err
	}
	if call.User == "" && call.Token == "" {
		return g.launchDemo(ctx, op, request, call.address)
	}
	player := operators.NewPlayer{Player: string(call.User), Currency: call.Currency}
	if err := op.StartWalletSession(ctx, player, call.Token, call.GameCode); err != nil {
		return nil, err
	}
	launch, err := op.Launch(ctx, request)
	return linkAnswer{launch.URL}, err
}

// launchDemo makes a guest, who like every guest has only the tables of the default operator.
func (g walletLaunchRoutes) launchDemo(ctx context.Context, op operator, request operators.LaunchRequest, address string) (any, error) {
	guestsLens, err := g.lenses.For(ctx, tokens.Holder{})
	if err != nil {
		return nil, err
	}
	if _, err := guestsLens.Reach(request.Choices.Table); err != nil {
		return nil, refusal.Forbidden("no_guests", "That table has no demo, because guests cannot play at it.")
	}
	guest, err := g.guests.Admit(ctx, address)
	if err != nil {
		return nil, err
	}
	launch, err := op.LaunchPlayer(ctx, store.Player{ID: ledger.PlayerID(guest.ID)}, request)
	return linkAnswer{launch.URL}, err
}

type listedGame struct {
	GameCode         string   `json:"game_code"`
	Name             string   `json:"name"`
	Product          string   `json:"product"`
	Category         string   `json:"category"`
	Platforms        []string `json:"platforms"`
	Enabled          bool     `json:"enabled"`
	BlockedCountries []string `json:"blocked_countries"`
	Thumbnail        string   `json:"url_thumb"`
	Background       string   `json:"url_background"`
}

func (g walletLaunchRoutes) list(_ context.Context, op operator, _ launchCall) (any, error) {
	listed, picture := []listedGame{}, op.origin+"/art/icon.svg"
	for _, t := range g.tables.All() {
		spec := t.Spec()
		if _, err := op.lens.Reach(spec.ID); err != nil || spec.Hidden {
			continue
		}
		listed = append(listed, listedGame{
			GameCode: spec.ID, Name: cmp.Or(spec.Name, spec.ID), Product: "Sabot", Category: spec.Game.Name, Enabled: !spec.IsClosed(),
			Platforms: []string{"GPL_DESKTOP", "GPL_MOBILE"}, BlockedCountries: []string{}, Thumbnail: picture, Background: picture,
		})
	}
	return listed, nil
}

func (g walletLaunchRoutes) round(ctx context.Context, op operator, call launchCall) (any, error) {
	shown, err := g.wallets.RoundOf(ctx, op.Operator.ID, cmp.Or(call.TransactionUUID, call.Round))
	if err != nil {
		return nil, err
	}
	link, err := op.LinkTo(ctx, shown, op.origin, roundPageLife)
	return linkAnswer{link.URL}, err
}
