package office

import (
	"bytes"
	"mime"
	"net/http"
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/studio/recordings"
)

// shownClips is a round's recordings on its page.
type shownClips []recordings.Clip

// clipsOf returns a round's clips, whose parts are served below the address of the page that is being visited.
func (o *Office) clipsOf(r *http.Request, round wire.PlayedRound) shownClips {
	return o.Archive.Clips(r.Context(), recordings.RoundOf(round), r.URL.EscapedPath()+"/clips")
}

// Shows reports whether any camera has a picture of a moment.
func (clips shownClips) Shows(at time.Time) bool {
	for _, clip := range clips {
		for _, part := range clip.Parts {
			if !at.Before(part.From) && !at.After(part.To) {
				return true
			}
		}
	}
	return false
}

// stretch is either a part of a clip or a gap in it.
type stretch struct {
	from time.Time
	Part *wire.ClipPart
	Gap  *wire.ClipGap
}

// InOrder returns a clip's parts with its gaps between them.
func (shownClips) InOrder(clip recordings.Clip) (stretches []stretch) {
	for _, part := range clip.Parts {
		stretches = append(stretches, stretch{from: part.From, Part: &part})
	}
	for _, gap := range clip.Gaps {
		stretches = append(stretches, stretch{from: gap.From, Gap: &gap})
	}
	slices.SortStableFunc(stretches, func(a, b stretch) int { return a.from.Compare(b.from) })
	return stretches
}

var gapCauses = map[string]string{
	"not-recorded":     "Nothing was recorded",
	"being-written":    "It is still being written, so reload the page",
	"too-long":         "Only a round’s first 30 minutes are shown",
	"unreadable":       "The recordings cannot be read just now. The server’s log says why",
	recordings.Deleted: "The recording has been deleted, for its age or for lack of room",
	recordings.Altered: "The file has been changed since its hash was taken, so it is not shown",
	recordings.Missing: "The file is on record, but is not in the folder",
}

// Explain says why there is a gap.
func (shownClips) Explain(gap wire.ClipGap) string { return gapCauses[gap.Cause] }

// clipFile answers range requests, which a browser needs for seeking.
type clipFile struct {
	recordings.File

	name    string
	request *http.Request
}

func (f clipFile) send(w http.ResponseWriter) {
	w.Header().Set("Content-Type", f.MediaType)
	w.Header().Set("Content-Disposition", mime.FormatMediaType("inline", map[string]string{"filename": f.name + f.Extension}))
	http.ServeContent(w, f.request, "", time.Time{}, bytes.NewReader(f.Content))
}

// clipPart returns the part of a round's clip that a request names. A time that is no number counts as 0.
func (o *Office) clipPart(r *http.Request, round wire.PlayedRound) (clipFile, error) {
	from := numberIn(r.FormValue("from"))
	to := numberIn(r.FormValue("to"))
	file, err := o.Archive.Cut(r.Context(), recordings.RoundOf(round), r.PathValue("camera"), from, to)
	return clipFile{File: file, name: round.Round + "-" + r.PathValue("camera"), request: r}, err
}

func (o *Office) roundsClip(v visit) (answer, error) {
	round, err := o.roundInPath(v)
	if err != nil {
		return answer{}, err
	}
	file, err := o.clipPart(v.Request, round)
	return answer{file: file}, err
}
