package wire

// Video lists the cameras that can be watched at a table with a human dealer.
type Video struct {
	Cameras map[string]Camera `json:"cameras" doc:"Those that can be watched now: main, and squeeze."`
}

// Camera tells a viewer where to watch one camera.
type Camera struct {
	WHEP string `json:"whep" doc:"A path on this server, or an outside address."`
	Take string `json:"take" doc:"Changes whenever the camera is published anew, and then viewers must connect again."`
	By   string `json:"by,omitempty" doc:"The member of staff who publishes it here."`
}

// ICEServer is a STUN or TURN server for browsers.
type ICEServer struct {
	URL        string `json:"urls" toml:"url"`
	Username   string `json:"username,omitempty" toml:"username"`
	Credential string `json:"credential,omitempty" toml:"credential"`
}
