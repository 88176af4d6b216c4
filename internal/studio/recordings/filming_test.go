package recordings

import (
	"fmt"
	"log/slog"
	"math"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/pion/rtp"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/studio/footage"
	"github.com/sabot-games/sabot/internal/studio/video"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func TestMain(m *testing.M) { servers.Main(m) }

// Filming starts half a minute before midnight, so that it crosses into another day's folder.
var began = time.Date(2025, 3, 1, 23, 59, 30, 0, time.UTC)

func at(seconds float64) time.Time {
	return began.Add(time.Duration(math.Round(seconds*1000)) * time.Millisecond)
}

func roundBetween(opened, ended float64) Round {
	return Round{ID: "t.1", Table: "t", Opened: at(opened), Ended: at(ended), HadDealer: true}
}

// filming is a camera with a clock of its own. It sends ten VP8 frames a second in two packets each, and a key frame every five seconds.
type filming struct {
	*Archive

	t        *testing.T
	recorder *Recorder
	frame    int
	sequence uint16
	// loses reports whether the second packet of a frame goes missing.
	loses func(frame int) bool
}

func startFilming(t *testing.T, folder string) *filming {
	db, err := store.Open(t.Context(), servers.Database(t), store.ToServe)
	gametest.Must(t, err)
	t.Cleanup(func() { _ = db.Close() })
	settings := config.Recording{Folder: folder, Keep: game.Duration{Duration: 24 * time.Hour}, MaxGigabytes: 1}
	f := &filming{Archive: New(settings, db, slog.New(slog.NewTextHandler(t.Output(), nil))), t: t, sequence: 65_000}
	f.loses = func(int) bool { return false }
	f.recorder = &Recorder{
		archive: f.Archive, camera: video.Camera{Table: "t", Name: "main"}, wantKeyFrame: func() {}, assembler: footage.NewAssembler("video/VP8"),
	}
	t.Cleanup(f.stop)
	return f
}

func (f *filming) send(payload []byte, isLast, isLost bool) {
	f.sequence++
	header := rtp.Header{SequenceNumber: f.sequence, Timestamp: 4_294_000_000 + uint32(f.frame*9000), Marker: isLast}
	if !isLost {
		f.recorder.take(packet{Packet: &rtp.Packet{Header: header, Payload: payload}, arrived: at(float64(f.frame) / 10)})
	}
}

// filmUntil sends the frames up to a second. A browser's padding follows some of them.
func (f *filming) filmUntil(second int) {
	for ; f.frame < 10*second; f.frame++ {
		first := append([]byte{0x10, 1}, make([]byte, 500)...)
		if f.frame%50 == 0 {
			first[1] = 0
		}
		f.send(first, false, false)
		f.send([]byte{0, byte(f.frame)}, true, f.loses(f.frame))
		if f.frame%7 == 0 {
			f.send(nil, false, false)
		}
		if f.frame%10 == 0 {
			f.recorder.tick(at(float64(f.frame) / 10))
		}
	}
}

func (f *filming) pauseUntil(second int) { f.frame = 10 * second }

func (f *filming) stop() {
	f.recorder.finishFile()
	f.Wait()
}

// wantClip describes the main camera's clip in seconds.
func (f *filming) wantClip(round Round, want string) {
	f.t.Helper()
	clips := f.Clips(f.t.Context(), round, "/clips")
	var got []string
	for _, part := range clips[0].Parts {
		got = append(got, fmt.Sprint(part.From.Sub(began).Seconds(), "-", part.To.Sub(began).Seconds()))
	}
	for _, gap := range clips[0].Gaps {
		got = append(got, fmt.Sprint(gap.Cause, " ", gap.From.Sub(began).Seconds(), "-", gap.To.Sub(began).Seconds()))
	}
	if strings.Join(got, ", ") != want {
		f.t.Errorf("the clip is %q, want %q", strings.Join(got, ", "), want)
	}
}

func (f *filming) files() []string {
	files, err := filepath.Glob(f.onDisk("t/main/*/*"))
	gametest.Must(f.t, err)
	return files
}
