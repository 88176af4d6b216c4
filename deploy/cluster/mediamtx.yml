# MediaMTX as Sabot's video relay and recorder. See docs/guides/mediamtx.md.

# Sabot decides who may publish, watch and use the control API. By default, MediaMTX would let anyone publish and watch.
authMethod: http
authHTTPAddress: http://proxy:8080/api/v1/mediamtx/auth
authHTTPExclude: []

api: true
apiAddress: :9997

webrtc: true
webrtcAddress: :8889
webrtcLocalUDPAddress: :8189
webrtcIPsFromInterfaces: false
webrtcAdditionalHosts: [127.0.0.1] # the address at which browsers reach this server

# These protocols are on by default, and Sabot uses none of them.
rtsp: false
rtmp: false
hls: false
srt: false

pathDefaults:
  record: true
  # This is the layout that Sabot reads. The folder is its recording.folder.
  recordPath: /recordings/%path/%Y-%m-%d/%s-%f
  recordFormat: fmp4
  recordPartDuration: 1s
  recordSegmentDuration: 1m
  # Sabot deletes old recordings, because it knows which ones are held.
  recordDeleteAfter: 0s

paths:
  "~^[^/]+/(main|squeeze)$":
