//go:build unix

package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func (in installation) writeSettings(text string) {
	gametest.Must(in.t, os.WriteFile(filepath.Join(in.folder, "sabot.toml"), []byte(text), 0o600))
}

func putTable(admin apitest.Client, id string, keys fields) {
	admin.T.Helper()
	apitest.Into[wire.TableSettings](admin.Send(http.MethodPut, "/admin/tables/"+id, keys))
}

// wantLobby compares the lobby with a text such as "a 1.00-1000.00, b 5.00-2000.00".
func wantLobby(caller apitest.Client, want string) {
	caller.T.Helper()
	var tables []string
	for _, t := range apitest.Into[wire.Lobby](caller.Get("/tables")).Tables {
		tables = append(tables, fmt.Sprintf("%s %s-%s", t.ID, t.MinBet, t.MaxBet))
	}
	if got := strings.Join(tables, ", "); got != want {
		caller.T.Errorf("the lobby is %s, want %s", got, want)
	}
}

// heardLog keeps a server's log.
type heardLog struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *heardLog) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(line)
}

// reload sends SIGHUP, and waits until the server has logged a text.
func (l *heardLog) reload(server process, logged string) {
	l.mu.Lock()
	l.text.Reset()
	l.mu.Unlock()
	gametest.Must(server.T, server.cmd.Process.Signal(syscall.SIGHUP))
	servers.Until(server.T, "the log says "+logged, func() bool {
		l.mu.Lock()
		defer l.mu.Unlock()
		return strings.Contains(l.text.String(), logged)
	})
}

func humanTable(id, more string) string {
	return fmt.Sprintf("[[table]]\nid = %q\ngame = \"baccarat\"\ndealer = \"human\"\nburn = false\nbetting_time = \"1h\"\n%s\n", id, more)
}

func TestTheLaterChangeWinsKeyByKey(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		const readAgain = "has been read again"
		in, log := install(t, humanTable("a", "MIN_BET = 2\nmax_bet = 500")+humanTable("b", "")), &heardLog{}
		in.log = log
		server := in.serve()
		admin := server.As(in.run("staff", "add", "Ada", "--role", "admin"))
		putTable(admin, "a", fields{"min_bet": "20.00", "max_bet": "600.00"})
		putTable(admin, "c", fields{"game": "dice52"})
		log.reload(server, readAgain)
		wantLobby(admin, "a 20.00-600.00, b 1.00-1000.00, c 5.00-2000.00")

		in.writeSettings(humanTable("d", "") + humanTable("a", "min_bet = 2\nmax_bet = 700"))
		const plan = "The settings are valid, and suit the database.\n" +
			"  add-table d\n  change-table a: max_bet from 600.00 to 700\n  close-table b"
		if said := in.run("serve", "--check", "--config", "sabot.toml"); said != plan {
			t.Errorf("the check says %s", said)
		}
		wantLobby(admin, "a 20.00-600.00, b 1.00-1000.00, c 5.00-2000.00")
		log.reload(server, readAgain)
		const merged = "d 1.00-1000.00, a 20.00-700.00, c 5.00-2000.00"
		wantLobby(admin, merged)

		for wrong, named := range map[string]string{
			humanTable("e", "decks = 9"):                                      "line 7: decks",
			humanTable("e", "") + humanTable("a", "min_bet = 2\nmax_bet = 9"): "min_bet (20.00) is above max_bet (9.00)",
			humanTable("e", "") + humanTable("c", ""):                         "has played dice52",
			"currency = \"USD\"\n" + humanTable("e", ""):                      "the database holds play money in EUR",
		} {
			in.writeSettings(wrong)
			in.fails(named, "serve", "--check", "--config", "sabot.toml")
			log.reload(server, named)
			wantLobby(admin, merged)
		}

		in.writeSettings(string(admin.Page("/office/tables.toml").Body))
		server.kill()
		wantLobby(in.serve().Client, merged)
		fresh := install(t, "")
		wantLobby(fresh.serve("--config", filepath.Join(in.folder, "sabot.toml")).Client, merged)
	})
}

func TestATableThatLeavesTheFileWithStakesOnItFinishesItsRound(t *testing.T) {
	for name, forget := range map[string]string{"now": "SELECT 1", "as the first release left it": "DELETE FROM catalogue"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			in := install(t, humanTable("a", "")+humanTable("b", ""))
			server := in.serve()
			dealer, player := server.As(in.run("staff", "add", "Ana", "--role", "dealer")), server.Guest()
			send(dealer, "a", "new-shoe open")
			player.Do("a", "bet", "bets", fields{"player": "10.00"})
			server.kill()
			_, err := servers.SQL(t, in.where()).ExecContext(t.Context(), forget)
			gametest.Must(t, err)

			in.writeSettings(humanTable("b", ""))
			dealer.URL = in.serve().URL
			player.URL = dealer.URL
			dealer.Do("a", "close")
			dealer.Deal("a", "9S 2H KD 5C")
			dealer.Do("a", "confirm")
			wantLobby(player, "b 1.00-1000.00")
			if balance := player.Balance(); balance != "10010.00" {
				t.Errorf("the balance is %s", balance)
			}
			in.run("audit")
		})
	}
}

func TestATableIsMadeChangedAndClosedAcrossTwoNodesAndAKill(t *testing.T) {
	t.Parallel()
	in, nats := install(t, humanTable("a", "")).on("--database", servers.PostgresDatabase(t)), servers.StartNATS(t).URL()
	// The second node cannot own the new table, so each change has to cross to the first.
	owner, door := in.serve("--nats", nats), in.serve("--nats", nats, "--own", "a")
	admin, player := door.As(in.run("staff", "add", "Ada", "--role", "admin")), door.Guest()
	putTable(admin, "new", fields{"game": "baccarat", "dealer": "human", "burn": false, "betting_time": "1h"})
	wantLobby(owner.Client, "a 1.00-1000.00, new 1.00-1000.00")
	send(admin, "new", "new-shoe open")
	player.Do("new", "bet", "bets", fields{"player": "1.00"})
	putTable(admin, "new", fields{"min_bet": "5.00"})
	finish := func() {
		admin.Do("new", "close")
		admin.Deal("new", "9S 2H KD 5C")
		admin.Do("new", "confirm")
	}
	finish()
	admin.Do("new", "open")
	player.Post("/tables/new/commands", player.Command("new", "bet", "bets", fields{"player": "1.00"})).Refused(409, "below_minimum")
	player.Do("new", "bet", "bets", fields{"player": "5.00"})

	// The owner dies before it hears of the close.
	owner.kill()
	apitest.Into[wire.TableSettings](admin.Post("/admin/tables/new/close", nil))
	in.serve("--nats", nats)
	servers.Until(t, "another node has both tables", func() bool {
		return door.Get("/tables/new").Status == 200 && door.Get("/tables/a").Status == 200
	})
	finish()
	admin.Post("/tables/new/commands", admin.Command("new", "open")).Refused(409, "table_closed")
	wantLobby(player, "a 1.00-1000.00")
	if balance := player.Balance(); balance != "10006.00" {
		t.Errorf("the balance is %s", balance)
	}
	in.run("audit")
}
