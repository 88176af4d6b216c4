package reports_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/records/reports"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/tabletest"
)

type fields = map[string]any

func TestAReportIsRightAcrossAChangeToSummerTime(t *testing.T) {
	berlin, err := time.LoadLocation("Europe/Berlin")
	gametest.Must(t, err)
	studio := gametest.Table(t, "t", "baccarat", "dealer = \"human\"\nburn = false\nbetting_time = \"1h\"")
	room := tabletest.Open(t, t.TempDir(), 1000_00, studio)
	gametest.Must(t, room.DB.PlanCalendar(t.Context(), berlin, time.Date(2099, 3, 20, 0, 0, 0, 0, time.UTC)))
	dealerDoes := func(command string, more fields) {
		room.Do(0, gametest.Order{Sender: gametest.Dealer, Type: command, Fields: more})
	}
	dealerDoes("new-shoe", nil)

	// Sunday, 29 March has 23 hours, from 23:00 UTC on Saturday to 22:00. Each stake is lost, and is twice the one before.
	clock := time.Now()
	for i, utc := range []string{"03-28 22:58", "03-28 23:01", "03-29 01:30", "03-29 21:58", "03-29 22:01"} {
		at, err := time.Parse("2006-01-02 15:04", "2099-"+utc)
		gametest.Must(t, err)
		room.MoveClock(at.Sub(clock))
		clock = at
		dealerDoes("open", nil)
		room.Do(0, gametest.Order{Sender: game.PlayerSender(1), Type: "bet", Fields: fields{"bets": fields{"tie": fmt.Sprint(1 << i)}}})
		dealerDoes("close", nil)
		for _, card := range []string{"9S", "2H", "KD", "5C"} {
			dealerDoes("card", fields{"card": card})
		}
		dealerDoes("confirm", nil)
	}
	// A void on Monday takes its round out of Sunday, although that round was on Saturday in UTC.
	room.Do(0, gametest.Order{Sender: gametest.Supervisor, Type: "void", Fields: fields{"of": "t.2", "reason": "a misdeal"}})

	var got string
	for _, date := range []string{"2099-03-28", "2099-03-29", "2099-03-30"} {
		gametest.Must(t, room.DB.Read(t.Context(), func(tx *store.Tx) error {
			report, err := reports.Read(tx, reports.Period{date}, "")
			gametest.Must(t, err)
			dealers, err := reports.ByDealer(tx, reports.Period{date}, "")
			got += fmt.Sprintf("%s %s %d/%d, ", report.Total().Stakes, report.Total().GGR(), dealers[0].Voided, dealers[0].Rounds)
			return err
		}))
	}
	if want := "1.00 1.00 0/1, 12.00 14.00 1/3, 16.00 14.00 0/1, "; got != want {
		t.Errorf("the days have %s\nwant %s", got, want)
	}
	room.Audit()
}
