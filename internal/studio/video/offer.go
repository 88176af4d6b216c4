package video

import (
	"context"
	"maps"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"github.com/pion/sdp/v3"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
)

// Offer is a WHIP or WHEP request: an SDP offer to publish or to watch a camera, and who sent it.
type Offer struct {
	SDP string
	By  game.Sender
	// IsRevoked reports whether the sender has lost access. The relay calls it periodically, and ends the session if so.
	IsRevoked func(context.Context) bool
	// Reached is the server's address at which the HTTP request arrived, if that is known.
	Reached netip.Addr
	// IsFromLoopback is set if the HTTP request came from this machine, and not through a proxy.
	IsFromLoopback bool
}

func badOffer(format string, args ...any) error {
	return refusal.Invalid("bad_offer", format, args...)
}

func unusableOffer(cause error) error {
	return badOffer("The SDP offer cannot be used: %.120s.", cause)
}

// sectionsOfKind returns an offer's "video" or "audio" sections, without those that the offer itself disables.
func sectionsOfKind(offer *sdp.SessionDescription, kind string) (sections []*sdp.MediaDescription) {
	for _, media := range offer.MediaDescriptions {
		_, isBundleOnly := media.Attribute("bundle-only")
		if media.MediaName.Media == kind && (media.MediaName.Port.Value != 0 || isBundleOnly) {
			sections = append(sections, media)
		}
	}
	return sections
}

// offersCodec reports whether a section lists the codec with the given MIME type, such as "video/VP8".
func offersCodec(media *sdp.MediaDescription, mimeType string) bool {
	return slices.ContainsFunc(media.Attributes, func(attribute sdp.Attribute) bool {
		_, encoding, _ := strings.Cut(attribute.Value, " ")
		name, _, _ := strings.Cut(encoding, "/")
		return attribute.Key == "rtpmap" && strings.EqualFold(media.MediaName.Media+"/"+name, mimeType)
	})
}

func sends(media *sdp.MediaDescription) bool {
	_, onlyReceives := media.Attribute(sdp.AttrKeyRecvOnly)
	_, isInactive := media.Attribute(sdp.AttrKeyInactive)
	return !onlyReceives && !isInactive
}

// checkPublishable refuses a WHIP offer unless all of its media can be relayed. RFC 9725 advises against accepting a part.
func checkPublishable(offer string) error {
	var parsed sdp.SessionDescription
	if err := parsed.UnmarshalString(offer); err != nil {
		return unusableOffer(err)
	}
	video, audio := sectionsOfKind(&parsed, "video"), sectionsOfKind(&parsed, "audio")
	if len(video) > 1 || len(audio) > 1 {
		return badOffer("A camera has one video track and at most one audio track.")
	}
	if len(video) == 0 || !sends(video[0]) {
		return badOffer("The SDP offer would send no video.")
	}
	relayed := slices.Sorted(maps.Keys(videoCodecs))
	if !slices.ContainsFunc(relayed, func(mimeType string) bool { return offersCodec(video[0], mimeType) }) {
		return badOffer("The video must be in one of these codecs: %s.", strings.Join(relayed, ", "))
	}
	if len(audio) == 1 && sends(audio[0]) && !offersCodec(audio[0], opus.MimeType) {
		return badOffer("The sound must be in the codec Opus.")
	}
	return nil
}

// checkWatchable refuses a WHEP offer that asks for video but lacks the camera's codec, since the relay does not transcode.
func checkWatchable(offer, mimeType string) error {
	var parsed sdp.SessionDescription
	if err := parsed.UnmarshalString(offer); err != nil {
		return unusableOffer(err)
	}
	if video := sectionsOfKind(&parsed, "video"); len(video) > 0 && !offersCodec(video[0], mimeType) {
		return badOffer("The camera sends %s, and the SDP offer does not have that codec.", mimeType)
	}
	return nil
}

var (
	candidateLine  = regexp.MustCompile(`(?m)^a=(candidate:|end-of-candidates).*\n?`)
	credentialLine = regexp.MustCompile(`(?m)^a=ice-(?:ufrag|pwd):\S+`)
	sdpFragment    = regexp.MustCompile(`^([a-z]=.*\n?)+\s*$`)
)

// withoutCandidates removes the peer's addresses from its offer. The relay learns a peer's address from the connectivity
// checks that it receives, so an offer cannot make it send packets to a third party or look up a host name.
func withoutCandidates(offer string) string {
	return candidateLine.ReplaceAllString(offer, "")
}

// checkTrickled refuses an SDP fragment (RFC 8840) that is malformed, or that restarts ICE by changing the offer's credentials.
func checkTrickled(fragment, offer string) error {
	if !sdpFragment.MatchString(fragment) {
		return badOffer("The body is not an SDP fragment.")
	}
	offered := credentialLine.FindAllString(offer, -1)
	for _, credential := range credentialLine.FindAllString(fragment, -1) {
		if !slices.Contains(offered, credential) {
			return badOffer("The relay does not restart ICE. Send a new offer instead.")
		}
	}
	return nil
}
