package odds_test

import (
	"context"
	"reflect"
	"testing"

	"github.com/sabot-games/sabot/internal/core/odds"
)

type block struct {
	seed   odds.Seed
	rounds int
}

func blocksOf(ctx context.Context, run odds.Run) (blocks []block, played int64) {
	play := func(seed odds.Seed, rounds int) block { return block{seed, rounds} }
	played = odds.InBlocks(ctx, run, 10, play, func(b block) { blocks = append(blocks, b) })
	return blocks, played
}

func TestAnyNumberOfWorkersPlayTheSameBlocksInTheSameOrder(t *testing.T) {
	alone, played := blocksOf(t.Context(), odds.Run{Rounds: 5003, Seed: "a", Workers: 1})
	if played != 5003 || len(alone) != 501 || alone[500].rounds != 3 || alone[0].seed == alone[1].seed {
		t.Fatalf("%d rounds were played in %d blocks", played, len(alone))
	}
	for _, workers := range []int{2, 7, 1000} {
		if together, _ := blocksOf(t.Context(), odds.Run{Rounds: 5003, Seed: "a", Workers: workers}); !reflect.DeepEqual(together, alone) {
			t.Errorf("%d workers played other blocks", workers)
		}
	}
	if other, _ := blocksOf(t.Context(), odds.Run{Rounds: 1, Seed: "b", Workers: 1}); other[0].seed == alone[0].seed {
		t.Error("the seed does not matter")
	}
}

func TestAnInterruptedRunIsTheStartOfTheWholeOne(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	var told int64
	progress := func(rounds int) {
		told += int64(rounds)
		if told == 200 {
			interrupt()
		}
	}
	part, played := blocksOf(ctx, odds.Run{Rounds: 1e13, Seed: "a", Workers: 4, Progress: progress})
	whole, _ := blocksOf(t.Context(), odds.Run{Rounds: played, Seed: "a", Workers: 1})
	if played < 200 || played != told || !reflect.DeepEqual(part, whole) {
		t.Errorf("%d rounds were played, and %d told", played, told)
	}
}
