package api

import (
	"context"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/internal/funds/playerprotection"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/store"
)

// operatorPlayerRoutes let an operator's server create its players, send them to the tables and restrain them.
type operatorPlayerRoutes struct {
	hub        *feed.Hub
	protection playerprotection.Service
	profiles   profiles
}

func (g operatorPlayerRoutes) addTo(rt *router) {
	const player = " /operator/players/{player}"
	handleOperator(rt, "POST /operator/players", "add-player", "Create a player, or get the one with that id", g.addPlayer)
	handleOperator(rt, "GET"+player, "get-player", "A player's balance and protection", forPlayer(g.player))
	handleOperator(rt, "POST"+player+"/launches", "add-launch", "A link that signs the player in, once", g.launch)
	handleOperator(rt, "POST"+player+"/protection", "protect-player", "Pass on a player's own limits or break", forPlayer(g.protect))
	handleOperator(rt, "PUT"+player+"/limits", "impose-limits", "Set limits that the player cannot lift", forPlayer(g.impose))
	handleOperator(rt, "PUT"+player+"/group", "set-group", "Move a player to a group with other bet limits", forPlayer(g.setGroup))
	handleOperator(rt, "PUT"+player+"/block", "block-player", "Block a player, or lift your block", forPlayer(g.block))
	handleOperator(rt, "DELETE"+player+"/sessions", "end-sessions", "Sign a player out everywhere", forPlayer(g.endSessions))
	handleOperator(rt, "POST"+player+"/round-links", "add-round-link", "An expiring link to the player's round", forPlayer(g.linkToRound))
}

func (g operatorPlayerRoutes) addPlayer(
	ctx context.Context, op operator, in *struct{ Body operators.NewPlayer },
) (wire.OperatorsPlayer, error) {
	if err := op.AddPlayer(ctx, in.Body); err != nil {
		return wire.OperatorsPlayer{}, err
	}
	return forPlayer(g.player)(ctx, op, &OfPlayer{Player: in.Body.Player})
}

func (g operatorPlayerRoutes) player(ctx context.Context, _ operator, player store.Player, _ OfPlayer) (wire.OperatorsPlayer, error) {
	me, err := g.profiles.of(ctx, game.PlayerSender(player.ID))
	return wire.OperatorsPlayer{Me: me, Player: player.ExternalID, Group: player.Group}, err
}

type launchInput struct {
	OfPlayer
	Body wire.LaunchChoices
}

func (g operatorPlayerRoutes) launch(ctx context.Context, op operator, in *launchInput) (wire.Launch, error) {
	return op.Launch(ctx, operators.LaunchRequest{Player: in.Player, Choices: in.Body, Origin: op.origin, CheckTable: op.checkTable})
}

type limitInput struct {
	OfPlayer
	Body protection.LimitRequest
}

func (g operatorPlayerRoutes) protect(
	ctx context.Context, op operator, player store.Player, in limitInput,
) (*protection.Protection, error) {
	return g.protection.Protect(ctx, op.actor(), player.ID, in.Body)
}

type imposeInput struct {
	OfPlayer
	Body protection.ImposedLimits
}

func (g operatorPlayerRoutes) impose(
	ctx context.Context, op operator, player store.Player, in imposeInput,
) (*protection.Protection, error) {
	return g.protection.Impose(ctx, op.actor(), player.ID, in.Body)
}

type groupChoice struct {
	Group string `json:"group" maxLength:"40" doc:"A group that the studio has set limits for, or the empty text for none."`
}

type groupInput struct {
	OfPlayer
	Body groupChoice
}

func (g operatorPlayerRoutes) setGroup(ctx context.Context, op operator, player store.Player, in groupInput) (wire.OperatorsPlayer, error) {
	if err := op.SetGroup(ctx, player, in.Body.Group); err != nil {
		return wire.OperatorsPlayer{}, err
	}
	if player.Group != in.Body.Group {
		g.reconnect(player)
	}
	player.Group = in.Body.Group
	return g.player(ctx, op, player, in.OfPlayer)
}

// reconnect closes a player's streams on every node. Their pages connect again, and are then checked like any new connection.
func (g operatorPlayerRoutes) reconnect(player store.Player) {
	g.hub.Send(feed.News{Notes: []feed.Note{{Player: player.ID, Drop: true}}})
}

type blockChoice struct {
	Blocked bool   `json:"blocked"`
	Reason  string `json:"reason,omitempty" doc:"For the studio's log. Up to 200 characters."`
}

type blockInput struct {
	OfPlayer
	Body blockChoice
}

func (g operatorPlayerRoutes) block(ctx context.Context, op operator, player store.Player, in blockInput) (wire.OperatorsPlayer, error) {
	reason, err := game.Why{Reason: in.Body.Reason}.Admit()
	if err == nil {
		err = g.protection.Block(ctx, op.actor(), player.ID, in.Body.Blocked, reason)
	}
	if err != nil {
		return wire.OperatorsPlayer{}, err
	}
	return g.player(ctx, op, player, in.OfPlayer)
}

func (g operatorPlayerRoutes) endSessions(ctx context.Context, op operator, player store.Player, _ OfPlayer) (wire.Done, error) {
	err := op.EndSessions(ctx, player.ID)
	if err == nil {
		g.reconnect(player)
	}
	return wire.Done{}, err
}

type newRoundLink struct {
	Round   string `json:"round" maxLength:"80" doc:"The round's id, as in the feed."`
	Minutes int    `json:"minutes,omitempty" minimum:"1" maximum:"10080" default:"60" doc:"How long the link works."`
}

type roundLinkInput struct {
	OfPlayer
	Body newRoundLink
}

func (operatorPlayerRoutes) linkToRound(ctx context.Context, op operator, player store.Player, in roundLinkInput) (wire.Link, error) {
	shown := operators.RoundLink{Player: player.ID, Round: in.Body.Round}
	return op.LinkTo(ctx, shown, op.origin, time.Duration(in.Body.Minutes)*time.Minute)
}
