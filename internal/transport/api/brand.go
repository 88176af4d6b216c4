package api

import (
	"bytes"
	"net/http"
	"time"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/operators"
)

// logoPath is followed by the hash of a logo. So an address tells nothing of which operators there are, and can be cached for good.
const logoPath = "/logos/"

// brandOf returns nil for an operator whose pages look like the studio's.
func brandOf(operator *operators.Operator) *wire.Brand {
	brand := wire.Brand{Name: operator.Name, AccentColour: operator.AccentColour, FeltColour: operator.FeltColour}
	if operator.LogoHash != "" {
		brand.Logo = logoPath + operator.LogoHash
	}
	if brand == (wire.Brand{}) {
		return nil
	}
	return &brand
}

func logoHandler(directory *operators.Directory) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for _, operator := range directory.Roster().Operators() {
			if operator.LogoHash == r.PathValue("hash") {
				w.Header().Set("Cache-Control", "max-age=31536000, immutable")
				http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(operator.LogoFile()))
				return
			}
		}
		http.NotFound(w, r)
	})
}
