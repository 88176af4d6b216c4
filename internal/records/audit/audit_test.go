package audit_test

import (
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/records/audit"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/tabletest"
)

// playedRoom has one round in which player 1 won 10.00 on Player, and a stake of 5.00 in the next.
func playedRoom(t *testing.T) *tabletest.Room {
	room := tabletest.Open(t, t.TempDir(), 100_00, gametest.Table(t, "t", "baccarat", "dealer = \"human\"\nburn = false"))
	for line := range strings.SplitSeq("new-shoe,open,bet 10,close,card 9S,card 2H,card KD,card 5C,confirm,open,bet 5", ",") {
		kind, word, _ := strings.Cut(line, " ")
		order := gametest.Order{Sender: gametest.Dealer, Type: kind}
		switch kind {
		case "bet":
			order.Sender, order.Fields = game.PlayerSender(1), map[string]any{"bets": map[string]string{"player": word}}
		case "card":
			order.Fields = map[string]any{"card": word}
		}
		room.Do(0, order)
	}
	room.Audit()
	return room
}

func TestDamageIsFound(t *testing.T) {
	const shiftACent = "UPDATE accounts SET balance = balance + iif(name = 'player:1', 1, -1) WHERE name IN ('player:1', 'house:t');"
	for damage, want := range map[string]string{
		"UPDATE accounts SET balance = balance + 1 WHERE name = 'player:2'": "the accounts sum to 0.01",
		shiftACent: "account player:1 holds 105.01, and the replay gives 105.00",
		shiftACent + "UPDATE transfers SET amount = amount + 1 WHERE reason = 'payout'": "a payout of 20.01 from house:t to player:1 where",
		"DELETE FROM accounts WHERE name = 'stakes:t'":                                  "holds 0.00, and 5.00 is staked",
		"DELETE FROM transfers WHERE reason = 'collection'":                             "where the replay gives a collection",
		"INSERT INTO transfers VALUES ('x', 1, 0, 'cashier', 'player:1', 5, 'deposit')": "the replay accounts for",
		"UPDATE payments SET amount = 1 WHERE player_id = 3":                            "cashier:3, entry 1",
		"UPDATE journal SET data = replace(data, '5C', '7C')":                           "where the replay gives a payout of 10.00",
		"UPDATE journal SET data = replace(data, '9S', '2S')":                           "coup_unfinished",
		"UPDATE journal SET data = 'x' WHERE event = 'dealt'":                           "event cannot be read",
		"UPDATE journal SET event = 'undone', data = '{}' WHERE event = 'staked'":       "nothing_to_undo",
		"UPDATE journal SET event = 'burnt', data = '{}' WHERE event = 'shoe-started'":  "impossible order",
		"UPDATE journal SET version = 3 WHERE entry = 3":                                "the journal has version 3",
		"DELETE FROM journal WHERE event = 'closed'":                                    "entry 5 is missing",
		"DELETE FROM journal WHERE entry = 12":                                          "ends at entry 11 instead of 12",
		"UPDATE rounds SET record = replace(record, '9S', '9H')":                        "t.1: its record differs",
		"UPDATE terms SET terms = replace(terms, '8:1', '9:1')":                         "t.1: its record differs",
		"DELETE FROM receipts":                                     "Receipts:0",
		"UPDATE players SET latest_result = NULL":                  "player 1's history",
		"DELETE FROM last_bets":                                    "history does not follow",
		"UPDATE books SET busy = 0":                                "stored wrongly",
		"DELETE FROM rounds":                                       "t.1 has no record",
		"UPDATE results SET bets = replace(bets, '20.00', '0.00')": "results differ",
		"UPDATE snapshots SET state = replace(state, '\"rounds\":2', '\"rounds\":7')": "the snapshot at entry 11 differs",
	} {
		t.Run(want, func(t *testing.T) {
			wantFinding(t, playedRoom(t), damage, want)
		})
	}
}

func wantFinding(t *testing.T, room *tabletest.Room, damage, want string) {
	room.Damage(damage)
	report, err := audit.Run(t.Context(), room.DB, games.All)
	if findings := strings.Join(report.Findings, "\n"); err != nil || !strings.Contains(findings, want) {
		t.Errorf("after %s the audit found:\n%s\n%v", damage, findings, err)
	}
}

func TestDamageToTheJackpotAndToAProofIsFound(t *testing.T) {
	const firstDeal = " WHERE event = 'dealt' AND entry = 2"
	for damage, want := range map[string]string{
		"UPDATE journal SET data = json_set(data, '$.pools.held[0]', '9.99')" + firstDeal: "pool:jackpot:clubs was paid into or out of",
		"UPDATE journal SET data = json_set(data, '$.pools.carried', 5)" + firstDeal:      "fraction:jackpot was paid into or out of",
		"UPDATE journal SET data = json_remove(data, '$.coup.player[1]')" + firstDeal:     "not the next of the committed shuffle",
		"UPDATE journal SET data = json_remove(data, '$.bonus[#-1]')" + firstDeal:         "does not end with its third match",
		"UPDATE prizes SET amount = amount + 1":                                           "the list of winners",
		"UPDATE disclosures SET player_seed = 'x'":                                        "is not disclosed",
		"UPDATE disclosures SET last_round = 0":                                           "is not disclosed",
	} {
		t.Run(want, func(t *testing.T) {
			const everyRound = "min_bet = \"10\"\n[jackpot]\nstake_per_bonus = \"1\"\nstarts = { clubs = 0, diamonds = 0, hearts = 0, spades = 0 }"
			room, player := tabletest.Open(t, t.TempDir(), 100_00, gametest.Table(t, "t", "solo-baccarat", everyRound)), game.PlayerSender(1)
			standing := room.Do(0, gametest.Order{Sender: player, Type: "deal", Fields: map[string]any{"bets": map[string]string{"tie": "25"}}})
			for position := 0; standing.Phase == "bonus"; position++ {
				standing = room.Do(0, gametest.Order{Sender: player, Type: "pick", Fields: map[string]any{"position": position}})
			}
			room.Do(0, gametest.Order{Sender: player, Type: "shuffle"})
			room.Audit()
			wantFinding(t, room, damage, want)
		})
	}
}

func TestDamageToACorrectionOrToTheLogIsFound(t *testing.T) {
	for damage, want := range map[string]string{
		"UPDATE corrections SET reason = 'other'":                                                 "its correction differs",
		"UPDATE results SET detail = '{}' WHERE correction > 0":                                   "its correction differs",
		"UPDATE journal SET data = replace(data, '\"1:1\"', '\"2:1\"') WHERE event = 'corrected'": "with its corrections",
		"UPDATE incidents SET staff = 'nobody'":                                                   "the log does not have its void",
		"UPDATE journal SET data = replace(data, '10.00', '1.00') WHERE event = 'corrected'":      "other stakes than the round",
	} {
		t.Run(damage, func(t *testing.T) {
			room := playedRoom(t)
			room.Do(0, gametest.Order{Sender: gametest.Supervisor, Type: "void", Fields: map[string]any{"of": "t.1", "reason": "test"}})
			room.Audit()
			wantFinding(t, room, damage, want)
		})
	}
}

func TestARoundThatOpenedAtAPausedTableIsFound(t *testing.T) {
	room := tabletest.Open(t, t.TempDir(), 100_00, gametest.Table(t, "t", "baccarat", "dealer = \"human\"\nburn = false"))
	room.Do(0, gametest.Order{Sender: gametest.Dealer, Type: "new-shoe"})
	room.Do(0, gametest.Order{Sender: gametest.Supervisor, Type: "resume", Fields: map[string]any{"reason": "test"}})
	room.Do(0, gametest.Order{Sender: gametest.Dealer, Type: "open"})
	room.Audit()
	wantFinding(t, room, "UPDATE journal SET data = replace(data, 'resume', 'pause'); UPDATE incidents SET kind = 'pause'", "table_paused")
}
