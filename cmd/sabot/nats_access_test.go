package main

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nkeys"

	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

// writeTemporary returns the path of a new file.
func writeTemporary(t *testing.T, content []byte) string {
	path := filepath.Join(t.TempDir(), "file")
	gametest.Must(t, os.WriteFile(path, content, 0o600))
	return path
}

// selfSigned returns the files of a certificate for loopback that serves as authority, server and client alike.
func selfSigned(t *testing.T) (certificate, key string) {
	public, private, err := ed25519.GenerateKey(nil)
	gametest.Must(t, err)
	template := &x509.Certificate{
		NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, IsCA: true, BasicConstraintsValid: true,
	}
	template.Subject.CommonName = "test"
	signed, signErr := x509.CreateCertificate(rand.Reader, template, template, public, private)
	secret, err := x509.MarshalPKCS8PrivateKey(private)
	gametest.Must(t, errors.Join(signErr, err))
	certificate = writeTemporary(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}))
	return certificate, writeTemporary(t, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: secret}))
}

// natsAccount returns the settings file of a NATS server with one account, and the credentials file of a user in it.
func natsAccount(t *testing.T) (settings, credentials string) {
	newKey := func(kind nkeys.PrefixByte) (nkeys.KeyPair, string) {
		pair, err := nkeys.CreatePair(kind)
		gametest.Must(t, err)
		public, err := pair.PublicKey()
		gametest.Must(t, err)
		return pair, public
	}
	sign := func(claims jwt.Claims, by nkeys.KeyPair) string {
		token, err := claims.Encode(by)
		gametest.Must(t, err)
		return token
	}
	operator, operatorID := newKey(nkeys.PrefixByteOperator)
	account, accountID := newKey(nkeys.PrefixByteAccount)
	user, userID := newKey(nkeys.PrefixByteUser)
	seed, err := user.Seed()
	gametest.Must(t, err)
	userFile, err := jwt.FormatUserConfig(sign(jwt.NewUserClaims(userID), account), seed)
	gametest.Must(t, err)
	serverFile := fmt.Appendf(nil, "operator: %q\nresolver: MEMORY\nresolver_preload: {%s: %q}\n",
		sign(jwt.NewOperatorClaims(operatorID), operator), accountID, sign(jwt.NewAccountClaims(accountID), operator))
	return writeTemporary(t, serverFile), writeTemporary(t, userFile)
}

func TestNodesSignInToNATSWithCredentialsAndAClientCertificate(t *testing.T) {
	t.Parallel()
	certificate, key := selfSigned(t)
	settings, credentials := natsAccount(t)
	nats := servers.StartNATS(t, "--config", settings, "--tlsverify", "--tlscert", certificate, "--tlskey", key, "--tlscacert", certificate)
	in := install(t, studioTable).on("--database", servers.PostgresDatabase(t))

	address := []string{"--nats", "tls://" + nats.Address(), "--nats-ca", certificate}
	asClient := []string{"--nats-certificate", certificate, "--nats-key", key}
	asUser := []string{"--nats-credentials", credentials}
	serve := []string{"serve", "--listen", "127.0.0.1:0", "--config", "sabot.toml"}
	in.fails("cannot connect to NATS", slices.Concat(serve, address, asClient)...)
	in.fails("cannot connect to NATS", slices.Concat(serve, address, asUser)...)
	in.fails("missing.creds", slices.Concat(serve, address, asClient, []string{"--nats-credentials", "missing.creds"})...)
	in.fails("need --nats", slices.Concat(serve, asUser)...)

	in.serve(slices.Concat(address, asClient, asUser)...)
	// The first node owns the table, so the second gets it over NATS.
	if seen := in.serve(slices.Concat(address, asClient, asUser)...).Look(table); seen.Phase != "waiting" {
		t.Errorf("the second node sees %+v", seen.Status)
	}
}
