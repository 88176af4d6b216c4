package checkpoint

import (
	"bytes"
	"cmp"
	"crypto/ed25519"
	"crypto/x509"
	"encoding/hex"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/sabot-games/sabot/internal/base/textfile"
	"github.com/sabot-games/sabot/internal/store"
)

// KeyName is the file in the data folder that has the signing key, unless another is named.
const KeyName = "checkpoint.key"

const largestFile, largestKey = 1 << 30, 1 << 20

// Signer is an Ed25519 public key, in 64 hexadecimal digits.
type Signer string

// SignerOf returns the public half of a key.
func SignerOf(key ed25519.PrivateKey) Signer {
	return Signer(hex.EncodeToString(key.Public().(ed25519.PublicKey)))
}

func (s Signer) subject() string { return "checkpoint key " + string(s) }

// file is a checkpoint as it is written. The signature is over the checkpoint's JSON without white space, so it survives
// a program that indents the file or changes its line ends.
type file struct {
	Signer     Signer          `json:"signer"`
	Signature  []byte          `json:"signature"`
	Checkpoint json.RawMessage `json:"checkpoint"`
}

// Write signs the checkpoint, and returns once its file is on the disk. A crash leaves the file as it was before.
func (c *Checkpoint) Write(path string, key ed25519.PrivateKey) error {
	signed, err := json.Marshal(c)
	if err != nil {
		return err
	}
	text, err := json.Marshal(file{Signer: SignerOf(key), Signature: ed25519.Sign(key, signed), Checkpoint: signed})
	if err != nil {
		return err
	}
	return writeWhole(path, append(text, '\n'), os.Rename)
}

// writeWhole writes a draft that only its owner can read, and has publish give it its real name.
func writeWhole(path string, content []byte, publish func(draft, path string) error) error {
	draft, err := os.CreateTemp(filepath.Dir(path), ".unfinished-*")
	if err != nil {
		return fmt.Errorf("cannot write into the folder %s: %w", filepath.Dir(path), errors.Unwrap(err))
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(content)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := publish(draft.Name(), path); err != nil {
		return err
	}
	return store.SyncFolder(filepath.Dir(path))
}

// Read returns the checkpoint in a file, if its signature holds. The caller must still decide whether to trust its Signer.
func Read(path string) (*Checkpoint, error) {
	text, err := textfile.Read(path, largestFile)
	if err != nil {
		return nil, err
	}
	var f file
	var signed bytes.Buffer
	if json.Unmarshal(text, &f) != nil || json.Compact(&signed, f.Checkpoint) != nil {
		return nil, fmt.Errorf("%s is not a checkpoint, or is damaged or cut short", path)
	}
	public, _ := hex.DecodeString(string(f.Signer))
	if len(public) != ed25519.PublicKeySize || !ed25519.Verify(public, signed.Bytes(), f.Signature) {
		return nil, fmt.Errorf("the signature of %s does not hold: its content, or the order of its keys, has been changed", path)
	}
	c := &Checkpoint{Signer: Signer(hex.EncodeToString(public))}
	if err := json.Unmarshal(signed.Bytes(), c); err != nil || c.Format != format {
		return nil, fmt.Errorf("%s has the format %.40q, and this Sabot reads %q", path, c.Format, format)
	}
	return c, nil
}

// LoadKey reads the signing key from a PEM file. If there is no such file, it makes one.
func LoadKey(path string) (ed25519.PrivateKey, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := makeKey(path); err != nil && !errors.Is(err, fs.ErrExist) {
			return nil, fmt.Errorf("cannot make the checkpoints' key: %w", err)
		}
	}
	text, err := textfile.Read(path, largestKey)
	if err != nil {
		return nil, fmt.Errorf("cannot read the checkpoints' key: %w", err)
	}
	block, _ := pem.Decode(text)
	parsed, _ := x509.ParsePKCS8PrivateKey(cmp.Or(block, &pem.Block{}).Bytes)
	key, isUsable := parsed.(ed25519.PrivateKey)
	if !isUsable {
		return nil, fmt.Errorf("%s is not an Ed25519 key in PEM, which starts with -----BEGIN PRIVATE KEY-----", path)
	}
	return key, nil
}

// makeKey links the draft instead of renaming it, so that of two processes which make a key at once, only one succeeds.
func makeKey(path string) error {
	_, key, keyErr := ed25519.GenerateKey(nil)
	der, err := x509.MarshalPKCS8PrivateKey(key)
	if err := errors.Join(keyErr, err, os.MkdirAll(filepath.Dir(path), 0o700)); err != nil {
		return err
	}
	return writeWhole(path, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}), os.Link)
}
