package wire

import "time"

// Video lists the cameras that can be watched at a table with a human dealer.
type Video struct {
	Cameras     map[string]Camera `json:"cameras" doc:"Those that can be watched now: main, and squeeze."`
	NeedsGrants bool              `json:"needs_grants,omitempty" doc:"Cameras are published to MediaMTX, with a grant from this server."`
}

// Camera tells a viewer where to watch one camera.
type Camera struct {
	WHEP string `json:"whep" doc:"A path on this server, or an outside address."`
	Take string `json:"take" doc:"Changes whenever the camera is published anew, and then viewers must connect again."`
	By   string `json:"by,omitempty" doc:"The member of staff who publishes it here."`

	Stalled bool   `json:"stalled,omitempty" doc:"It is connected, but has sent no picture for some seconds."`
	Grants  string `json:"grants,omitempty" doc:"If the address needs a token: the path on this server to POST to for one."`
}

// Grant lets its holder start to publish or to watch one camera at MediaMTX.
type Grant struct {
	URL       string    `json:"url" doc:"The WHIP or WHEP address."`
	Token     string    `json:"token" doc:"The bearer token for the offer."`
	ExpiresAt time.Time `json:"expires_at" doc:"A session that has started by then goes on."`
}

// Clips is the recordings of a round.
type Clips struct {
	Clips []Clip `json:"clips" doc:"One for each camera. There is none if the round was not filmed, or the caller may not see it."`
}

// Clip is one camera's recording of a round.
type Clip struct {
	Camera string     `json:"camera" enum:"main,squeeze"`
	Parts  []ClipPart `json:"parts" doc:"In order. A gap, or a length of two minutes, starts another."`
	Gaps   []ClipGap  `json:"gaps" doc:"The times of the round for which there is no picture."`
}

// ClipPart is one video file.
type ClipPart struct {
	From time.Time `json:"from" doc:"When its first frame reached the server. That can be a little before the round opened."`
	To   time.Time `json:"to"`
	URL  string    `json:"url" doc:"A path on this server. The file is WebM or MP4."`
}

// ClipGap is a time of more than a second without a picture.
type ClipGap struct {
	From  time.Time `json:"from"`
	To    time.Time `json:"to"`
	Cause string    `json:"cause" enum:"not-recorded,being-written,too-long,unreadable,deleted,altered,missing"`
}

// ICEServer is a STUN or TURN server for browsers.
type ICEServer struct {
	URL        string `json:"urls" toml:"url"`
	Username   string `json:"username,omitempty" toml:"username"`
	Credential string `json:"credential,omitempty" toml:"credential"`
}
