package wallettest

import (
	"crypto/rand"
	"crypto/rsa"
	"errors"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"

	"github.com/sabot-games/sabot/internal/funds/wallet"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

// operatorsKey is made once, because that is slow.
var operatorsKey = sync.OnceValues(func() (*rsa.PrivateKey, error) { return rsa.GenerateKey(rand.Reader, 2048) })

// Operator is an operator with a wallet on loopback, in front of a running server.
type Operator struct {
	*Wallet

	ID     string
	server apitest.Client
}

// AddOperator starts a wallet, and has an admin make an operator with it and with any further settings.
func AddOperator(admin apitest.Client, id string, its *Wallet, settings apitest.Fields) Operator {
	admin.T.Helper()
	key, err := operatorsKey()
	gametest.Must(admin.T, err)
	its.Keys = operators.Wallet{PublicKey: apitest.Into[wallet.PublicKeys](admin.Get("/signing-key")).Current}.PublicKeys()
	served := httptest.NewServer(its)
	admin.T.Cleanup(func() {
		served.CloseClientConnections()
		served.Close()
	})
	all := apitest.Fields{"wallet": operators.Wallet{URL: served.URL, Form: its.Form, PublicKey: wallet.PublicPEM(key)}}
	maps.Copy(all, settings)
	apitest.Into[any](admin.Send(http.MethodPut, "/admin/operators/"+id, all))
	return Operator{Wallet: its, ID: id, server: admin.As("")}
}

// Call makes a signed launch call, such as "url". It adds the operator's id unless the fields have one.
func (o Operator) Call(name string, fields apitest.Fields) apitest.Response {
	t := o.server.T
	t.Helper()
	all := apitest.Fields{"operator_id": o.ID}
	maps.Copy(all, fields)
	body := gametest.JSON(t, all)
	key, keyErr := operatorsKey()
	signature, err := wallet.Sign(key, []byte(body))
	gametest.Must(t, errors.Join(keyErr, err))
	return o.server.With(wallet.SignatureHeader(o.Form), signature).Post("/hub88/game/"+name, body)
}

// Launch returns a client that is signed in as a user. Without a user, it is a demo.
func (o Operator) Launch(user, table string) apitest.Client {
	o.server.T.Helper()
	fields := apitest.Fields{"game_code": table, "lang": "de", "country": "DE"}
	if user != "" {
		fields["user"] = user
		fields["token"] = "secret-of-" + user
	}
	_, code, _ := strings.Cut(apitest.Into[wire.Launch](o.Call("url", fields)).URL, "#launch=")
	return o.server.As(apitest.Into[wire.Pass](o.server.Post("/passes", apitest.Fields{"launch": code})).Token)
}
