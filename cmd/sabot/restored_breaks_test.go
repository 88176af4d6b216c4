package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func trySolo(player apitest.Client) apitest.Response {
	return player.Post("/tables/solo/commands", player.Command("solo", "deal", "bets", fields{"banker": "1.00"}))
}

func TestSelfExclusionsSinceABackupHoldAfterItIsRestored(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		e := playAtServer(t, "")
		guest := e.server.Guest()
		gametest.Must(t, os.Mkdir(filepath.Join(e.folder, "restored"), 0o700))
		e.run("backup", filepath.Join("restored", store.FileName))
		// The backup has neither of these two, and gives their numbers out again.
		for _, player := range []apitest.Client{e.players[0], guest, launch(e.key, "late"), e.server.Guest()} {
			apitest.Into[any](player.Post("/me/protection", fields{"self_exclusion_months": 6}))
		}
		apitest.Into[any](e.key.Post("/operator/players/ben/protection", fields{"time_out_hours": 24}))
		e.server.kill()

		restored := e.on("--data", "restored")
		for range 2 {
			server := restored.serve()
			trySolo(server.As(e.players[0].Token)).Refused(403, "self_excluded")
			trySolo(server.As(guest.Token)).Refused(403, "self_excluded")
			trySolo(server.As(e.players[1].Token)).Refused(403, "on_time_out")
			for _, free := range []apitest.Client{server.As(e.players[2].Token), server.Guest(), server.Guest()} {
				apitest.Into[any](trySolo(free))
			}
			trySolo(launch(server.As(e.key.Token), "late")).Refused(403, "self_excluded")
			if alertsOfLostRegister(server.As(e.admin.Token)) != 0 {
				t.Error("a register that was found is reported as lost")
			}
			server.kill()
			restored.run("audit")
		}
	})
}

func TestTheRegisterOfBreaksOutlivesTheDataFolderAndALineThatWasCutShort(t *testing.T) {
	path := filepath.Join(t.TempDir(), "breaks.jsonl")
	e := playAtServer(t, fmt.Sprintf("[protection]\nregister = %q\n", path))
	e.run("backup", "copy.db")
	apitest.Into[any](e.players[0].Post("/me/protection", fields{"self_exclusion_months": 6}))
	register, err := os.OpenFile(path, os.O_APPEND|os.O_WRONLY, 0)
	gametest.Must(t, err)
	_, err = register.WriteString(`{"installation":"`)
	gametest.Must(t, errors.Join(err, register.Close()))
	apitest.Into[any](e.players[1].Post("/me/protection", fields{"self_exclusion_months": 6}))
	e.server.kill()

	backup, err := os.ReadFile(filepath.Join(e.folder, "copy.db"))
	gametest.Must(t, errors.Join(err, os.RemoveAll(filepath.Join(e.folder, defaultFolder))))
	e.lay(backup)
	server := e.serve()
	for _, player := range e.players[:2] {
		trySolo(server.As(player.Token)).Refused(403, "self_excluded")
	}
}

func alertsOfLostRegister(admin apitest.Client) int {
	return strings.Count(string(admin.Page("/office/compliance").Body), "Self-exclusions may be lost")
}

func TestARestoreWithoutTheRegisterRaisesAnAlertThatOutlastsARestart(t *testing.T) {
	e := playAtServer(t, "")
	e.run("backup", "copy.db")
	e.server.kill()
	backup, err := os.ReadFile(filepath.Join(e.folder, "copy.db"))
	gametest.Must(t, errors.Join(err, os.RemoveAll(filepath.Join(e.folder, defaultFolder))))
	e.lay(backup)
	for start := range 2 {
		server := e.serve()
		if alerts := alertsOfLostRegister(server.As(e.admin.Token)); alerts != 1 {
			t.Errorf("start %d shows %d alerts", start+1, alerts)
		}
		server.kill()
	}
}

func TestARegisterInAMissingFolderOrInSomeOtherFileIsRefused(t *testing.T) {
	install(t, "[protection]\nregister = \"unmounted/breaks.jsonl\"\n").cannotServe("the folder of protection.register")
	install(t, "[protection]\nregister = \"sabot.toml\"\n").cannotServe("some other kind of file")
}
