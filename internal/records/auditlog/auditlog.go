// Package auditlog reads the audit log, in which every feature notes what staff have done. [store.Tx.Log] writes it.
package auditlog

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sabot-games/sabot/internal/base/plaintext"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/store"
)

// mostIncidentsSearched bounds the search for the adjustment that a line is about.
const mostIncidentsSearched = 500

const linesAtOnce = 1000

// Line is an entry of the log, with its subject taken apart so that a page can link to what it names.
type Line struct {
	store.AuditEntry

	// Round and Player are what the subject names, if anything, and Rest is the remainder of the subject.
	Round  string
	Player ledger.PlayerID
	Rest   string
	// Nickname is the player's current one. The log itself knows a player by number only.
	Nickname string
}

// Search returns the lines that contain a text, newest first. It starts at the line with the id start, or at the newest if
// start is 0.
func Search(tx *store.Tx, text string, start int64, limit int) ([]Line, error) {
	lines, err := containing(tx, text, cmp.Or(start, math.MaxInt64), limit)
	if err != nil {
		return nil, err
	}
	for i := range lines {
		lines[i].splitSubject()
		if err := lines[i].findAdjustedPlayer(tx); err != nil {
			return nil, err
		}
	}
	nicknames, err := history.Nicknames(tx, lines, func(l Line) ledger.PlayerID { return l.Player })
	for i := range lines {
		lines[i].Nickname = nicknames[i]
	}
	return lines, err
}

// containing compares the lines here, because SQL ignores case only in ASCII.
func containing(tx *store.Tx, text string, start int64, limit int) (lines []Line, _ error) {
	const query = store.SelectAuditEntries + `WHERE id <= ? ORDER BY id DESC LIMIT ?`
	for {
		read, err := store.List(tx, query, []any{start, linesAtOnce}, func(l *Line) []any { return store.AuditEntryColumns(&l.AuditEntry) })
		for _, l := range read {
			if len(lines) < limit && plaintext.Contains(l.Actor+" "+l.Action+" "+l.Subject+" "+l.Detail, text) {
				lines = append(lines, l)
			}
			start = l.ID - 1
		}
		if err != nil || len(lines) == limit || len(read) < linesAtOnce {
			return lines, err
		}
	}
}

// Restrictions returns who has blocked, muted, unblocked or unmuted a player, and why, newest first.
func Restrictions(tx *store.Tx, player ledger.PlayerID) ([]store.AuditEntry, error) {
	entries, err := tx.AuditEntriesAfter(0, store.PlayerSubject(player))
	actions := []string{"block", "unblock", "mute", "unmute"}
	return slices.DeleteFunc(entries, func(e store.AuditEntry) bool { return !slices.Contains(actions, e.Action) }), err
}

// subjectParts divides subjects such as "round dice.4, player 7" and "player 7 at table studio". It does not match round 0,
// which has no page to link to: that is the round logged for what staff do before a table's first round.
var subjectParts = regexp.MustCompile(`(?s)^(?:round ([^\s,]+\.[1-9]\d*)(?:, |$))?(?:player (\d+))?(.*)$`)

func (l *Line) splitSubject() {
	parts := subjectParts.FindStringSubmatch(l.Subject)
	player, _ := strconv.ParseInt(parts[2], 10, 64) // A subject without a player gives 0, which nobody has.
	l.Round = parts[1]
	l.Player = ledger.PlayerID(player)
	l.Rest = parts[3]
}

// findAdjustedPlayer completes an adjustment's line that the first release wrote without its player. The line was written in
// the adjustment's own transaction. So it is about the round's last adjustment that has the same reason and is no later than the line.
func (l *Line) findAdjustedPlayer(tx *store.Tx) error {
	if l.Action != "adjust" || l.Player != 0 {
		return nil
	}
	incidents, err := history.IncidentsOf(tx, store.ParseRoundID(l.Round), mostIncidentsSearched)
	for _, incident := range incidents {
		if incident.Kind == l.Action && !incident.At.After(l.At) && strings.HasPrefix(l.Detail, incident.Reason) {
			l.Player = incident.Player
		}
	}
	return err
}

// LastID returns the id of the newest line, or 0. A form keeps it, so that its handler can tell what was done after it was shown.
func LastID(tx *store.Tx) (int64, error) {
	var id int64
	err := tx.One(`SELECT coalesce(max(id), 0) FROM staff_log`, nil, &id)
	return id, err
}

// DoneToPlayerSince returns the newest line after the id seen in which an action, such as "block", was done to a player.
// It returns [store.ErrNotFound] if there is none.
func DoneToPlayerSince(tx *store.Tx, seen int64, action string, player ledger.PlayerID) (store.AuditEntry, error) {
	later, err := tx.AuditEntriesAfter(seen, store.PlayerSubject(player))
	if err != nil {
		return store.AuditEntry{}, err
	}
	for _, entry := range later {
		if entry.Action == action {
			return entry, nil
		}
	}
	return store.AuditEntry{}, store.ErrNotFound
}
