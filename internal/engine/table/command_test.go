package table

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"reflect"
	"testing"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games"
)

func FuzzACommandIsRefusedOrTheSameHoweverItIsSpaced(f *testing.F) {
	for _, own := range []string{
		`"bet", "bets": {"banker": "10.00"}`, `"bet", "bets": {"white-6": "5"}`, `"card", "card": "7H", "place": 2`, `"roll", "dice": [3, 4]`,
		`"correct", "of": "a.1", "player": ["KS", "6D"], "banker": ["2H", "5C"], "reason": "x"`, `"pick", "position": 3`,
	} {
		f.Add([]byte(`{"id": "a", "round": "a.1", "type": ` + own + `}`))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		for _, g := range games.All {
			for _, sender := range []game.Sender{game.PlayerSender(1), {Role: game.RoleSupervisor, ID: 1}} {
				parsed, err := parseCommand(g, sender, text)
				if err != nil {
					if refusal.CodeOf(err) == "" {
						t.Errorf("%s gets an error without a code: %v", text, err)
					}
					continue
				}
				var spaced bytes.Buffer
				_ = json.Indent(&spaced, text, "", " ") // It has been read as JSON.
				if again, err := parseCommand(g, sender, spaced.Bytes()); err != nil || !bytes.Equal(again.digest, parsed.digest) {
					t.Errorf("%s is another command with spaces: %v", text, err)
				}
			}
		}
	})
}

// The released program stored these digests, so a retry that spans an upgrade needs them to stay as they are.
func TestATypedCommandHasTheDigestOfItsJSONForm(t *testing.T) {
	baccarat, _ := games.Named("baccarat")
	supervisor := game.Sender{Role: game.RoleSupervisor, ID: 1}
	correct, _ := baccarat.MoveNamed("correct")
	const hands = `{"of":"a.1","player":["KS","6D"],"banker":["2H","5C"],"reason":"x"}`
	correction, err := correct.Decode([]byte(hands))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		move   game.Move
		hashed string
	}{
		{game.Pause("<a> break"), `pause{"reason":"\u003ca\u003e break"}`},
		{game.Pause("not UTF-8: \xff"), "pause{\"reason\":\"not UTF-8: \ufffd\"}"},
		{game.Resume(""), `resume{}`},
		{game.HandOver("Signed out"), `hand-over{"reason":"Signed out"}`},
		{correction, "correct" + hands},
	} {
		command := Command{ID: `an "id"`, Round: "a.2", Move: c.move}
		typed, typedErr := command.check(baccarat, supervisor)
		text, textErr := command.JSON(baccarat)
		parsed, parseErr := parseCommand(baccarat, supervisor, text)
		if err := errors.Join(typedErr, textErr, parseErr); err != nil {
			t.Fatal(err)
		}
		want := sha256.Sum256([]byte(c.hashed))
		if !reflect.DeepEqual(typed, parsed) || !bytes.Equal(typed.digest, want[:16]) {
			t.Errorf("%s is %+v when typed and %+v as JSON, want the digest %v", c.hashed, typed, parsed, want[:16])
		}
	}
}

func TestATypedCommandIsCheckedLikeAnyOther(t *testing.T) {
	solo, _ := games.Named("solo-baccarat")
	supervisor := game.Sender{Role: game.RoleSupervisor, ID: 1}
	for _, c := range []struct {
		sender  game.Sender
		command Command
		want    string
	}{
		{game.PlayerSender(1), Command{ID: "x", Round: "a.1", Move: game.Pause("x")}, "forbidden"},
		{supervisor, Command{ID: "x", Round: "a.1", Move: game.HandOver("x")}, "unknown_command"},
		{supervisor, Command{ID: "x", Round: "a.1", Move: game.Configure{}}, "unknown_command"},
		{supervisor, Command{ID: "x", Round: "a.1"}, "unknown_command"},
		{supervisor, Command{Round: "a.1", Move: game.Pause("x")}, "malformed"},
		{supervisor, Command{ID: "x", Move: game.Pause("x")}, "malformed"},
	} {
		if _, err := c.command.check(solo, c.sender); refusal.CodeOf(err) != c.want {
			t.Errorf("%+v got %v, want %s", c.command, err, c.want)
		}
	}
}

func TestEveryMoveOfAGameHasAGoTypeOfItsOwn(t *testing.T) {
	for _, g := range games.All {
		for _, move := range g.Moves {
			if name, _, err := encodeMove(g, move.Zero); err == nil && name != move.Name {
				t.Errorf("in %s, a typed %s would be taken for %s", g.Name, move.Name, name)
			}
		}
	}
}
