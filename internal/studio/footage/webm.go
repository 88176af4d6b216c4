package footage

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"time"

	"github.com/at-wat/ebml-go"
	"github.com/at-wat/ebml-go/webm"
)

// webMFiles writes VP8. Its times are in milliseconds, and a fragment is one cluster.
type webMFiles struct{}

func (webMFiles) name() string { return "webm" }

// longestCluster keeps the times within a cluster inside their 16 bits.
const longestCluster = 30 * time.Second

// opusHead is the header of RFC 7845 for two channels at 48 kHz.
var opusHead = []byte("OpusHead\x01\x02\x00\x00\x80\xbb\x00\x00\x00\x00\x00")

// segmentHead is all of a segment but its clusters.
type segmentHead struct {
	Info   webm.Info   `ebml:"Info"`
	Tracks webm.Tracks `ebml:"Tracks"`
	Cues   *cues       `ebml:"Cues"`
}

// cues is the index of a clip. Its positions have a fixed size, so that it can stand before the clusters which it points to.
type cues struct {
	Points []cuePoint `ebml:"CuePoint"`
}

type cuePoint struct {
	Time     uint64 `ebml:"CueTime"`
	Position struct {
		Track   uint64 `ebml:"CueTrack"`
		Cluster uint64 `ebml:"CueClusterPosition,size=8"`
	} `ebml:"CueTrackPositions"`
}

type cluster struct {
	Cluster webm.Cluster `ebml:"Cluster"`
}

func marshal[Element any](element Element) ([]byte, error) {
	var file bytes.Buffer
	err := ebml.Marshal(&element, &file)
	return file.Bytes(), err
}

func headOf(first Frame, hasSound bool) segmentHead {
	const pictures, sound = 1, 2
	head := segmentHead{Info: webm.Info{TimecodeScale: uint64(time.Millisecond), MuxingApp: "Sabot", WritingApp: "Sabot"}}
	head.Tracks.TrackEntry = []webm.TrackEntry{
		{TrackNumber: pictureTrack, TrackUID: pictureTrack, TrackType: pictures, CodecID: "V_VP8", Video: sizeOf(first.Data)},
	}
	if hasSound {
		head.Tracks.TrackEntry = append(head.Tracks.TrackEntry, webm.TrackEntry{
			TrackNumber: soundTrack, TrackUID: soundTrack, TrackType: sound, CodecID: "A_OPUS", CodecPrivate: opusHead,
			Audio: &webm.Audio{SamplingFrequency: soundRate, Channels: soundChannels},
		})
	}
	return head
}

// vp8KeyHeader is the length of a key frame's header, which ends with the width and the height (RFC 6386).
const vp8KeyHeader = 10

func sizeOf(keyFrame []byte) *webm.Video {
	const sizeBits = 0x3FFF
	var header [vp8KeyHeader]byte
	copy(header[:], keyFrame)
	width, height := binary.LittleEndian.Uint16(header[6:]), binary.LittleEndian.Uint16(header[8:])
	return &webm.Video{PixelWidth: uint64(width & sizeBits), PixelHeight: uint64(height & sizeBits)}
}

// start returns the start of a file. The segment's size is left open, so that clusters can follow.
func (h segmentHead) start() ([]byte, error) {
	return marshal(struct {
		Header  *webm.EBMLHeader `ebml:"EBML"`
		Segment segmentHead      `ebml:"Segment,size=unknown"`
	}{webm.DefaultEBMLHeader, h})
}

func (webMFiles) header(first Frame) ([]byte, error) { return headOf(first, true).start() }

func (webMFiles) fragment(start time.Time, frames []Frame) ([]byte, error) {
	written := webm.Cluster{Timecode: uint64(frames[0].At.Sub(start).Milliseconds())}
	for _, frame := range frames {
		block := ebml.Block{
			TrackNumber: pictureTrack, Timecode: int16(frame.At.Sub(frames[0].At).Milliseconds()),
			Keyframe: frame.IsKey || frame.IsSound, Data: [][]byte{frame.Data},
		}
		if frame.IsSound {
			block.TrackNumber = soundTrack
		}
		written.SimpleBlock = append(written.SimpleBlock, block)
	}
	return marshal(cluster{written})
}

func (w webMFiles) clip(frames []Frame) ([]byte, error) {
	start := frames[0].At
	head := headOf(frames[0], slices.ContainsFunc(frames, func(frame Frame) bool { return frame.IsSound }))
	head.Info.Duration = float64((frames[len(frames)-1].At.Sub(start) + lastFrameLength).Milliseconds())
	head.Cues = &cues{}
	var clusters []byte
	for len(frames) > 0 {
		if frames[0].IsKey {
			point := cuePoint{Time: uint64(frames[0].At.Sub(start).Milliseconds())}
			point.Position.Track = pictureTrack
			point.Position.Cluster = uint64(len(clusters))
			head.Cues.Points = append(head.Cues.Points, point)
		}
		length := clusterLength(frames)
		written, err := w.fragment(start, frames[:length])
		if err != nil {
			return nil, err
		}
		clusters = append(clusters, written...)
		frames = frames[length:]
	}
	// Positions count from the start of the segment's content.
	beforeClusters, measureErr := marshal(head)
	for i := range head.Cues.Points {
		head.Cues.Points[i].Position.Cluster += uint64(len(beforeClusters))
	}
	file, err := head.start()
	return append(file, clusters...), errors.Join(measureErr, err)
}

// clusterLength returns how many of the frames go into the next cluster. Each key frame starts one, so that a player can seek to it.
func clusterLength(frames []Frame) int {
	for i, frame := range frames[1:] {
		if frame.IsKey || frame.At.Sub(frames[0].At) > longestCluster {
			return i + 1
		}
	}
	return len(frames)
}

func readWebM(file []byte, start time.Time) (footage Footage, _ error) {
	var read struct {
		Segment webm.SegmentStream `ebml:"Segment,size=unknown"`
	}
	err := ebml.Unmarshal(bytes.NewReader(file), &read, ebml.WithMaxLeafElementSize(uint64(len(file)+1)))
	clusters := read.Segment.Cluster
	if len(clusters) == 0 {
		return footage, err
	}
	// The library returns what there is of a cluster that is cut short, down to half a frame. Only a whole one comes out
	// the same when it is written again.
	if last, err := marshal(cluster{clusters[len(clusters)-1]}); err != nil || !bytes.Contains(file, last) {
		clusters = clusters[:len(clusters)-1]
	}
	for _, cluster := range clusters {
		for _, block := range cluster.SimpleBlock {
			at := wholeMillis(start.Add(time.Duration(int64(cluster.Timecode)+int64(block.Timecode)) * time.Millisecond))
			isSound := block.TrackNumber == soundTrack
			frame := Frame{At: at, IsSound: isSound, IsKey: !isSound && block.Keyframe, Data: slices.Concat(block.Data...)}
			footage.Frames = append(footage.Frames, frame)
		}
	}
	return footage, nil
}
