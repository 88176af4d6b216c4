package recordings

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/pion/rtp"

	"github.com/sabot-games/sabot/internal/studio/footage"
	"github.com/sabot-games/sabot/internal/studio/video"
)

const (
	// flushInterval is how often frames go to the disk, and so about the most that a crash loses.
	flushInterval = time.Second
	// fileLength is the age from which the next key frame starts a new file.
	fileLength = time.Minute
	// keyFrameInterval is how often a publisher is asked for a key frame. A browser sends none unless it is asked.
	keyFrameInterval = 5 * time.Second
	// queuedPackets is about ten seconds of video. If the disk stalls for longer, packets are dropped and the recording has a gap.
	queuedPackets = 4096
)

type packet struct {
	*rtp.Packet

	isSound bool
	arrived time.Time
}

// Recorder is the [video.Tap] of one publication. It works on a goroutine of its own, so that the disk never holds up the viewers.
// It keeps the camera's still even if recording is off.
type Recorder struct {
	archive      *Archive
	camera       video.Camera
	wantKeyFrame func()
	packets      chan packet

	assembler *footage.Assembler
	// writer is nil between files.
	writer                    *writer
	lastPicture, lastKeyFrame time.Time
}

// Record starts a recorder, which runs until the source has ended. It returns nil for a codec that cannot be recorded.
func (a *Archive) Record(source video.Source) video.Tap {
	r := &Recorder{
		archive: a, camera: source.Camera, wantKeyFrame: source.WantKeyFrame,
		packets: make(chan packet, queuedPackets), assembler: footage.NewAssembler(source.MimeType),
	}
	if r.assembler == nil {
		a.noteTrouble(r.camera, fmt.Errorf("it sends %s, and only VP8 and H.264 are recorded", source.MimeType))
		return nil
	}
	a.recorders.Go(func() { r.run(source.Ended) })
	return r
}

// Take queues a packet, and never waits.
func (r *Recorder) Take(p *rtp.Packet, isSound bool) {
	select {
	case r.packets <- packet{Packet: p, isSound: isSound, arrived: time.Now()}:
	default:
	}
}

func (r *Recorder) run(ended <-chan struct{}) {
	ticker := time.NewTicker(flushInterval)
	defer ticker.Stop()
	for {
		select {
		case p := <-r.packets:
			r.take(p)
		case now := <-ticker.C:
			r.tick(now)
		case <-ended:
			for range len(r.packets) {
				r.take(<-r.packets)
			}
			r.finishFile()
			if r.archive.IsOn() {
				r.archive.log.Info("a camera has gone off air, so its recording ends", "table", r.camera.Table, "camera", r.camera.Name)
			}
			return
		}
	}
}

func (r *Recorder) take(p packet) {
	add := r.assembler.AddPicture
	if p.isSound {
		add = r.assembler.AddSound
	}
	for _, frame := range add(p.Packet, p.arrived) {
		if frame.IsKey {
			r.takeKeyFrame(frame)
		}
		if !frame.IsSound {
			r.lastPicture = frame.At
		}
		if r.writer != nil {
			r.writer.add(frame)
		}
	}
	if !r.lastKeyFrame.IsZero() && r.assembler.WantsKeyFrame() {
		r.wantKeyFrame()
	}
}

func (r *Recorder) takeKeyFrame(frame footage.Frame) {
	r.lastKeyFrame = frame.At
	codec := r.assembler.Codec()
	r.archive.keepStill(r.camera, still{codec: codec, frame: frame})
	if r.writer != nil && frame.At.Sub(r.writer.file.start) >= fileLength {
		r.finishFile()
	}
	if r.writer == nil && r.archive.IsOn() {
		var err error
		r.writer, err = r.archive.newWriter(r.camera, codec, frame)
		r.archive.noteTrouble(r.camera, err)
	}
}

func (r *Recorder) tick(now time.Time) {
	if now.Sub(r.lastKeyFrame) > keyFrameInterval-flushInterval {
		r.wantKeyFrame()
	}
	if r.writer == nil {
		return
	}
	err := errors.Join(r.writer.flush(), r.archive.checkRoom())
	r.archive.noteTrouble(r.camera, err)
	// A file must not lie open and unchanged, or it would be taken for finished.
	if err != nil || now.Sub(r.lastPicture) > quietTime/2 {
		r.finishFile()
	}
}

// finishFile seals the file in the background. If that fails, [Archive.Keep] seals it later.
func (r *Recorder) finishFile() {
	if r.writer == nil {
		return
	}
	finished := r.writer.file
	if err := r.writer.close(); err != nil {
		r.archive.noteTrouble(r.camera, err)
	}
	r.writer = nil
	r.archive.recorders.Go(func() {
		ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
		defer cancel()
		_ = r.archive.seal(ctx, finished)
	})
}
