package solo

import (
	"cmp"
	"fmt"

	"github.com/sabot-games/sabot/internal/base/plaintext"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/core/game"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/internal/games/jackpot"
)

const longestPlayerSeed = 64

// The moves. moveTypes says what each does.
type (
	dealMove struct {
		Bets common.Stakes `json:"bets" doc:"Amounts by bet."`
	}
	shuffleMove struct{}
	seedMove    struct {
		Seed *string `json:"seed" doc:"Up to 64 characters, or empty for none." nullable:"false"`
	}
	voidMove struct {
		Of     string `json:"of" doc:"The id of a round that is paid."`
		Reason string `json:"reason" doc:"Up to 200 characters. The player sees it."`
	}
	pickMove struct {
		Position *int `json:"position" doc:"0 to 11." nullable:"false"`
	}
)

var moveTypes = append([]game.MoveType{
	{Name: "deal", Role: game.RolePlayer, Zero: dealMove{}, Doc: "Stakes, deals and pays in one step."},
	{Name: "shuffle", Role: game.RolePlayer, Zero: shuffleMove{}, Doc: "Ends the shoe, discloses its seed and brings in the next."},
	{Name: "seed", Role: game.RolePlayer, Zero: seedMove{}, Doc: "Mixes a seed of the player's own into the next shoe."},
	{Name: "pick", Role: game.RolePlayer, Zero: pickMove{}, Doc: "Turns one of the bonus's cards."},
	{Name: "void", Role: game.RoleSupervisor, Zero: voidMove{}, First: true, Doc: "Returns a round's stakes, and takes back any wins."},
}, game.PauseMoves...)

var errBonusFirst = refusal.Conflict("bonus_first", "Finish the jackpot bonus first.")

func (s *state) Decide(cmd game.Command, env game.Env) (game.Event, error) {
	switch move := cmd.Move.(type) {
	case game.Configure:
		return s.configure(move, env)
	case game.Restore:
		return s.restore(move, env)
	case voidMove:
		return s.void(move, env)
	case game.FloorMove:
		return s.Floor.Decide(cmd.Sender, move, game.Scene{Automatic: true})
	case dealMove:
		if env.Paused {
			return nil, game.ErrPaused
		}
		return s.deal(move.Bets, env)
	case shuffleMove:
		next, err := fair.NewSeed(env.Random)
		return shuffled{NextSeed: next}, cmp.Or(s.betweenRounds(), err)
	case seedMove:
		return s.mixIn(move.Seed)
	case pickMove:
		return s.pick(move.Position, env)
	}
	return nil, fmt.Errorf("%T is no move of %s", cmd.Move, name)
}

func (s *state) betweenRounds() error {
	if s.picking() {
		return errBonusFirst
	}
	return game.AdmitAction(s.Actions)
}

func (s *state) takes(stakes common.Stakes) error {
	switch {
	case s.picking():
		return errBonusFirst
	case len(stakes) == 0:
		return game.ErrNoBets
	}
	for _, bet := range stakes.Bets() {
		if err := s.Config.Terms.Admit(bet, nil, stakes); err != nil {
			return err
		}
	}
	return nil
}

func (s *state) deal(stakes common.Stakes, env game.Env) (game.Event, error) {
	if err := s.takes(stakes); err != nil {
		return nil, err
	}
	coup, isLast, err := s.Shoe.nextCoup()
	if err != nil {
		return nil, err
	}
	event := dealt{Bets: stakes, Coup: coup, Pools: jackpot.Read(env.Balance)}
	if isLast {
		next, err := fair.NewSeed(env.Random)
		if err != nil {
			return nil, err
		}
		event.NextSeed = &next
	}
	event.Bonus, err = s.Config.Terms.Jackpot.Draw(env.Random, game.Sum(stakes))
	return event, err
}

func (s *state) mixIn(seed *string) (game.Event, error) {
	if seed == nil {
		return nil, refusal.Invalid("malformed", `The command needs a "seed".`)
	}
	line, err := plaintext.Line(*seed, longestPlayerSeed)
	if err != nil && *seed != "" {
		return nil, refusal.Invalid("bad_seed", "The seed %s.", err)
	}
	return seeded{PlayerSeed: line}, s.betweenRounds()
}
