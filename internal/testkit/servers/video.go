package servers

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
)

func findVideoTool(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Lacks(t, name+", which scripts/video-tools installs")
	}
	return path
}

// MediaMTX is a MediaMTX server. Its Address is that of its WebRTC, for both HTTP and UDP.
type MediaMTX struct {
	daemon

	apiAddress string
}

// NewMediaMTX chooses the ports, which Sabot's settings need before MediaMTX can be given Sabot's address.
func NewMediaMTX(t testing.TB) *MediaMTX {
	t.Helper()
	findVideoTool(t, "mediamtx")
	server := daemon{t: t, port: freePort(t), ready: "[API] listener opened", halt: os.Kill}
	return &MediaMTX{daemon: server, apiAddress: fmt.Sprint("127.0.0.1:", freePort(t))}
}

// Settings returns the part of Sabot's settings that names this server.
func (m *MediaMTX) Settings() string {
	return fmt.Sprintf("[video]\nmediamtx_url = 'http://%s'\nmediamtx_api_url = 'http://%s'\n", m.Address(), m.apiAddress)
}

// StartWith starts the server from a settings file, whose addresses and folder it replaces.
func (m *MediaMTX) StartWith(settingsFile, sabotURL, recordings string) {
	m.t.Helper()
	m.command = func() *exec.Cmd {
		cmd := childCommand(findVideoTool(m.t, "mediamtx"), nil, settingsFile)
		cmd.Env = []string{
			"MTX_AUTHHTTPADDRESS=" + sabotURL + "/api/v1/mediamtx/auth", "MTX_APIADDRESS=" + m.apiAddress,
			"MTX_WEBRTCADDRESS=" + m.Address(), "MTX_WEBRTCLOCALUDPADDRESS=" + m.Address(),
			"MTX_PATHDEFAULTS_RECORDPATH=" + recordings + "/%path/%Y-%m-%d/%s-%f",
		}
		return cmd
	}
	m.t.Cleanup(m.Crash)
	m.Start()
}

// APIURL returns the address of the control API.
func (m *MediaMTX) APIURL() string { return "http://" + m.apiAddress }

// PublishWithFFmpeg sends a test picture in H.264, and a tone, to a WHIP address. It does so until the test ends, or for two minutes.
func PublishWithFFmpeg(t testing.TB, address, token string) *os.Process {
	t.Helper()
	path := findVideoTool(t, "ffmpeg")
	if muxers, _ := childCommand(path, nil, "-v", "quiet", "-muxers").Output(); !strings.Contains(string(muxers), " whip ") {
		Lacks(t, "an ffmpeg that has the whip muxer, which scripts/video-tools installs")
	}
	const flags = "-v error -nostdin -re -f lavfi -i testsrc=size=320x180:rate=10 -f lavfi -i sine -t 120 -c:v libx264 -profile:v baseline " +
		"-pix_fmt yuv420p -tune zerolatency -g 10 -c:a libopus -ar 48000 -ac 2 -f whip -authorization"
	cmd := childCommand(path, nil, append(strings.Fields(flags), token, address)...)
	cmd.Stderr = t.Output()
	must(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	return cmd.Process
}

// Probe has ffprobe decode a file, and returns the number of frames by codec. Any complaint of ffprobe's fails the test.
func Probe(t testing.TB, file string) map[string]int {
	t.Helper()
	flags := strings.Fields("-v error -count_frames -show_entries stream=codec_name,nb_read_frames -of csv=p=0")
	cmd := childCommand(findVideoTool(t, "ffprobe"), nil, append(flags, file)...)
	var complaints strings.Builder
	cmd.Stderr = &complaints
	output, err := cmd.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("ffprobe finds fault with %s: %v: %s", file, err, &complaints)
	}
	frames := map[string]int{}
	for line := range strings.FieldsSeq(string(output)) {
		codec, count, _ := strings.Cut(line, ",")
		frames[codec], _ = strconv.Atoi(count)
	}
	return frames
}
