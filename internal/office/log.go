package office

import (
	"regexp"
	"strconv"

	"github.com/sabot-games/sabot/internal/ledger"
	"github.com/sabot-games/sabot/internal/store"
)

// logLine is a line of the audit log. The log knows a player by number only, so the page adds their current nickname.
type logLine struct {
	store.Deed

	// Round and Player are what the line's subject names, if anything, and Rest is the remainder of the subject.
	Round    string
	Player   ledger.PlayerID
	Nickname string
	Rest     string
}

// subjectParts divides subjects such as "round dice.4, player 7" and "player 7 at table studio". What staff do
// before a table's first round is logged with round 0, which has no page to link to.
var subjectParts = regexp.MustCompile(`(?s)^(?:round ([^\s,]+\.[1-9]\d*)(?:, |$))?(?:player (\d+))?(.*)$`)

func (o *Office) log(v visit) (answer, error) {
	lines, err := store.Get(v.Context(), o.Store, func(tx *store.Tx) ([]logLine, error) {
		deeds, err := tx.Deeds(v.FormValue("q"), v.cursor(), pageLength+1)
		if err != nil {
			return nil, err
		}
		return logLinesOf(tx, deeds)
	})
	page := pageOf(v, lines, func(line logLine) int64 { return line.ID })
	return show("log", "Audit log", map[string]any{"Query": v.FormValue("q"), "Deeds": page}), err
}

func logLinesOf(tx *store.Tx, deeds []store.Deed) ([]logLine, error) {
	lines := make([]logLine, len(deeds))
	named := make([]ledger.PlayerID, len(deeds))
	for i, deed := range deeds {
		parts := subjectParts.FindStringSubmatch(deed.Subject)
		player, _ := strconv.ParseInt(parts[2], 10, 64) // A subject without a player gives 0, which nobody has.
		named[i] = ledger.PlayerID(player)
		lines[i] = logLine{Deed: deed, Round: parts[1], Player: named[i], Rest: parts[3]}
	}
	players, err := tx.Players(named)
	for i, line := range lines {
		lines[i].Nickname = players[line.Player].Nickname
	}
	return lines, err
}
