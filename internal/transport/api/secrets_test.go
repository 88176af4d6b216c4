package api_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

// evening is a table at which the test records everything that anyone receives.
type evening struct {
	casino

	dealer, supervisor, player apitest.Client
	stream                     *apitest.Stream
	toPlayer, toStaff          strings.Builder
}

// times matches the timestamps, which are the only thing that two runs may differ in.
var times = regexp.MustCompile(`\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)`)

func newEvening(t *testing.T, procedure string) *evening {
	e := &evening{casino: start(t, `[[table]]
id = "t"
game = "baccarat"
dealer = "human"
burn = false
betting_time = "1h"
procedure = "`+procedure+`"`)}
	e.dealer, e.supervisor, e.player = e.staff("Dealer", game.RoleDealer), e.staff("Supervisor", game.RoleSupervisor), e.Guest()
	e.stream = e.player.Stream("t")
	return e
}

// play sends lines such as "card 7H 2S", whether or not they are refused, and notes all that can be seen after each.
func (e *evening) play(script string) {
	for line := range strings.SplitSeq(script, ";") {
		kind, cards, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch kind {
		case "bet":
			e.toPlayer.Write(e.player.Post("/tables/t/commands", e.player.Command("t", kind, "bets", fields{cards: "5.00"})).Body)
		case "void":
			e.send(e.supervisor, kind, "reason", "a test")
		case "card":
			for name := range strings.FieldsSeq(cards) {
				e.send(e.dealer, kind, "card", name)
			}
		default:
			e.send(e.dealer, kind)
		}
	}
}

func (e *evening) send(staff apitest.Client, kind string, own ...any) {
	e.toStaff.Write(staff.Post("/tables/t/commands", staff.Command("t", kind, own...)).Body)
	round := e.Look("t").Round
	for _, path := range []string{"/tables", "/tables/t", "/me/history", "/rounds/" + round, "/tables/t/chat"} {
		e.toPlayer.WriteString(regexp.MustCompile(`"players":\d+`).ReplaceAllString(string(e.player.Get(path).Body), ""))
	}
	e.toPlayer.WriteString(e.player.Balance())
	for _, path := range []string{"/tables/t", "/tables/t/log", "/rounds/" + round + "?player=1", "/rounds/" + round + "/players"} {
		e.toStaff.Write(e.supervisor.Get(path).Body)
	}
}

// received returns every byte that the player was sent, except for timestamps and the crowd's updates, which a timer sends.
func (e *evening) received() string {
	e.stream.Send(fields{"type": "ping"})
	for message := e.stream.Next("table"); message.Type != "pong"; {
		if message.Players == nil && (message.Update == nil || message.Update.Phase != "betting") {
			if message.Update != nil {
				message.Update.After = 0
				delete(message.Update.Changes, "crowd")
			}
			e.toPlayer.Write(message.Encode())
		}
		message = e.stream.Until(func(wire.Message) bool { return true })
	}
	return times.ReplaceAllString(e.toPlayer.String(), "")
}

func TestChangingTheHiddenCardsChangesNoByteThatAPlayerReceives(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		for _, c := range []struct {
			name, procedure, script string
			// Each X in the script is a card that stays hidden: one of these in the first run, and of those in the second.
			these, those string
		}{
			{"squeeze, before any is shown", "squeeze", "open; bet tie; close; card X X X X; confirm; card 2C; void", "9S 8H KD QC", "2D 3H 4C 5S"},
			{"squeeze, with one side shown", "squeeze", "open; bet banker; close; card X 2H X 5C; reveal; reveal; void", "9S KD", "3D 4H"},
			{"squeeze, with a hidden card taken back", "squeeze", "open; close; card X; take-back; card X; void; open", "9S KD", "3D 4H"},
			{"squeeze, both third cards", "squeeze",
				"open; bet banker; close; card AD QC AC 2C; reveal; reveal; reveal; reveal; card X X; confirm; void", "5S 6H", "KS 9D"},
			{"squeeze, Player's third while Banker's is shown", "squeeze",
				"open; bet banker; close; card AD QC AC 4C; reveal; reveal; reveal; reveal; card X 9C; reveal; void", "2S", "7D"},
			{"6 Scanner, before any is shown", "six-scanner", "open; bet tie; close; card X X X X X X; void",
				"9S 8H KD QC JS TH", "2D 3H 4C 5S 6D 7H"},
			{"6 Scanner, both carried into a deal", "six-scanner",
				"open; bet big; close; card 9S 2H KD 5C X X; reveal; reveal; reveal; reveal; reveal; confirm; open; bet player; close; card QS; void",
				"8D 7C", "3D 4H"},
			{"6 Scanner, the fifth carried to a new shoe", "six-scanner",
				"open; bet tie; close; card 3S 2H 4C 3H X 4D; reveal; reveal; reveal; reveal; reveal; confirm; new-shoe; open", "8D", "JC"},
			{"6 Scanner, the sixth scanned again", "six-scanner",
				"open; close; card 2S KH 3D 6C AS X; reveal; reveal; reveal; reveal; reveal; confirm; open; bet tie; close; card X; void",
				"8D 8D", "JC JC"},
		} {
			t.Run(c.name, func(t *testing.T) {
				var received []string
				for _, hidden := range []string{c.these, c.those} {
					e, script := newEvening(t, c.procedure), c.script
					for name := range strings.FieldsSeq(hidden) {
						script = strings.Replace(script, "X", name, 1)
					}
					e.play("new-shoe; " + script)
					received = append(received, e.received())
					everything := times.ReplaceAllString(received[len(received)-1]+e.toStaff.String()+e.log.String(), "")
					if leak := regexp.MustCompile(`\b(` + strings.ReplaceAll(hidden, " ", "|") + `)\b`).FindString(everything); leak != "" {
						t.Errorf("%s is in a view, a history, an error or the log", leak)
					}
				}
				if received[0] != received[1] || !strings.Contains(received[0], `"face_down":[1`) {
					t.Errorf("the player can tell the runs apart, or saw no card face down:\n%s\n%s", received[0], received[1])
				}
			})
		}
	})
}
