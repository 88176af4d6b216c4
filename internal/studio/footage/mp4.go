package footage

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"time"

	"github.com/bluenviron/mediacommon/v2/pkg/formats/fmp4"
	"github.com/bluenviron/mediacommon/v2/pkg/formats/fmp4/seekablebuffer"
	"github.com/bluenviron/mediacommon/v2/pkg/formats/mp4/codecs"
	"github.com/bluenviron/mediacommon/v2/pkg/formats/pmp4"
)

// mp4Files writes recordings as fragmented MP4, which is also what MediaMTX records.
type mp4Files struct{ picture codecs.Codec }

func (mp4Files) name() string { return "mp4" }

// tracks are in the order of [tracksOf].
func (m mp4Files) tracks() []*fmp4.InitTrack {
	return []*fmp4.InitTrack{
		{ID: pictureTrack, TimeScale: pictureRate, Codec: m.picture},
		{ID: soundTrack, TimeScale: soundRate, Codec: &codecs.Opus{ChannelCount: soundChannels}},
	}
}

func (m mp4Files) header(Frame) ([]byte, error) {
	var file seekablebuffer.Buffer
	err := fmp4.Init{Tracks: m.tracks()}.Marshal(&file)
	return file.Bytes(), err
}

func (m mp4Files) fragment(start time.Time, frames []Frame) ([]byte, error) {
	// Sequence numbers need only rise.
	part := fmp4.Part{SequenceNumber: uint32(frames[0].At.Sub(start).Milliseconds())}
	for i, ofTrack := range tracksOf(frames) {
		if track := m.tracks()[i]; len(ofTrack) > 0 {
			base := uint64(ticks(ofTrack[0].At.Sub(start), track))
			part.Tracks = append(part.Tracks, &fmp4.PartTrack{ID: track.ID, BaseTime: base, Samples: samplesOf(ofTrack, track)})
		}
	}
	var file seekablebuffer.Buffer
	err := part.Marshal(&file)
	return file.Bytes(), err
}

func (m mp4Files) clip(frames []Frame) ([]byte, error) {
	var presentation pmp4.Presentation
	for i, ofTrack := range tracksOf(frames) {
		if len(ofTrack) == 0 {
			continue
		}
		track := m.tracks()[i]
		offset := int32(ticks(ofTrack[0].At.Sub(frames[0].At), track))
		written := &pmp4.Track{ID: track.ID, TimeScale: track.TimeScale, TimeOffset: offset, Codec: track.Codec}
		for _, sample := range samplesOf(ofTrack, track) {
			written.Samples = append(written.Samples, &pmp4.Sample{
				Duration: sample.Duration, IsNonSyncSample: sample.IsNonSyncSample, PayloadSize: uint32(len(sample.Payload)),
				GetPayload: func() ([]byte, error) { return sample.Payload, nil },
			})
		}
		presentation.Tracks = append(presentation.Tracks, written)
	}
	var file bytes.Buffer
	err := presentation.Marshal(&file)
	return file.Bytes(), err
}

func ticks(d time.Duration, track *fmp4.InitTrack) int64 {
	return d.Milliseconds() * int64(track.TimeScale) / 1000
}

func samplesOf(frames []Frame, track *fmp4.InitTrack) []*fmp4.Sample {
	samples := make([]*fmp4.Sample, len(frames))
	for i, frame := range frames {
		length := lastFrameLength
		if i+1 < len(frames) {
			length = frames[i+1].At.Sub(frame.At)
		}
		duration := uint32(max(ticks(length, track), 1))
		samples[i] = &fmp4.Sample{Duration: duration, IsNonSyncSample: !frame.IsKey && !frame.IsSound, Payload: frame.Data}
	}
	return samples
}

// readMP4 takes the first track of pictures, and any Opus sound.
func readMP4(file []byte, start time.Time) (footage Footage, _ error) {
	headerEnd, fragmentsEnd := wholeBoxes(file)
	var header fmp4.Init
	var parts fmp4.Parts
	// MediaMTX puts a box of its own into the user data, which the library cannot read. It skips a box of the type "free".
	known := bytes.Replace(file[:headerEnd], []byte("udta"), []byte("free"), 1)
	if err := errors.Join(header.Unmarshal(bytes.NewReader(known)), parts.Unmarshal(file[headerEnd:fragmentsEnd])); err != nil {
		return footage, err
	}
	first := slices.IndexFunc(header.Tracks, func(track *fmp4.InitTrack) bool { return track.Codec.IsVideo() })
	if first < 0 {
		return footage, errors.New("the file has no pictures")
	}
	footage.Codec = Codec{inMP4: header.Tracks[first].Codec}
	for i, track := range header.Tracks {
		if _, isOpus := track.Codec.(*codecs.Opus); (isOpus || i == first) && track.TimeScale > 0 {
			footage.Frames = append(footage.Frames, framesOf(parts, track, start)...)
		}
	}
	return footage, nil
}

func framesOf(parts fmp4.Parts, track *fmp4.InitTrack, start time.Time) (frames []Frame) {
	isSound := !track.Codec.IsVideo()
	for _, part := range parts {
		i := slices.IndexFunc(part.Tracks, func(t *fmp4.PartTrack) bool { return t.ID == track.ID })
		if i < 0 {
			continue
		}
		tick := part.Tracks[i].BaseTime
		for _, sample := range part.Tracks[i].Samples {
			at := wholeMillis(start.Add(time.Duration(tick) * time.Second / time.Duration(track.TimeScale)))
			frames = append(frames, Frame{At: at, IsSound: isSound, IsKey: !isSound && !sample.IsNonSyncSample, Data: sample.Payload})
			tick += uint64(sample.Duration)
		}
	}
	return frames
}

// wholeBoxes returns where the header ends, and where the last whole fragment does. Each box starts with its size and its type.
func wholeBoxes(file []byte) (headerEnd, fragmentsEnd int) {
	const headSize = 8
	for offset := 0; offset+headSize <= len(file); {
		size, kind := int(binary.BigEndian.Uint32(file[offset:])), string(file[offset+4:offset+headSize])
		if size < headSize || size > len(file)-offset {
			break
		}
		offset += size
		if kind == "moov" {
			headerEnd = offset
		}
		if kind == "moov" || kind == "mdat" {
			fragmentsEnd = offset
		}
	}
	return headerEnd, fragmentsEnd
}
