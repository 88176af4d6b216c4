package main

import (
	"crypto"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"slices"
)

const signatureHeader = "X-Hub88-Signature"

func sign(key *rsa.PrivateKey, body []byte) (string, error) {
	digest := sha256.Sum256(body)
	signature, err := rsa.SignPKCS1v15(nil, key, crypto.SHA256, digest[:])
	return base64.StdEncoding.EncodeToString(signature), err
}

// isSigned checks the exact bytes of the body.
func isSigned(keys []*rsa.PublicKey, body []byte, signature string) bool {
	digest := sha256.Sum256(body)
	decoded, _ := base64.StdEncoding.DecodeString(signature) // What cannot be decoded does not verify.
	return slices.ContainsFunc(keys, func(key *rsa.PublicKey) bool {
		return rsa.VerifyPKCS1v15(key, crypto.SHA256, digest[:], decoded) == nil
	})
}

func publicKeysIn(text string) (keys []*rsa.PublicKey) {
	for block, rest := pem.Decode([]byte(text)); block != nil; block, rest = pem.Decode(rest) {
		parsed, _ := x509.ParsePKIXPublicKey(block.Bytes)
		if key, isRSA := parsed.(*rsa.PublicKey); isRSA {
			keys = append(keys, key)
		}
	}
	return keys
}

func publicPEM(key *rsa.PrivateKey) string {
	der, _ := x509.MarshalPKIXPublicKey(&key.PublicKey) // An RSA key always encodes.
	return string(pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: der}))
}
