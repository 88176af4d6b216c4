package dice52

import (
	"cmp"
	"errors"
	"maps"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/core/betting"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/money"
)

const longestLadder = 6

// boardSettings is the board in the settings file. A list that is given replaces the usual one whole.
type boardSettings struct {
	BaseStake      game.Money    `toml:"base_stake"`
	ToBonus        game.Money    `toml:"to_bonus"`
	ShooterPercent int           `toml:"shooter_percent"`
	Ladder         *[]money.Odds `toml:"ladder"`
	OddsFields     *[]struct {
		Field   int        `toml:"field"`
		Pays    money.Odds `toml:"pays"`
		Diamond bool       `toml:"diamond"`
	} `toml:"odds_fields"`
	ChipFields *[]struct {
		Field int        `toml:"field"`
		Pays  game.Money `toml:"pays"`
	} `toml:"chip_fields"`
}

func defaultBoardSettings() boardSettings {
	usual := dice52.NewBoard()
	return boardSettings{
		BaseStake: game.Money{Amount: usual.BaseStake}, ToBonus: game.Money{Amount: usual.ToBonus}, ShooterPercent: usual.ShooterPercent,
	}
}

// board returns the checked board, and which of its odds fields are diamonds. It accepts odds that leave the house no edge,
// so that they can be analysed.
func (s boardSettings) board(bets map[string]betting.Settings) (board dice52.Board, diamonds []int, err error) {
	board = dice52.NewBoard()
	board.BaseStake = s.BaseStake.Amount
	board.ToBonus = s.ToBonus.Amount
	board.ShooterPercent = s.ShooterPercent
	if s.Ladder != nil {
		board.Ladder = *s.Ladder
	}
	switch {
	case board.BaseStake <= 0 || board.BaseStake > game.LargestLimit:
		return board, nil, game.BadSetting("board.base_stake", "must be above zero and at most %s", game.LargestLimit)
	case board.ToBonus < 0 || board.ToBonus > board.BaseStake:
		return board, nil, game.BadSetting("board.to_bonus", "must be between 0.00 and the base stake")
	case board.ShooterPercent < 1 || board.ShooterPercent > 100:
		return board, nil, game.BadSetting("board.shooter_percent", "must be between 1 and 100")
	case len(board.Ladder) > longestLadder:
		return board, nil, game.BadSetting("board.ladder", "has at most %d rungs", longestLadder)
	case bets[seven.String()].Pays != nil:
		return board, nil, game.BadSetting("bets.seven.pays", "is set by board.ladder")
	}
	diamonds, oddsErr := s.layOddsFields(&board)
	if err := cmp.Or(oddsErr, s.layChipFields(&board)); err != nil {
		return board, nil, err
	}
	for bet := range board.Pays {
		if own := bets[bet.String()].Pays; own != nil {
			board.Pays[bet] = *own
		}
	}
	if fault, faulty := errors.AsType[*dice52.BoardError](board.Check()); faulty && !fault.NoEdge {
		return board, nil, game.BadSetting(s.keyOf(fault, bets), "is refused: %s", fault)
	}
	return board, diamonds, nil
}

func (s boardSettings) layOddsFields(board *dice52.Board) (diamonds []int, err error) {
	if s.OddsFields == nil {
		return []int{4, 9, 10}, nil
	}
	maps.DeleteFunc(board.Pays, func(bet dice52.Bet, _ money.Odds) bool { return bet.IsMain() })
	for _, field := range *s.OddsFields {
		bet := dice52.Bet{Kind: dice52.OddsField, Number: field.Field}
		if _, twice := board.Pays[bet]; twice {
			return nil, game.BadSetting("board.odds_fields", "has two prizes on field %d", field.Field)
		}
		board.Pays[bet] = field.Pays
		if field.Diamond {
			diamonds = append(diamonds, field.Field)
		}
	}
	return diamonds, nil
}

func (s boardSettings) layChipFields(board *dice52.Board) error {
	if s.ChipFields == nil {
		return nil
	}
	clear(board.ChipFields)
	for _, field := range *s.ChipFields {
		if _, twice := board.ChipFields[field.Field]; twice {
			return game.BadSetting("board.chip_fields", "has two prizes on field %d", field.Field)
		}
		board.ChipFields[field.Field] = field.Pays.Amount
	}
	return nil
}

// keyOf returns the key of the setting that must be changed to mend a fault of the board.
func (s boardSettings) keyOf(fault *dice52.BoardError, bets map[string]betting.Settings) string {
	switch {
	case bets[fault.Bet.String()].Pays != nil:
		return "bets." + fault.Bet.String() + ".pays"
	case fault.Bet == seven:
		return "board.ladder"
	case fault.Bet.Kind == dice52.OddsField && s.OddsFields != nil:
		return "board.odds_fields"
	case fault.Field != 0:
		return "board.chip_fields"
	}
	return "board"
}
