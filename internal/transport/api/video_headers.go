package api

import (
	"fmt"
	"mime"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/sabot-games/sabot/internal/news/wire"
)

// The media types of an offer or answer, and of further ICE candidates.
const (
	sdpType      = "application/sdp"
	fragmentType = "application/trickle-ice-sdpfrag"
)

// requireContentType returns the errors with which the API library refuses a body of any other media type.
func requireContentType(ctx huma.Context, wanted string) []error {
	if sent, _, _ := mime.ParseMediaType(ctx.Header("Content-Type")); sent == wanted {
		return nil
	}
	// The library takes the status from the first part, and the sentence from the second.
	status := wire.NewProblem(http.StatusUnsupportedMediaType, "malformed", "")
	return []error{fmt.Errorf("%w: %w", status, &huma.ErrorDetail{Location: "Content-Type", Message: "expected " + wanted})}
}

// quotedPairs escapes the text of an HTTP quoted string.
var quotedPairs = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// iceServerLinks returns the values of the Link headers that name STUN and TURN servers to a client (RFC 9725, section 4.6).
func iceServerLinks(servers []wire.ICEServer) (links []string) {
	for _, server := range servers {
		link := "<" + server.URL + `>; rel="ice-server"`
		if server.Username != "" {
			link += `; username="` + quotedPairs.Replace(server.Username) + `"; credential="` + quotedPairs.Replace(server.Credential) + `"`
		}
		links = append(links, link)
	}
	return links
}
