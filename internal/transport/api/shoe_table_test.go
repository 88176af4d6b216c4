package api_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/games/baccarat/live"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/records/audit"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
	"github.com/sabot-games/sabot/internal/tools/rehearsal"
)

const reading = "reading"

// shoeTable is a table whose simulated shoe is connected over TCP. A player has staked 10.00 on Player in its first round.
type shoeTable struct {
	casino

	box                        *rehearsal.Box
	shoe                       *rehearsal.Rehearsal
	dealer, supervisor, player apitest.Client
}

func startShoeTable(t *testing.T, withholds bool, settings string) shoeTable {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	gametest.Must(t, err)
	accepted, notices := io.Pipe()
	s := shoeTable{box: rehearsal.NewBox(listener, notices)}
	t.Cleanup(s.box.Close)
	s.shoe = rehearsal.New(s.box, withholds)
	const table = "[[table]]\nid = 'reading'\ngame = 'baccarat'\ndealer = 'human'\nbetting_time = '1h'\nshoe_reader = 'tcp://%s'\n%s\n"
	s.casino = start(t, "[limits]\nreads_per_second = 0\n"+fmt.Sprintf(table, listener.Addr(), settings))
	s.dealer, s.supervisor, s.player = s.staff("Ana", game.RoleDealer), s.staff("Sam", game.RoleSupervisor), s.Guest()
	_, err = accepted.Read(make([]byte, 100))
	gametest.Must(t, err)
	go io.Copy(io.Discard, accepted) //nolint:errcheck // The box's further notices are of no interest.
	t.Cleanup(func() { _ = notices.Close() })

	s.atShoe("shoe 3C")
	s.await("the burn", func(v live.View) bool { return v.Shoe.Burnt == 3 && v.Shoe.BurnCard.String() == "3C" })
	s.dealer.Do(reading, "open")
	s.player.Do(reading, "bet", "bets", fields{"player": "10.00"})
	return s
}

// atShoe types actions into the simulator. They are separated by semicolons, and an empty one sends the result.
func (s shoeTable) atShoe(actions string) {
	var answers strings.Builder
	gametest.Must(s.T, s.shoe.Run(strings.NewReader(strings.ReplaceAll(actions, ";", "\n")+"\n"), &answers))
	if strings.Contains(answers.String(), "did not work") {
		s.T.Fatal(&answers)
	}
}

func (s shoeTable) view() (view live.View) {
	gametest.Must(s.T, json.Unmarshal([]byte(gametest.JSON(s.T, s.player.Look(reading).View)), &view))
	return view
}

func (s shoeTable) await(what string, holds func(live.View) bool) {
	s.T.Helper()
	servers.Until(s.T, what, func() bool { return holds(s.view()) })
}

// settle returns once the table has taken every signal so far. It sends a card that cannot be read as a marker, and clears that.
func (s shoeTable) settle() {
	s.T.Helper()
	s.shoe.Line().Misread()
	s.await("the marker", func(v live.View) bool { return v.Reader.Error == "not-read" })
	s.shoe.Line().ClearError()
	s.await("the marker's end", func(v live.View) bool { return v.Reader.Error == "" })
}

// deal closes betting, and works the shoe.
func (s shoeTable) deal(actions string) {
	s.T.Helper()
	s.dealer.Do(reading, "close")
	s.atShoe(actions)
	s.settle()
}

func (s shoeTable) wantHands(want string) {
	s.T.Helper()
	if v := s.view(); fmt.Sprint(v.Player.Cards, v.Banker.Cards, v.FaceDown) != want {
		s.T.Errorf("the table shows %v and %v, with %v face down, want %s", v.Player.Cards, v.Banker.Cards, v.FaceDown, want)
	}
}

// wantHeld checks the hold, and has the supervisor release it.
func (s shoeTable) wantHeld(fault, reason string) {
	s.T.Helper()
	logged := string(s.supervisor.Get("/tables/reading/log").Body)
	if got := s.view().Reader; string(got.Fault) != fault || !strings.Contains(logged, reason) {
		s.T.Errorf("the shoe has %+v, and the log %s", got, logged)
	}
	s.dealer.Post("/tables/reading/commands", s.dealer.Command(reading, "confirm")).Refused(409, "round_held")
	s.supervisor.Do(reading, "release")
}

// confirm pays the round, which Player must have won, and checks how each card was entered: R for read, and T for typed.
func (s shoeTable) confirm(want string) {
	s.T.Helper()
	var record live.Record
	round := s.dealer.Do(reading, "confirm").Round
	gametest.Must(s.T, json.Unmarshal(apitest.Into[wire.PlayedRound](s.player.Get("/rounds/"+round)).Record, &record))
	var got string
	for _, c := range record.Cards {
		got += map[bool]string{true: "R", false: "T"}[c.IsRead]
	}
	if got != want || record.Winner != "player" {
		s.T.Errorf("%s won with cards that were %s, want %s", record.Winner, got, want)
	}
	wantBalance(s.player, "10010.00")
	if report, err := audit.Run(s.T.Context(), s.db, games.All); err != nil || len(report.Findings) > 0 {
		s.T.Errorf("the audit gives %+v, %v", report, err)
	}
}

// wantSecret fails if anyone can read one of some cards anywhere.
func (s shoeTable) wantSecret(cards string) {
	s.T.Helper()
	readable := slices.Concat(
		s.player.Get("/tables/reading").Body, s.supervisor.Get("/tables/reading").Body, s.supervisor.Get("/tables/reading/log").Body,
		s.supervisor.Get("/rounds/reading.1").Body, s.supervisor.Page("/office/tables/reading").Body,
		s.supervisor.Page("/office/rounds/reading.1").Body, []byte(s.log.String()),
	)
	if found := regexp.MustCompile(`\b(` + strings.ReplaceAll(cards, " ", "|") + `)\b`).Find(readable); found != nil {
		s.T.Errorf("%s can be read", found)
	}
}

func inBothModes(t *testing.T, test func(s shoeTable)) {
	t.Parallel()
	for name, withholds := range map[string]bool{"faces at once": false, "faces withheld": true} {
		t.Run(name, func(t *testing.T) { test(startShoeTable(t, withholds, "")) })
	}
}
