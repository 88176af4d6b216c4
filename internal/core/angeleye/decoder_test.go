package angeleye

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/shoereader"
)

func describe(signals []shoereader.Signal) string {
	var lines []string
	for _, s := range signals {
		line := string(s.Kind)
		if s.Place != 0 {
			line += fmt.Sprint(" ", s.Place)
		}
		if s.Card != 0 {
			line += " " + s.Card.String()
		}
		if s.Verdict.Winner != "" {
			line += fmt.Sprint(" ", s.Verdict)
		}
		lines = append(lines, strings.TrimSpace(line+" "+s.Error))
	}
	return strings.Join(lines, ", ")
}

func bytesOf(written string) []byte {
	line, _ := hex.DecodeString(strings.ReplaceAll(written, " ", ""))
	return line
}

func framed(seq, kind byte, payload ...byte) []byte {
	return frame{seq, kind, string(payload)}.encode()
}

// aRound is Player's 9S KD against Banker's 7H 7C, byte by byte.
var aRound = []string{
	"05 31 44 81 B9 03 34 45", "05 32 44 91 C7 03 32 33", "05 33 44 82 9D 03 36 42", "05 34 44 92 A7 03 34 36",
	"05 35 47 92 03 45 33", "05 36 50 03 36 35",
}

func TestARoundIsReadThroughNoiseAndCopiesInPiecesOfAnySize(t *testing.T) {
	var line []byte
	for i, written := range aRound {
		damaged := bytesOf(written)
		damaged[i] ^= 0x10
		line = slices.Concat(line, []byte{0xFF, start, end, '1'}, damaged, bytesOf(written), []byte{start, '7'}, bytesOf(written))
	}
	for size := 1; size <= len(line); size++ {
		var decoder Decoder
		var signals []shoereader.Signal
		for piece := range slices.Chunk(line, size) {
			signals = append(signals, decoder.Decode(piece)...)
		}
		if got := describe(signals); got != "drawn 1 9S, drawn 2 7H, drawn 3 KD, drawn 4 7C, result {player false true}" {
			t.Fatalf("in pieces of %d: %s", size, got)
		}
	}
}

func TestTheEncoderWritesThatRound(t *testing.T) {
	var line, want bytes.Buffer
	encoder := Encoder{Line: &line}
	cards, _ := card.ParseAll("9S 7H KD 7C")
	for i, c := range cards {
		encoder.Draw(i+1, c)
	}
	encoder.Result(shoereader.Verdict{Winner: "player", BankerPair: true})
	for _, written := range aRound {
		want.Write(slices.Repeat(bytesOf(written), 3))
	}
	if !bytes.Equal(line.Bytes(), want.Bytes()) {
		t.Errorf("got % X", line.Bytes())
	}
}

func TestWhatFramesMean(t *testing.T) {
	on := framed('0', 'S')
	for _, c := range []struct {
		frames [][]byte
		want   string
	}{
		{[][]byte{bytesOf("05 31 44 81 80 03 37 37")}, "drawn 1"},
		{[][]byte{bytesOf("05 36 49 81 B2 03 34 46")}, "face 1 2S"},
		{[][]byte{framed('1', 'D', 0x83, 0x91), framed('2', 'R', 0x93, 0xCD)}, "drawn 5 AD, drawn 6 KH"},
		{[][]byte{framed('1', 'D', 0xC0, 0xA2), framed('2', 'D', 0xD1, 0xB5), framed('3', 'D', 0xA2, 0xB6)}, "new-shoe 2C"},
		{[][]byte{framed('1', 'd', 0x81, 0xB5), framed('2', 'i', 0x81, 0xB5)}, "overdrawn, thrown-away 5S"},
		{[][]byte{framed('1', 'E', 0xC2), framed('2', 'e', 0x82), framed('3', 'E', 0xBF)}, "error overdraw, error, error other"},
		{[][]byte{framed('1', 'G', 0xA3), framed('2', 'G', 0xC1)}, "result {tie true true}, result {banker true false}"},
		{[][]byte{framed('1', 'G', 0xF0), framed('2', 'G', 0xB0)}, "result {forced false false}, result {forced false false}"},
		{[][]byte{framed('9', 'C'), framed('1', 'X', 0x80), framed('2', 'C')}, "cut-card, cut-card"},
		{[][]byte{framed('1', 'C'), framed('3', 'C')}, "cut-card, frames-lost, cut-card"},
		{[][]byte{framed('1', 'C'), framed('1', 'P')}, "cut-card, frames-lost"},
		{[][]byte{framed('5', 'P'), on, on, on, on, on, on, framed('1', 'P')}, "power-on, power-on"},
		{[][]byte{framed('1', 'D', 0x81)}, "frames-lost"},
		{[][]byte{framed('1', 'D', 0x81, 0x39), framed('A', 'C'), bytesOf("05 31 44 81 B9 03 34 65")}, ""},
		{[][]byte{framed('1', 'D', 0x81, 0xB9, 0x80, 0x80, 0x80, 0x80, 0x80)}, ""},
	} {
		if got := describe(new(Decoder).Decode(slices.Concat(c.frames...))); got != c.want {
			t.Errorf("% X gives %q, want %q", c.frames, got, c.want)
		}
	}
}

func hasAFace(signals []shoereader.Signal) bool {
	return slices.ContainsFunc(signals, func(signal shoereader.Signal) bool { return signal.Card != 0 })
}

// FuzzDecoder takes its input both as noise and as the payloads of well-formed frames, because few inputs have a right checksum.
func FuzzDecoder(f *testing.F) {
	f.Add(bytesOf(strings.Join(aRound, "")), uint8(3))
	f.Add([]byte("1D\xd1\xb92d\x81\xb53I\xa1\xb5"), uint8(0))
	f.Fuzz(func(t *testing.T, input []byte, cut uint8) {
		line := slices.Clone(input)
		for four := range slices.Chunk(input[:len(input)/4*4], 4) {
			kind, place := four[1]|0x40, four[2]|payloadBit
			wellFormed := framed('0'+four[0]%10, kind, place, four[3]|payloadBit)
			line = append(line, wellFormed...)
			isBurnt := kind != thrownAway && (place>>4 == 0xD || place>>4 == 0xA)
			if (isBurnt || kind == overdrawn) && hasAFace(new(Decoder).Decode(wellFormed)) {
				t.Errorf("% X gives a secret face away", wellFormed)
			}
		}
		whole := new(Decoder).Decode(line)
		var decoder Decoder
		at := min(int(cut), len(line))
		if inTwo := append(decoder.Decode(line[:at]), decoder.Decode(line[at:])...); !slices.Equal(inTwo, whole) {
			t.Errorf("in one piece: %s; in two: %s", describe(whole), describe(inTwo))
		}
		for _, signal := range whole {
			if signal.Card != 0 && !signal.Card.Valid() || signal.Place < 0 || signal.Place > 6 {
				t.Errorf("got %+v", signal)
			}
		}
		after := decoder.Decode(slices.Concat(framed('8', 'P'), bytesOf(aRound[0])))
		if !strings.HasSuffix(describe(after), "drawn 1 9S") || len(decoder.framer.line) > longestFrame {
			t.Errorf("a good frame then gives %q", describe(after))
		}
	})
}
