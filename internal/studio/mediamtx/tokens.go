package mediamtx

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"strings"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/studio/video"
)

// TokenLife is how long a token can be used to start a session.
const TokenLife = 30 * time.Second

// The actions that Sabot issues tokens for, as MediaMTX names them.
const (
	Publish = "publish"
	Read    = "read"
	UseAPI  = "api"
)

// Claim is what a token allows.
type Claim struct {
	Action string       `json:"action"`
	Camera video.Camera `json:"camera,omitzero"`
	// By is set only in a token for publishing.
	By        game.Sender `json:"by,omitzero"`
	ExpiresAt time.Time   `json:"expires_at"`
}

// Token returns the claim and its signature, with a dot between them.
func (s *Server) Token(claim Claim) string {
	document, _ := json.Marshal(claim) // A claim has nothing that could fail.
	text := base64.RawURLEncoding.EncodeToString(document)
	return text + "." + s.signatureOf(text)
}

// ClaimOf returns what a token allows, and false if it is forged or has expired.
func (s *Server) ClaimOf(token string, now time.Time) (claim Claim, isValid bool) {
	text, signature, _ := strings.Cut(token, ".")
	document, err := base64.RawURLEncoding.DecodeString(text)
	if err != nil || !hmac.Equal([]byte(signature), []byte(s.signatureOf(text))) || json.Unmarshal(document, &claim) != nil {
		return Claim{}, false
	}
	return claim, now.Before(claim.ExpiresAt)
}

func (s *Server) signatureOf(text string) string {
	mac := hmac.New(sha256.New, s.key)
	mac.Write([]byte(text))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}
