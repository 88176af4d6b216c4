package main

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/sabot-games/sabot/internal/games/dice52"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func TestKillsInMidSeriesLoseNoStakePositionOrCentOfThePool(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		e := newEvening(t, "dice52", "dealer = \"human\"\nbetting_time = \"1h\"\nbetween_throws = \"1h\"")
		player := func(i int) apitest.Client { return e.server.As(e.players[i]) }
		croupier := func() apitest.Client { return e.server.As(e.dealer) }
		everything := func() string {
			return gametest.JSON(t, []any{player(0).Look(table).View, player(0).Look(table).You, player(6).Look(table).You, player(0).Balance()})
		}
		croupier().Do(table, "open")
		for i := range 6 {
			player(i).Do(table, "sit", "seat", i+1)
			player(i).Do(table, "bet", "bets", apitest.Fields{"base": "5.00", "odds-4": "10.00", "odds-24": "5.00"})
		}
		player(6).Do(table, "bet", "bets", apitest.Fields{"white-6": "10.00"})

		// The kills fall on the start of the series, and on throws that pay an odds field, the first chip field and the bonus.
		lookUpsBeforeKill := map[int]int{1: 0, 4: 4, 12: 40, 52: 2}
		for field := 1; field <= 52; field++ {
			lookUps, kills := lookUpsBeforeKill[field]
			for _, command := range [][]any{{"close"}, {"roll", "dice", []int{2, 4}}, {"confirm"}, {"open"}} {
				if kills {
					e.sendAndKill(croupier().Command(table, command[0].(string), command[1:]...), lookUps)
				} else {
					croupier().Do(table, command[0].(string), command[1:]...)
				}
			}
			if field == 20 {
				before := everything()
				if e.restart(); everything() != before {
					t.Fatalf("a kill changed\n%s\nto\n%s", before, everything())
				}
			}
		}

		var view dice52.View
		gametest.Must(t, json.Unmarshal([]byte(gametest.JSON(t, croupier().Look(table).View)), &view))
		// Each seat wins 10.00 + 385.00 on the odds fields and 6,680.00 on the chip fields, and the shooter 80% of 6.00.
		got := []string{player(0).Balance(), player(5).Balance(), player(6).Balance(), view.Pool.String()}
		if want := []string{"17079.80", "17075.00", "10510.00", "1.20"}; !slices.Equal(got, want) {
			t.Errorf("the shooter, a seat, the side bettor and the pool have %v, want %v", got, want)
		}
		e.run("audit")
	})
}
