package api

import (
	"context"

	"github.com/sabot-games/sabot/internal/funds/wallet"
)

// signingKeyRoutes publish the key that signs the calls to wallets, and let an admin replace it.
type signingKeyRoutes struct{ keys *wallet.Keys }

func (g signingKeyRoutes) addTo(rt *router) {
	handle(rt, route{"GET /signing-key", "get-signing-key", forAnyone, "The public key that checks Sabot's calls to a wallet"}, g.get)
	handle(rt, route{"POST /admin/signing-key/next", "add-signing-key", forAdmins, "Publish a key to replace the present one"}, g.addNext)
	handle(rt, route{"POST /admin/signing-key/switch", "switch-signing-key", forAdmins, "Sign with the next key from now on"}, g.switchKey)
}

func (g signingKeyRoutes) get(ctx context.Context, _ caller, _ *struct{}) (wallet.PublicKeys, error) {
	return g.keys.Public(ctx)
}

func (g signingKeyRoutes) addNext(ctx context.Context, c caller, _ *struct{}) (wallet.PublicKeys, error) {
	if err := g.keys.AddNext(ctx, c.Name); err != nil {
		return wallet.PublicKeys{}, err
	}
	return g.keys.Public(ctx)
}

func (g signingKeyRoutes) switchKey(ctx context.Context, c caller, _ *struct{}) (wallet.PublicKeys, error) {
	if err := g.keys.Switch(ctx, c.Name); err != nil {
		return wallet.PublicKeys{}, err
	}
	return g.keys.Public(ctx)
}
