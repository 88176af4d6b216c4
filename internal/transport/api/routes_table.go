package api

import (
	"context"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/news/wire"
)

const commandsPath = "/tables/{id}/commands"

func (s *Server) addTableRoutes() {
	handle(s, route{"GET /tables", "list-tables", forAnyone, "The lobby"}, s.tables)
	handle(s, route{"GET /tables/{id}", "get-table", forAnyone, "One table, as the caller may see it"}, s.look)
	handle(s, route{"POST " + commandsPath, "send-command", forSignedIn, "Do one command, and answer once it is durable"}, s.command)
	handle(s, route{"GET /tables/{id}/chat", "list-remarks", forAnyone, "The latest 50 remarks"}, s.remarks)
	handle(s, route{"POST /tables/{id}/chat", "add-remark", forSignedIn, "Say something to the table"}, s.say)
	handle(s, route{"GET /tables/{id}/risk", "get-risk", forSupervisors, "What the table stands to lose, and each bet's edge now"}, s.risk)
	handle(s, route{"POST /tables/{id}/previews", "preview-correction", forSupervisors, "The money that a correction would move"}, s.preview)
}

// AtTable is the part of a request that names a table. The API library reads only exported embedded fields.
type AtTable struct {
	Table string `path:"id"`
}

func (s *Server) tables(ctx context.Context, _ caller, _ *struct{}) (lobby wire.Lobby, err error) {
	if s.node != nil {
		s.node.CatchUp(ctx)
	}
	lobby = s.lobby.Listing()
	lobby.Jackpot, err = s.jackpotIf(ctx, s.lobby.HasJackpot())
	return lobby, err
}

func (s *Server) look(ctx context.Context, c caller, in *AtTable) (wire.Table, error) {
	t, err := s.lobby.Table(in.Table)
	if err != nil {
		return wire.Table{}, err
	}
	seen, err := t.Look(ctx, c.Sender)
	if err == nil {
		s.showVideo(in.Table, func(v *wire.Video) { seen.Video = v })
		seen.Jackpot, err = s.jackpotIf(ctx, seen.ForJackpot)
	}
	return seen, err
}

// commandInput leaves the body to the table, so that HTTP and the stream read commands alike.
type commandInput struct {
	AtTable

	RawBody []byte
}

func (s *Server) command(ctx context.Context, c caller, in *commandInput) (wire.Standing, error) {
	t, err := s.lobby.Table(in.Table)
	if err != nil {
		return wire.Standing{}, err
	}
	return s.do(ctx, t, c.Sender, in.RawBody)
}

func (s *Server) risk(ctx context.Context, c caller, in *AtTable) (wire.Risk, error) {
	t, err := s.lobby.Table(in.Table)
	if err != nil {
		return wire.Risk{}, err
	}
	return t.Risk(ctx, c.Sender)
}

func (s *Server) remarks(ctx context.Context, _ caller, in *AtTable) (wire.Chat, error) {
	if _, err := s.lobby.Table(in.Table); err != nil {
		return wire.Chat{}, err
	}
	return s.chat.Latest(ctx, in.Table)
}

type newRemark struct {
	Text string `json:"text" doc:"1 to 200 characters, in any script."`
}

type remarkInput struct {
	AtTable

	Body newRemark
}

func (s *Server) say(ctx context.Context, c caller, in *remarkInput) (wire.Remark, error) {
	if _, err := s.lobby.Table(in.Table); err != nil {
		return wire.Remark{}, err
	}
	return s.chat.Say(ctx, in.Table, c.Sender, in.Body.Text)
}

// do has a table do a command, and counts it.
func (s *Server) do(ctx context.Context, t table.Table, sender game.Sender, command []byte) (wire.Standing, error) {
	started := time.Now()
	standing, err := t.Do(ctx, sender, command)
	s.metrics.count(t.Spec().ID, time.Since(started), err)
	return standing, err
}
