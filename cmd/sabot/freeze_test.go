package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
	"github.com/sabot-games/sabot/internal/testkit/wallettest"
)

var freeze = flag.String("freeze", "", "keep a database under this name, as a format that is released")

const (
	adminsPassword = "not a secret at all"
	everyGame      = unthrottled + `[jackpot]
stake_per_bonus = "2000"
[[table]]
id = "cards"
game = "baccarat"
dealer = "human"
procedure = "six-scanner"
betting_time = "1h"
away_time = "24h"
[[table]]
id = "reading"
game = "baccarat"
dealer = "human"
shoe_reader = "serial:///nowhere"
require_video = true
[[table]]
id = "dice"
game = "dice52"
dealer = "human"
betting_time = "1h"
between_throws = "1h"
[[table]]
id = "solo"
game = "solo-baccarat"
min_bet = "2000"
max_bet = "2000"
[[table]]
id = "auto"
game = "baccarat"
betting_time = "24h"
shuffle_time = "0s"
result_time = "0s"
`
)

type fields = apitest.Fields

// With -freeze, this test saves a database of the current format in testdata/released, for later releases to open. Without the
// flag, it only checks that saving one would work.
func TestADatabaseWithEveryKindOfEventCanBeKept(t *testing.T) {
	original, in := install(t, everyGame), install(t, everyGame)
	server := original.serve()
	kept := keepsake{Settings: everyGame, Tokens: map[string]string{
		"player": server.Guest().Token, "admin": original.run("staff", "add", "Admin", "--role", "admin"),
		"operator": original.run("key", "add", "site"),
	}}
	player, admin := server.As(kept.Tokens["player"]), server.As(kept.Tokens["admin"])
	_, invitation, _ := strings.Cut(original.run("staff", "invite", "Admin"), "=")
	apitest.Into[any](server.Post("/staff/accept", fields{"invitation": invitation, "password": adminsPassword}))
	apitest.Into[any](player.Post("/me/protection", fields{"daily_loss_limit": "90000.00", "reminder_minutes": 30}))
	apitest.Into[any](player.Post("/tables/cards/chat", fields{"text": "Noroc 🂡"}))
	apitest.Into[any](server.As(kept.Tokens["operator"]).Post("/operator/players", fields{"player": "a"}))
	deposit := fields{"id": "in", "player": "a", "type": "deposit", "amount": "5.00"}
	apitest.Into[any](server.As(kept.Tokens["operator"]).Post("/operator/transactions", deposit))
	playEveryMove(player, admin)
	playFromAWallet(admin)
	// That signal says that the shoe is not connected.
	servers.Until(t, "the shoe's first signal is stored", func() bool {
		var isStored bool
		const query = `SELECT count(*) > 0 FROM journal WHERE event = 'signalled'`
		gametest.Must(t, servers.SQL(t, original.where()).QueryRowContext(t.Context(), query).Scan(&isStored))
		return isStored
	})

	file := filepath.Join(in.folder, defaultFolder, store.FileName)
	gametest.Must(t, os.Mkdir(filepath.Dir(file), 0o700))
	original.run("backup", file)
	server = in.serve()
	kept.Bet = leaveUnfinished(server.As(player.Token), server.As(admin.Token))
	kept.noteAnswers(server.Client, pathsAboutPlay(server.As(player.Token)))
	server.kill()

	wantEveryEvent(t, store.Where{Folder: filepath.Dir(file)})
	in, kept = unpack(t, kept.pack(t, filepath.Dir(file), releasedFormats))
	kept.checkAndPlayOn(in)
}

// send sends commands that have no fields. Their types are separated by spaces.
func send(sender apitest.Client, table, commands string) {
	for command := range strings.FieldsSeq(commands) {
		sender.Do(table, command)
	}
}

func pickToTheEnd(player apitest.Client) {
	for position := 11; player.Do("solo", "pick", "position", position).Phase == "bonus"; {
		position--
	}
}

func throwDice(croupier apitest.Client, dice ...int) {
	croupier.Do("dice", "close")
	croupier.Do("dice", "roll", "dice", dice)
}

func playEveryMove(player, admin apitest.Client) {
	admin.Do("cards", "new-shoe")
	admin.Deal("cards", "3C")
	send(admin, "cards", "take-over suspend-side-bets resume-side-bets open")
	player.Do("cards", "bet", "bets", fields{"tie": "1.00"})
	send(player, "cards", "double undo clear")
	player.Do("cards", "bet", "bets", fields{"player": "10.00", "big": "2.00"})
	admin.Do("cards", "close")
	admin.Do("cards", "discard", "card", "2C")
	admin.Deal("cards", "9S 2H KD 5C 3D 4D")
	send(admin, "cards", "reveal take-back")
	admin.Deal("cards", "9S")
	send(admin, "cards", "reveal reveal reveal reveal confirm discard-carried open cut-card")
	admin.Do("cards", "correct", "of", "cards.1", "player", []string{"6S", "KD"}, "banker", []string{"2H", "5C"}, "reason", "misread")
	admin.Do("cards", "void", "reason", "a card fell")

	admin.Do("dice", "open")
	player.Do("dice", "sit", "seat", 1)
	player.Do("dice", "bet", "bets", fields{"white-8": "10.00"})
	send(player, "dice", "double undo clear")
	player.Do("dice", "bet", "bets", fields{"base": "5.00", "odds-4": "5.00", "white-6": "10.00", "seven": "5.00"})
	player.Do("dice", "take-down", "bets", fields{"white-6": "5.00"})
	throwDice(admin, 1, 2)
	send(admin, "dice", "take-back no-roll")
	admin.Do("dice", "roll", "dice", []int{3, 4})
	send(admin, "dice", "confirm open")
	admin.Do("dice", "adjust", "of", "dice.1", "player", 1, "amount", "7.50", "reason", "misread")
	admin.Do("dice", "adjust", "of", "dice.1", "player", 2, "amount", "-7.50", "reason", "more than they have")
	send(player, "dice", "ride leave")
	admin.Do("dice", "void", "reason", "a die cracked")
	send(admin, "dice", "take-over")

	player.Do("solo", "seed", "seed", "mine")
	player.Do("solo", "shuffle")
	player.Do("solo", "deal", "bets", fields{"banker": "2000.00"})
	pickToTheEnd(player)
	admin.Do("solo", "void", "of", "solo.1.1", "reason", "a fault")
	for table, round := range map[string]string{"cards": "cards.1", "dice": "dice.1", "solo": "solo.1.1"} {
		admin.Do(table, "goodwill", "of", round, "player", 1, "amount", "1.00", "reason", "for the trouble")
	}
	admin.Do("solo", "move-pool", "from", "house", "to", "clubs", "amount", "1.00", "reason", "a gift")
	admin.Do("solo", "pause", "reason", "a look")
	admin.Do("solo", "resume")
}

// playFromAWallet has a stake debited and rolled back at each shared table, and one refused at the solo table.
func playFromAWallet(admin apitest.Client) {
	operator := wallettest.AddOperator(admin, "walleted", &wallettest.Wallet{Form: operators.Hub88}, nil)
	operator.Deposit("w", 2100_00)
	player := operator.Launch("w", "cards")
	apitest.Into[any](player.Get("/me"))
	operator.Deposit("w", -2000_00)
	player.Post("/tables/solo/commands", player.Command("solo", "deal", "bets", fields{"banker": "2000.00"}))

	admin.Do("cards", "new-shoe")
	admin.Deal("cards", "3C")
	admin.Do("cards", "open")
	player.Do("cards", "bet", "bets", fields{"player": "10.00"})
	admin.Do("dice", "open")
	player.Do("dice", "bet", "bets", fields{"white-8": "10.00"})
	for _, table := range []string{"cards", "dice"} {
		admin.Do(table, "close")
		admin.Do(table, "void", "reason", "a light failed")
	}

	// A rollback is still due for its repeat. Later tests must not send it to whatever has that port then, and nothing has port 0.
	nowhere := apitest.Into[struct{ Wallet operators.Wallet }](admin.Get("/admin/operators/walleted")).Wallet
	nowhere.URL = "http://127.0.0.1:0"
	apitest.Into[any](admin.Send("PUT", "/admin/operators/walleted", fields{"wallet": nowhere}))
}

// leaveUnfinished leaves each game in a round that has not paid yet. Baccarat is in the last round of a shoe, and one of its
// two carried cards has been laid.
func leaveUnfinished(player, admin apitest.Client) (bet json.RawMessage) {
	admin.Do("cards", "new-shoe")
	admin.Deal("cards", "3C")
	send(admin, "cards", "open close")
	admin.Deal("cards", "9S 2H KD 5C KS 4H")
	send(admin, "cards", "reveal reveal reveal reveal confirm cut-card open")
	bet = []byte(gametest.JSON(player.T, player.Command("cards", "bet", "bets", fields{"banker": "10.00"})))
	apitest.Into[wire.Standing](player.Post("/tables/cards/commands", bet))
	admin.Do("cards", "close")
	admin.Deal("cards", "KS")

	admin.Do("dice", "open")
	player.Do("dice", "join", "bets", fields{"base": "5.00", "odds-4": "5.00", "white-6": "5.00"})
	throwDice(admin, 2, 4)

	player.Do("solo", "deal", "bets", fields{"player": "2000.00"})
	player.Do("solo", "pick", "position", 0)
	return bet
}

func pathsAboutPlay(player apitest.Client) map[string][]string {
	paths := map[string][]string{
		"player":   {"/me/history", "/me/transactions", "/tables/cards/chat"},
		"admin":    {"/debts"},
		"operator": {"/operator/rounds", "/operator/transactions", "/operator/players/a"},
	}
	for _, round := range apitest.Into[wire.History](player.Get("/me/history")).Rounds {
		paths["player"] = append(paths["player"], "/rounds/"+round.Round)
	}
	return paths
}

// noteAnswers keeps the answers to some paths, which are listed by who asks.
func (kept *keepsake) noteAnswers(server apitest.Client, paths map[string][]string) {
	kept.Answers = map[string]map[string]json.RawMessage{}
	for who, asked := range paths {
		kept.Answers[who] = map[string]json.RawMessage{}
		for _, path := range asked {
			kept.Answers[who][path] = apitest.Into[json.RawMessage](server.As(kept.Tokens[who]).Get(path))
		}
	}
}

// wantEveryEvent checks that the journal has every kind of event.
func wantEveryEvent(t *testing.T, where store.Where) {
	db := servers.SQL(t, where)
	var stored string
	const query = `SELECT group_concat(DISTINCT game || ' ' || event) FROM journal JOIN books ON name = book`
	gametest.Must(t, db.QueryRowContext(t.Context(), query).Scan(&stored))
	for _, g := range games.All {
		for _, event := range g.Events {
			if strings.Contains(everyGame, strconv.Quote(g.Name)) && !slices.Contains(strings.Split(stored, ","), g.Name+" "+event.Name) {
				t.Errorf("playEveryMove makes no %q event in %s", event.Name, g.Name)
			}
		}
	}
}

// pack saves a data folder's database, compressed, and returns the file of its keepsake. Only with -freeze do the two go into the
// folder that is given. It fails if that format has been saved before.
func (kept *keepsake) pack(t *testing.T, dataFolder, folder string) string {
	path := filepath.Join(t.TempDir(), "today")
	if *freeze != "" {
		path = filepath.Join(folder, *freeze)
	}
	if _, err := os.Stat(path + ".json"); err == nil {
		t.Fatalf("%s is kept already", path)
	}
	_, err := servers.SQL(t, store.Where{Folder: dataFolder}).ExecContext(t.Context(), `PRAGMA wal_checkpoint(TRUNCATE)`)
	gametest.Must(t, err)
	content, err := os.ReadFile(filepath.Join(dataFolder, store.FileName))
	gametest.Must(t, err)
	var packed bytes.Buffer
	packing := gzip.NewWriter(&packed)
	_, err = packing.Write(content)
	gametest.Must(t, errors.Join(err, packing.Close(), os.MkdirAll(filepath.Dir(path), 0o750),
		os.WriteFile(path+".db.gz", packed.Bytes(), 0o600), os.WriteFile(path+".json", []byte(gametest.JSON(t, kept)+"\n"), 0o600)))
	return path + ".json"
}
