package solo

import (
	"cmp"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/core/game"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/internal/games/jackpot"
)

type (
	// configured has seeds for this shoe and the next if their plan has changed. In the state without a player it has
	// the pools instead, which it fills up to their starting values.
	configured struct {
		Config Rules          `json:"config"`
		Seeds  *[2]fair.Seed  `json:"seeds,omitempty"`
		Pools  *jackpot.Pools `json:"pools,omitempty"`
	}
	restored struct {
		Restores int           `json:"restores"`
		Seeds    *[2]fair.Seed `json:"seeds,omitempty"`
	}
	// dealt has a seed if it ends the shoe.
	dealt struct {
		Bets     common.Stakes  `json:"bets"`
		Coup     baccarat.Coup  `json:"coup"`
		Pools    jackpot.Pools  `json:"pools"`
		Bonus    jackpot.Script `json:"bonus,omitempty"`
		NextSeed *fair.Seed     `json:"next_seed,omitempty"`
	}
	shuffled struct {
		NextSeed fair.Seed `json:"next_seed"`
	}
	seeded struct {
		PlayerSeed string `json:"player_seed"`
	}
	picked struct {
		Position int           `json:"position"`
		Pools    jackpot.Pools `json:"pools"`
	}
)

var eventTypes = []game.EventType{
	{Name: "configured", Zero: configured{}},
	{Name: "restored", Zero: restored{}},
	{Name: "voided", Zero: voided{}},
	{Name: "dealt", Zero: dealt{}},
	{Name: "shuffled", Zero: shuffled{}},
	{Name: "seeded", Zero: seeded{}},
	{Name: "picked", Zero: picked{}},
	game.FloorEventType,
}

func (s *state) Apply(step game.Step) {
	switch event := step.Event.(type) {
	case configured:
		s.Config = event.Config
		s.replaceShoes(event.Seeds)
	case restored:
		s.Restores = event.Restores
		s.replaceShoes(event.Seeds)
	case game.FloorEvent:
		s.Floor.Apply(step.By, event)
	case dealt:
		s.applyDeal(event)
	case shuffled:
		s.changeShoe(event.NextSeed)
		s.Actions++
	case seeded:
		s.NextShoe.PlayerSeed = event.PlayerSeed
		s.Actions++
	case picked:
		s.Bonus = s.Bonus.after(event, step.At)
	}
}

func (s *state) replaceShoes(seeds *[2]fair.Seed) {
	if seeds != nil {
		s.NextShoe = shoe{Number: s.Shoe.Number + 1, Plan: s.Config.plan(), Seed: seeds[0]}
		s.changeShoe(seeds[1])
	}
}

func (s *state) applyDeal(event dealt) {
	s.Latest = s.roundOf(event)
	s.Bonus, s.Actions = nil, 0
	if len(event.Bonus) > 0 {
		s.Bonus = &bonus{Script: event.Bonus}
	}
	s.Shoe.FirstRound = cmp.Or(s.Shoe.FirstRound, s.Latest.Number)
	s.Shoe.Drawn += len(event.Coup.Player) + len(event.Coup.Banker)
	s.Shoe.Roads = append(s.Shoe.Roads, s.Latest.Mark)
	if event.NextSeed != nil {
		s.changeShoe(*event.NextSeed)
	}
}
