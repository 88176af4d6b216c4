// Package scoreboard renders the five roads of baccarat shoes for `sabot roads`: as terminal text, as JSON and as SVG.
package scoreboard

import (
	"fmt"
	"strings"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/baccarat/roads"
	"github.com/sabot-games/sabot/internal/tools/scorecard"
)

// Scoreboard is the shoes to render.
type Scoreboard struct {
	Shoes []scorecard.Shoe
	// First is the position of Shoes[0] in its file, counted from 1. The headings number the shoes from there.
	First int
	// InColour makes [Scoreboard.Text] use ANSI colours.
	InColour bool
}

type shoeDocument struct {
	Name      string             `json:"name,omitempty"`
	Results   string             `json:"results"`
	Counts    counts             `json:"counts"`
	Bead      [roads.Rows]string `json:"bead"`
	Big       [roads.Rows]string `json:"big"`
	BigEye    [roads.Rows]string `json:"big_eye"`
	Small     [roads.Rows]string `json:"small"`
	Cockroach [roads.Rows]string `json:"cockroach"`
	Ask       map[string]string  `json:"ask"`
}

type counts struct {
	Rounds      int `json:"rounds"`
	Player      int `json:"player"`
	Banker      int `json:"banker"`
	Tie         int `json:"tie"`
	PlayerPairs int `json:"player_pairs"`
	BankerPairs int `json:"banker_pairs"`
	Naturals    int `json:"naturals"`
}

var askedSides = []baccarat.Side{baccarat.Banker, baccarat.Player}

// Document returns the roads as a value to encode as JSON.
func (s Scoreboard) Document() any {
	var shoes []shoeDocument
	winner := func(r roads.Round) byte { return byte(r.Winner) }
	colour := func(c roads.Colour) byte { return byte(c) }
	for _, shoe := range s.Shoes {
		board := roads.Draw(shoe.Rounds)
		results := make([]byte, len(shoe.Rounds))
		for i, round := range shoe.Rounds {
			results[i] = winner(round)
		}
		d := shoeDocument{
			Name:      shoe.Name,
			Results:   string(results),
			Counts:    counts(roads.Count(shoe.Rounds)),
			Bead:      board.Bead.Text(winner),
			Big:       board.Big.Text(func(r roads.Ring) byte { return winner(r.Round) }),
			BigEye:    board.BigEye.Text(colour),
			Small:     board.Small.Text(colour),
			Cockroach: board.Cockroach.Text(colour),
			Ask:       map[string]string{},
		}
		for _, side := range askedSides {
			marks := roads.Ask(shoe.Rounds, side)
			d.Ask[side.String()] = string([]byte{colour(marks[0]), colour(marks[1]), colour(marks[2])})
		}
		shoes = append(shoes, d)
	}
	return map[string]any{"shoes": shoes}
}

// heading returns a shoe's title and counts. The name from the file is quoted, so that it cannot carry terminal escapes.
func (s Scoreboard) heading(i int) string {
	shoe := s.Shoes[i]
	c := roads.Count(shoe.Rounds)
	title := fmt.Sprint("Shoe ", s.First+i)
	if shoe.Name != "" && shoe.Name != fmt.Sprint(s.First+i) && !strings.EqualFold(shoe.Name, title) {
		title += fmt.Sprintf(" (%.40q)", shoe.Name)
	}
	text := fmt.Sprintf("%s: rounds %d, Banker %d, Player %d, ties %d", title, c.Rounds, c.Banker, c.Player, c.Tie)
	if c.BankerPairs+c.PlayerPairs+c.Naturals > 0 {
		text += fmt.Sprintf(", Banker pairs %d, Player pairs %d, naturals %d", c.BankerPairs, c.PlayerPairs, c.Naturals)
	}
	return text
}

var derivedNames = [...]string{"Big Eye Road", "Small Road", "Cockroach Road"}

func derivedRoads(board roads.Board) [3]roads.Road[roads.Colour] {
	return [...]roads.Road[roads.Colour]{board.BigEye, board.Small, board.Cockroach}
}
