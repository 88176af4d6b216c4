package wallet

import (
	"context"
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sabot-games/sabot/internal/store"
)

const (
	keyBits = 2048

	currentKey = "current"
	nextKey    = "next"
)

// Sign returns the signature of a call's body.
func Sign(key *rsa.PrivateKey, body []byte) (string, error) {
	digest := sha256.Sum256(body)
	signature, err := rsa.SignPKCS1v15(nil, key, crypto.SHA256, digest[:])
	return base64.StdEncoding.EncodeToString(signature), err
}

// IsSigned reports whether a body has been signed with the private half of any of some keys.
func IsSigned(keys []*rsa.PublicKey, body []byte, signature string) bool {
	digest := sha256.Sum256(body)
	decoded, err := base64.StdEncoding.DecodeString(signature)
	verifies := func(key *rsa.PublicKey) bool {
		return rsa.VerifyPKCS1v15(key, crypto.SHA256, digest[:], decoded) == nil
	}
	return err == nil && slices.ContainsFunc(keys, verifies)
}

// PublicPEM returns the public half of a key, as the protocol passes it around.
func PublicPEM(key *rsa.PrivateKey) string {
	der, _ := x509.MarshalPKIXPublicKey(&key.PublicKey) // An RSA key always encodes.
	return string(pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: der}))
}

// Keys keeps the key that signs the calls to all wallets. It makes that key when it is first needed.
//
// A key is replaced in two steps, so that no call is refused meanwhile. The next key is published, and signs nothing until an admin
// switches to it. Between the two, the operators make their wallets accept both.
type Keys struct {
	Store *store.Store

	loading sync.Mutex
	signing atomic.Pointer[storedKey]
}

type storedKey struct {
	*rsa.PrivateKey
	pem    string
	madeAt time.Time
}

// PublicKeys is the public halves of the signing keys.
type PublicKeys struct {
	Current string    `json:"public_key" doc:"The PEM that checks Sabot's calls to a wallet."`
	MadeAt  time.Time `json:"made_at"`
	Next    string    `json:"next_public_key,omitempty" doc:"The key that will replace it. Accept both."`
}

func readKey(tx *store.Tx, role string, known *storedKey) (*storedKey, error) {
	var key storedKey
	err := tx.One(`SELECT private_key, made_at FROM signing_keys WHERE role = ?`, []any{role}, &key.pem, store.TimeColumn(&key.madeAt))
	if err != nil || known != nil && known.pem == key.pem {
		return known, err
	}
	block, _ := pem.Decode([]byte(key.pem))
	if block == nil {
		return nil, errors.New("the stored signing key is damaged")
	}
	key.PrivateKey, err = x509.ParsePKCS1PrivateKey(block.Bytes)
	return &key, err
}

// add makes a key for a role, unless there is one. It logs that under a name, if it is given one.
func (k *Keys) add(ctx context.Context, role, by string) error {
	key, err := rsa.GenerateKey(rand.Reader, keyBits)
	if err != nil {
		return err
	}
	text := pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})
	return k.Store.Write(ctx, func(tx *store.Tx) error {
		const query = `INSERT INTO signing_keys (role, private_key, made_at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING RETURNING role`
		if err := tx.One(query, []any{role, string(text), store.Now().UnixMilli()}, &role); err != nil || by == "" {
			return store.IgnoreNotFound(err)
		}
		return tx.Log(store.AuditEntry{Actor: by, Action: "add-signing-key", Subject: "signing key"})
	})
}

func (k *Keys) current(ctx context.Context) (*rsa.PrivateKey, error) {
	if k.signing.Load() == nil {
		if err := k.load(ctx); err != nil {
			return nil, err
		}
	}
	return k.signing.Load().PrivateKey, nil
}

func (k *Keys) load(ctx context.Context) error {
	k.loading.Lock()
	defer k.loading.Unlock()
	read := func(tx *store.Tx) (*storedKey, error) { return readKey(tx, currentKey, k.signing.Load()) }
	key, err := store.Get(ctx, k.Store, read)
	if errors.Is(err, store.ErrNotFound) {
		if err = k.add(ctx, currentKey, ""); err == nil {
			key, err = store.Get(ctx, k.Store, read)
		}
	}
	if err == nil {
		k.signing.Store(key)
	}
	return err
}

// follow notices a switch that was made on another node.
func (k *Keys) follow(ctx context.Context) {
	if k.signing.Load() != nil {
		_ = k.load(ctx) // The next call tries again.
	}
}

// Public returns the public keys as they are stored.
func (k *Keys) Public(ctx context.Context) (PublicKeys, error) {
	if err := k.load(ctx); err != nil {
		return PublicKeys{}, err
	}
	current := k.signing.Load()
	keys := PublicKeys{Current: PublicPEM(current.PrivateKey), MadeAt: current.madeAt}
	next, err := store.Get(ctx, k.Store, func(tx *store.Tx) (*storedKey, error) { return readKey(tx, nextKey, nil) })
	if err == nil {
		keys.Next = PublicPEM(next.PrivateKey)
	}
	return keys, store.IgnoreNotFound(err)
}

// AddNext publishes a key to replace the present one, unless there is such a key already.
func (k *Keys) AddNext(ctx context.Context, by string) error {
	return errors.Join(k.load(ctx), k.add(ctx, nextKey, by))
}

// Switch signs with the next key from now on, and deletes the present one. Without a next key it does nothing, so it can be sent twice.
func (k *Keys) Switch(ctx context.Context, by string) error {
	err := k.Store.Write(ctx, func(tx *store.Tx) error {
		if _, err := readKey(tx, nextKey, nil); err != nil {
			return store.IgnoreNotFound(err)
		}
		return errors.Join(
			tx.Exec(`DELETE FROM signing_keys WHERE role = ?`, currentKey),
			tx.Exec(`UPDATE signing_keys SET role = ?`, currentKey),
			tx.Log(store.AuditEntry{Actor: by, Action: "switch-signing-key", Subject: "signing key"}),
		)
	})
	return errors.Join(err, k.load(ctx))
}
