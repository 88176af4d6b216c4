package recordings

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/studio/footage"
	"github.com/sabot-games/sabot/internal/studio/video"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func TestAClipRunsAcrossFilesFromTheKeyFrameBeforeItsRound(t *testing.T) {
	t.Parallel()
	f := startFilming(t, t.TempDir())
	f.filmUntil(200)
	f.wantClip(roundBetween(52, 70), "50-71")
	f.wantClip(roundBetween(2, 190), "0-119.9, 120-191")
	if len(f.files()) != 4 {
		t.Errorf("the files are %v", f.files())
	}

	// A request cannot reach beyond its round.
	file, err := f.Cut(t.Context(), roundBetween(52, 70), "main", 0, at(999).UnixMilli())
	gametest.Must(t, err)
	cut, err := footage.Read(file.Extension, file.Content, began)
	gametest.Must(t, err)
	for i, frame := range cut.Frames {
		if number := frame.Data[len(frame.Data)-1]; number != byte(500+i) || frame.At != at(float64(i)/10) {
			t.Fatalf("frame %d is number %d, at %s", i, number, frame.At)
		}
	}
	if len(cut.Frames) != 211 {
		t.Errorf("the clip has %d frames", len(cut.Frames))
	}
	for camera, from := range map[string]float64{"main": 72, "../main": 52} {
		if _, err := f.Cut(t.Context(), roundBetween(52, 70), camera, at(from).UnixMilli(), at(99).UnixMilli()); !errors.Is(err, ErrNoClip) {
			t.Errorf("%s from %v gets %v", camera, from, err)
		}
	}
}

func TestAPauseOrALostPacketIsAGapUntilTheNextKeyFrame(t *testing.T) {
	t.Parallel()
	f := startFilming(t, t.TempDir())
	f.loses = func(frame int) bool { return frame == 62 }
	f.filmUntil(12)
	f.pauseUntil(17)
	f.filmUntil(25)
	f.stop()
	f.wantClip(roundBetween(1, 40), "0-6.1, 10-11.9, 20-24.8, not-recorded 6.1-10, not-recorded 11.9-20, not-recorded 24.8-40")
	f.wantClip(roundBetween(100, 110), "not-recorded 100-110")
}

func TestAFileThatIsCutShortAtAnyByteKeepsItsEarlierFrames(t *testing.T) {
	t.Parallel()
	f := startFilming(t, t.TempDir())
	f.filmUntil(3)
	f.stop()
	content, err := os.ReadFile(f.files()[0])
	gametest.Must(t, err)
	whole, err := footage.Read(".webm", content, began)
	gametest.Must(t, err)
	for size := 0; size < len(content); size += 37 {
		read, _ := footage.Read(".webm", content[:size], began)
		if len(read.Frames) < size/520-11 || len(read.Frames) > 0 && !reflect.DeepEqual(read.Frames, whole.Frames[:len(read.Frames)]) {
			t.Fatalf("%d bytes give %d frames", size, len(read.Frames))
		}
	}
}

func TestAFileThatACrashLeftIsSealedOnceItIsQuiet(t *testing.T) {
	t.Parallel()
	f := startFilming(t, t.TempDir())
	f.filmUntil(10)
	for _, c := range []struct {
		after               time.Duration
		isStalledAtMediaMTX bool
		want                string
	}{{0, false, Unsealed}, {time.Minute, true, Unsealed}, {time.Minute, false, Intact}} {
		gametest.Must(t, os.Chtimes(f.files()[0], at(10), at(10)))
		f.IsAtMediaMTX = func(video.Camera) bool { return c.isStalledAtMediaMTX }
		f.Keep(t.Context(), at(10).Add(c.after))
		if clips := f.Clips(t.Context(), roundBetween(1, 5), ""); clips[0].Sources[0].State != c.want {
			t.Errorf("%+v gives %+v", c, clips)
		}
	}
}

func TestRecordingsThatCannotBeReadAreAGap(t *testing.T) {
	t.Parallel()
	f := startFilming(t, t.TempDir())
	gametest.Must(t, os.WriteFile(f.onDisk("t"), nil, 0o600))
	f.wantClip(roundBetween(1, 5), "unreadable 1-5")
}

func TestNodesThatPruneAtOnceDeleteTheExcessOnlyOnce(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		f := startFilming(t, t.TempDir())
		f.filmUntil(240)
		f.stop()
		usage, err := f.Usage(t.Context())
		gametest.Must(t, err)
		f.settings.MaxGigabytes = 0.6 * float64(usage.Bytes) / 1e9
		var nodes sync.WaitGroup
		for range 8 {
			nodes.Go(func() { New(f.settings, f.store, f.log).Keep(t.Context(), at(300)) })
		}
		nodes.Wait()
		f.wantClip(roundBetween(0, 239), "120-239.8, deleted 0-120")
	})
}

func TestAFileThatWasChangedOrRemovedIsNamedAndNotShown(t *testing.T) {
	t.Parallel()
	f := startFilming(t, t.TempDir())
	f.filmUntil(190)
	f.stop()
	files := f.files()
	content, err := os.ReadFile(files[1])
	gametest.Must(t, err)
	content[len(content)-9]++
	gametest.Must(t, errors.Join(os.WriteFile(files[1], content, 0o600), os.Remove(files[2]))) //nolint:gosec // The test has made the path.
	f.Keep(t.Context(), at(3600))
	f.wantClip(roundBetween(50, 70), "50-59.9, altered 59.9-70")
	f.wantClip(roundBetween(170, 185), "180-186, missing 170-180")
}

func TestRecordingsGoWhenTheyAreOldOrTooManyUnlessTheyAreHeld(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		f := startFilming(t, t.TempDir())
		f.filmUntil(300)
		f.stop()
		disputed := roundBetween(55, 70)
		hold := func(tx *store.Tx) error { return PutHold(tx, disputed, "Sam", "a dispute") }
		gametest.Must(t, errors.Join(f.store.Write(t.Context(), hold), f.store.Write(t.Context(), hold)))
		all := roundBetween(0, 299)

		f.Keep(t.Context(), at(200).Add(24*time.Hour))
		f.wantClip(all, "0-119.9, 180-299.8, deleted 119.9-180")

		usage, err := f.Usage(t.Context())
		gametest.Must(t, err)
		f.settings.MaxGigabytes = float64(usage.Bytes-100) / 1e9
		f.Keep(t.Context(), at(400))
		f.wantClip(all, "0-119.9, 240-299.8, deleted 119.9-240")

		f.settings.MaxGigabytes = 1e-6
		f.Keep(t.Context(), at(400))
		f.filmUntil(310)
		if usage, _ := f.Usage(t.Context()); len(f.files()) != 2 || len(usage.Troubles) != 1 || !strings.Contains(usage.Troubles[0], "held") {
			t.Errorf("with the holds over the cap, there are %v and %+v", f.files(), usage)
		}

		gametest.Must(t, f.store.Write(t.Context(), func(tx *store.Tx) error { return ReleaseHold(tx, disputed.ID, "Sam") }))
		f.Keep(t.Context(), at(400))
		f.wantClip(disputed, "deleted 55-70")
		f.filmUntil(320)
		f.wantClip(roundBetween(311, 315), "310-316")
	})
}

func TestAFullDiskStopsRecordingUntilThereIsRoomAgain(t *testing.T) {
	t.Parallel()
	for name, keepFree := range map[string]float64{"with a reserve": 0.0005, "without": 0} {
		t.Run(name, func(t *testing.T) {
			disk := servers.SmallDisk(t, 1)
			ballast := filepath.Join(disk, "ballast")
			gametest.Must(t, os.WriteFile(ballast, make([]byte, 400_000), 0o600))
			f := startFilming(t, disk)
			f.settings.KeepFreeGigabytes = keepFree
			f.filmUntil(200)
			free, err := freeBytes(disk)
			if usage, _ := f.Usage(t.Context()); err != nil || len(usage.Troubles) != 1 || free < f.settings.KeepFreeBytes()-20_000 {
				t.Errorf("%d bytes are free, and there is %+v, %v", free, usage, err)
			}
			f.wantClip(roundBetween(5, 10), "5-11")
			f.wantClip(roundBetween(190, 195), "not-recorded 190-195")

			gametest.Must(t, os.Remove(ballast))
			f.filmUntil(220)
			f.wantClip(roundBetween(205, 210), "205-211")
		})
	}
}
