package office

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
)

// logLine is a line of the audit log. The log knows a player by number only, so the page adds their current nickname.
type logLine struct {
	store.AuditEntry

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
		entries, err := tx.AuditEntries(v.FormValue("q"), v.cursor(), pageLength+1)
		if err != nil {
			return nil, err
		}
		return logLinesOf(tx, entries)
	})
	page := pageOf(v, lines, func(line logLine) int64 { return line.ID })
	return show("log", "Audit log", map[string]any{"Query": v.FormValue("q"), "AuditEntries": page}), err
}

func logLinesOf(tx *store.Tx, entries []store.AuditEntry) ([]logLine, error) {
	lines := make([]logLine, len(entries))
	named := make([]ledger.PlayerID, len(entries))
	for i, entry := range entries {
		parts := subjectParts.FindStringSubmatch(entry.Subject)
		player, _ := strconv.ParseInt(parts[2], 10, 64) // A subject without a player gives 0, which nobody has.
		lines[i] = logLine{AuditEntry: entry, Round: parts[1], Player: ledger.PlayerID(player), Rest: parts[3]}
		if entry.Action == "adjust" && player == 0 {
			if err := lines[i].findAdjustedPlayer(tx); err != nil {
				return nil, err
			}
		}
		named[i] = lines[i].Player
	}
	players, err := tx.Players(named)
	for i, line := range lines {
		lines[i].Nickname = players[line.Player].Nickname
	}
	return lines, err
}

// findAdjustedPlayer completes a line that the first release wrote without its player. The line was written in the same
// transaction as the adjustment, which is therefore the round's last one with that reason that is no later than the line.
func (line *logLine) findAdjustedPlayer(tx *store.Tx) error {
	incidents, err := tx.IncidentsOf(store.ParseRoundID(line.Round), mostIncidentsTold)
	for _, incident := range incidents {
		if incident.Kind == line.Action && !incident.At.After(line.At) && strings.HasPrefix(line.Detail, incident.Reason) {
			line.Player = incident.Player
		}
	}
	return err
}
