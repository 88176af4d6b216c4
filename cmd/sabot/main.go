// Command sabot runs a table-games server and the tools around it.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/alecthomas/kong"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/games"
)

type commandLine struct {
	Serve      serveCommand      `cmd:"" help:"Run the server."`
	Staff      staffCommand      `cmd:"" help:"Manage dealers, supervisors and admins."`
	Key        keyCommand        `cmd:"" help:"Manage the keys to the operator's API."`
	Wallet     walletCommand     `cmd:"" help:"Work with an operator's seamless wallet."`
	Backup     backupCommand     `cmd:"" help:"Write the database into one file. Works during play."`
	Move       moveCommand       `cmd:"" help:"Copy a data folder into an empty PostgreSQL database, and retire the folder."`
	Audit      auditCommand      `cmd:"" help:"Replay every round and check the ledger. Works during play."`
	Checkpoint checkpointCommand `cmd:"" help:"Write a signed file by which an audit can tell later that no record was changed."`

	Verify verifyCommand `cmd:"" help:"Check a finished automatic shoe or dice series against its commitment, offline."`
	Load   loadCommand   `cmd:"" help:"Play at a table of your own server with many players, and report how long they wait."`
	Shoe   shoeCommand   `cmd:"" help:"Simulate a card-reading shoe, so that a studio can rehearse."`

	Odds     oddsCommand     `cmd:"" help:"Print a table's exact odds."`
	Simulate simulateCommand `cmd:"" help:"Play many rounds, and compare each bet's return with the exact one."`
	Roads    roadsCommand    `cmd:"" help:"Draw the five roads from a record of baccarat results."`
	RNG      rngCommand      `cmd:"" name:"rng" help:"Print output of the tables' own generator, for a test lab."`

	Version kong.VersionFlag `help:"Print the version."`
}

func main() {
	if len(os.Args) == 1 || os.Args[1] == "help" {
		os.Args = []string{os.Args[0], "--help"}
	}
	command := kong.Parse(&commandLine{},
		kong.Name("sabot"),
		kong.Description("A self-hosted table-games server."),
		kong.Vars{"version": version(), "games": games.Names()},
		kong.BindTo(newStopContext(), (*context.Context)(nil)),
	)
	err := command.Run()
	if refused, isRefusal := refusal.Of(err); isRefusal {
		err = errors.New(refused.Sentence)
	}
	command.FatalIfErrorf(err)
}

// release is set by `make dist`. Without it, the version comes from Go's build information.
var release string

func releaseName() string {
	built := "(unknown version)"
	if build, ok := debug.ReadBuildInfo(); ok {
		built = build.Main.Version
	}
	return cmp.Or(release, built)
}

func version() string {
	return fmt.Sprintf("sabot %s, %s %s/%s", releaseName(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
