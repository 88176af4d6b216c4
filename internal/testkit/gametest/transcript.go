package gametest

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
)

// Update is the flag -update, with which tests write their expected files again.
var Update = flag.Bool("update", false, "write the expected files again")

// Narrator is a game's part in its transcripts.
type Narrator struct {
	Game string
	// Settings is the TOML that every transcript starts from.
	Settings map[string]string
	// Read, if set, turns the words after a command's type into its fields. Several sets of fields are several commands.
	// It returns nil for a command without fields, and for bets and reasons, which every game writes alike.
	Read func(kind string, words []string) []map[string]any
	// Expand, if set, turns a shorthand into the lines that it stands for, and anything else into nil.
	Expand func(words []string) []string
	// Tell describes a round that has ended, or says nothing. Describe describes the table.
	Tell     func(*game.EndedRound) string
	Describe func(game.State) string
	// Follow, if set, is called after every step, and may say something of it.
	Follow func(game.State) string
	// TellsPools adds the money that reaches a pool to that which reaches a player.
	TellsPools bool
}

// Transcripts plays each testdata/*.txt. A file is blocks of lines, each followed by "----" and what they bring about:
//
//	# a comment
//	set KEY = VALUE    changes a table's setting or jackpot.KEY, as a restart would
//	seed 4             picks the randomness, before any other line but set
//	wait 15s           lets time pass
//	restart            goes on from a snapshot
//	table              describes the table
//	p1 sees            shows a player's own view and balance
//	p1 bet …           is a command from p1, p2, p3, dealer, other-dealer or supervisor
//
// With -update, the answers are written again, to be read as a diff.
func Transcripts(t *testing.T, narrator Narrator) {
	t.Helper()
	paths, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no transcripts: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { playFile(t, narrator, path) })
	}
}

func playFile(t *testing.T, narrator Narrator, path string) {
	text, err := os.ReadFile(path)
	Must(t, err)
	narrator.Settings = maps.Clone(narrator.Settings)
	r := &reading{Narrator: narrator, t: t, seed: 1}
	blocks := strings.Split(strings.TrimSpace(string(text)), "\n\n")
	for i, block := range blocks {
		lines, _, _ := strings.Cut(block, "\n----")
		r.answer = []string{lines, "----"}
		for line := range strings.Lines(lines) {
			r.play(strings.Fields(line))
		}
		blocks[i] = strings.Join(r.answer, "\n")
		if blocks[i] != block && !*Update {
			t.Errorf("got:\n%s\n\nwant:\n%s", blocks[i], block)
		}
	}
	if *Update {
		Must(t, os.WriteFile(path, []byte(strings.Join(blocks, "\n\n")+"\n"), 0o600)) //nolint:gosec // The path is in testdata.
	}
}

type reading struct {
	Narrator

	t       *testing.T
	sandbox *Sandbox
	seed    byte
	// changed is set while the sandbox has not been given the latest settings.
	changed bool
	answer  []string
}

func (r *reading) say(format string, args ...any) {
	r.answer = append(r.answer, fmt.Sprintf(format, args...))
}

func (r *reading) play(words []string) {
	switch words[0] {
	case "#":
	case "set":
		r.Settings[words[1]] = strings.Join(words[3:], " ")
		r.changed = true
	case "seed":
		seed, err := strconv.ParseUint(words[1], 10, 8)
		Must(r.t, err)
		r.seed = byte(seed)
	case "wait":
		pause, err := time.ParseDuration(words[1])
		Must(r.t, err)
		r.table().Wait(pause)
	case "restart":
		r.table().Restart()
	case "table":
		r.say("%s", r.Describe(r.table().State))
	default:
		var lines []string
		if r.Expand != nil {
			lines = r.Expand(words)
		}
		for _, line := range lines {
			r.play(strings.Fields(line))
		}
		if lines == nil {
			r.command(words[0], words[1], words[2:])
		}
	}
}

func (r *reading) table() *Sandbox {
	if r.sandbox != nil && !r.changed {
		return r.sandbox
	}
	var own, shared strings.Builder
	for key, value := range r.Settings {
		if key, isShared := strings.CutPrefix(key, "jackpot."); isShared {
			fmt.Fprintf(&shared, "%s = %s\n", key, value)
		} else {
			fmt.Fprintf(&own, "%s = %s\n", key, value)
		}
	}
	table := Table(r.t, "t", r.Game, own.String()+"[jackpot]\n"+shared.String())
	r.changed = false
	if r.sandbox == nil {
		r.sandbox = NewSandbox(r.t, table, r.seed)
		r.sandbox.Observe = r.observe
	}
	r.sandbox.Configure(table)
	return r.sandbox
}

func (r *reading) command(who, kind string, words []string) {
	sender, known := map[string]game.Sender{
		"p1": game.PlayerSender(1), "p2": game.PlayerSender(2), "p3": game.PlayerSender(3),
		Dealer.Name: Dealer, OtherDealer.Name: OtherDealer, Supervisor.Name: Supervisor,
	}[who]
	if !known {
		r.t.Fatalf("nobody is called %q", who)
	}
	if player, _ := sender.Player(); kind == "sees" {
		r.say("%s has %s and sees %s", who, r.table().Balance(ledger.Player(player)), JSON(r.t, r.table().State.PlayerView(player)))
		return
	}
	for _, fields := range r.read(kind, words) {
		if refused, ok := refusal.Of(r.table().Send(Order{sender, kind, fields})); ok {
			r.say("%s %s: %s", who, kind, refused)
		}
	}
}

func (r *reading) read(kind string, words []string) []map[string]any {
	if r.Read != nil {
		if own := r.Read(kind, words); own != nil {
			return own
		}
	}
	fields := map[string]any{}
	switch kind {
	case "void", "pause", "call-supervisor":
		fields["reason"] = strings.Join(words, " ")
	case "bet", "deal", "take-down", "join":
		bets := map[string]string{}
		for pair := range slices.Chunk(words, 2) {
			bets[pair[0]] = pair[1]
		}
		fields["bets"] = bets
	}
	return []map[string]any{fields}
}

// observe tells of each incident and round's end, and of all money that reaches a player.
func (r *reading) observe(step game.Step, outcome game.Outcome) {
	if r.Follow != nil {
		if said := r.Follow(r.sandbox.State); said != "" {
			r.say("%s", said)
		}
	}
	if i := outcome.Incident; i.Kind != "" {
		line := fmt.Sprintf("logged: %s in round %d by %s, %s", i.Kind, i.Round, cmp.Or(step.By.Name, "the table"), i.Reason)
		r.say("%s", strings.TrimSuffix(line, ", "))
	}
	if outcome.Ended != nil && r.Tell(outcome.Ended) != "" {
		r.say("%s", r.Tell(outcome.Ended))
	}
	for _, transfer := range ledger.Book(r.sandbox.place.Table, outcome.Movements) {
		if player, ok := transfer.To.Player(); ok {
			r.say("p%d +%s", player, transfer.Amount)
		} else if transfer.Reason == ledger.Correction {
			r.say("%s to %s: %s", transfer.From, transfer.To, transfer.Amount)
		} else if r.TellsPools && transfer.To.Kind() == ledger.KindPool {
			r.say("%s +%s", transfer.To, transfer.Amount)
		}
	}
}
