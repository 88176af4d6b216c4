package auditlog

import (
	"testing"

	"github.com/sabot-games/sabot/internal/store"
)

func TestASubjectIsSplitIntoWhatAPageCanLinkTo(t *testing.T) {
	t.Parallel()
	for subject, want := range map[string]Line{
		"round dice.4":             {Round: "dice.4"},
		"round solo.7.2, player 7": {Round: "solo.7.2", Player: 7},
		"player 7 at table studio": {Player: 7, Rest: " at table studio"},
		"round studio.0":           {Rest: "round studio.0"},
		"staff player 7":           {Rest: "staff player 7"},
		"key two\nlines":           {Rest: "key two\nlines"},
		"":                         {},
	} {
		want.Subject = subject
		line := Line{AuditEntry: store.AuditEntry{Subject: subject}}
		line.splitSubject()
		if line != want {
			t.Errorf("%q gives %+v", subject, line)
		}
	}
}
