package main

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pquerna/otp/totp"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

const releasedStudios = releasedFormats + "/studio"

func TestWhatEachReleaseStoredForAStudioOpensWhole(t *testing.T) {
	t.Parallel()
	for _, file := range keepsakesIn(t, releasedStudios) {
		t.Run(filepath.Base(file), func(t *testing.T) {
			servers.OnBothEngines(t, func(t *testing.T) {
				in, kept := unpack(t, file)
				kept.checkStudio(in)
			})
		})
	}
}

func (in installation) withSeedKey() installation {
	in.data = slices.Concat(in.data, []string{"--seed-key", seedKeyFile})
	return in
}

// checkStudio relies on nothing that expires, such as a player's session or a request for a second person.
func (kept *keepsake) checkStudio(in installation) {
	in = in.withSeedKey()
	in.run("audit", "--checkpoint", checkpointFile)
	server := in.serve()
	kept.checkAnswers(server.Client)
	admin, operator := server.As(kept.Tokens["admin"]), server.As(kept.Tokens["operator"])
	for _, page := range [][2]string{
		{"players/1", "Asked about her limit"}, {"players/1", "Too cheerful"}, {"players/2", "Erased"},
		{"alerts/1", "A known high roller"}, {"approvals", "1: goodwill"},
	} {
		if body := string(admin.Page("/office/" + page[0]).Body); !strings.Contains(body, page[1]) {
			in.t.Errorf("%s lacks %q: %s", page[0], page[1], body)
		}
	}
	kept.checkStatement(operator)
	kept.checkSecondFactor(server.Client)
	if again := apitest.Into[wire.Me](operator.Post("/operator/players", fields{"player": "gone"})); !again.Protection.SelfExcluded {
		in.t.Errorf("the erased player comes back as %+v", again)
	}

	admin.Deal("t", "2H 9S 5C KD")
	admin.Do("t", "confirm")
	if balance := apitest.Into[wire.Me](operator.Get("/operator/players/yuki")).Balance; balance != 66950_00 {
		in.t.Errorf("the round that was in play leaves %s", balance)
	}
	in.run("audit", "--checkpoint", checkpointFile)
}

func (kept *keepsake) checkStatement(operator apitest.Client) {
	var rounds wire.AllRounds
	gametest.Must(operator.T, json.Unmarshal(kept.Answers["operator"]["/operator/rounds"], &rounds))
	tokyo := time.FixedZone("Tokyo", 9*60*60)
	statement := apitest.Into[wire.Statement](operator.Get("/operator/statements/" + rounds.Rounds[0].EndedAt.In(tokyo).Format("2006-01")))
	if statement.GGR.String() != "-100.00" {
		operator.T.Errorf("the statement is %+v", statement)
	}
}

func (kept *keepsake) checkSecondFactor(server apitest.Client) {
	credentials := fields{"name": "Ioana", "password": adminsPassword}
	server.Post("/staff/sign-in", credentials).Refused(401, "code_needed")
	// The present code may be the one that has confirmed the second factor, and no code works twice.
	code, err := totp.GenerateCode(kept.Tokens["second factor"], time.Now().Add(30*time.Second))
	gametest.Must(server.T, err)
	credentials["code"] = code
	apitest.Into[any](server.Post("/staff/sign-in", credentials))
}
