package operators

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"image"
	_ "image/jpeg" // A logo can be a JPEG.
	_ "image/png"  // A logo can be a PNG.
	"math"
	"net/http"
	"strings"
)

const (
	// LargestLogo is in bytes.
	LargestLogo = 64 << 10
	widestLogo  = 2000

	// These bounds of a colour's luminance keep the pages' text at a contrast of 4.5 to 1 or more. The accent is both the colour of
	// text on the dark background and the background of dark text. The felt has light print on it.
	darkestAccent = 0.3
	lightestFelt  = 0.1
)

// LogoOf returns the contents of a picture file as [Settings.Logo] has them.
func LogoOf(file []byte) string {
	return "data:" + http.DetectContentType(file) + ";base64," + base64.StdEncoding.EncodeToString(file)
}

// LogoFile returns the contents of the logo's file, which are empty if there is no logo.
func (s Settings) LogoFile() []byte {
	_, encoded, _ := strings.Cut(s.Logo, ";base64,")
	file, _ := base64.StdEncoding.DecodeString(encoded) // A logo that cannot be decoded is never stored.
	return file
}

func (s Settings) checkLook() error {
	if s.Logo != "" {
		file := s.LogoFile()
		size, _, err := image.DecodeConfig(bytes.NewReader(file))
		if err != nil || s.Logo != LogoOf(file) || len(file) > LargestLogo || max(size.Width, size.Height) > widestLogo {
			return wrong("logo", "must be a PNG or JPEG of up to 64 KiB and %d pixels each way. The API takes it as a data: URL", widestLogo)
		}
	}
	accent, isAccent := luminanceOf(s.AccentColour)
	felt, isFelt := luminanceOf(s.FeltColour)
	switch {
	case s.AccentColour != "" && (!isAccent || accent < darkestAccent):
		return wrong("accent_colour", `must be a light colour, written like "#e6c377", so that it can be read on the dark pages`)
	case s.FeltColour != "" && (!isFelt || felt > lightestFelt):
		return wrong("felt_colour", `must be a dark colour, written like "#0c4d39", so that the light print can be read on it`)
	}
	return nil
}

// luminanceOf returns the relative luminance of a colour such as "#e6c377", as WCAG defines it. It reports false for any other text.
func luminanceOf(colour string) (luminance float64, isColour bool) {
	digits, hasSign := strings.CutPrefix(colour, "#")
	channels, err := hex.DecodeString(digits)
	if !hasSign || err != nil || len(channels) != 3 {
		return 0, false
	}
	for i, weight := range []float64{0.2126, 0.7152, 0.0722} {
		channel := float64(channels[i]) / 255
		if channel <= 0.04045 {
			luminance += weight * channel / 12.92
		} else {
			luminance += weight * math.Pow((channel+0.055)/1.055, 2.4)
		}
	}
	return luminance, true
}
