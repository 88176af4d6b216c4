package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/people/staff"
	"github.com/sabot-games/sabot/internal/store"
)

type staffCommand struct {
	Add    staffAddCommand    `cmd:"" help:"Add a member of staff and print their API token. Works beside a running server."`
	Token  staffTokenCommand  `cmd:"" help:"Replace a lost or leaked API token."`
	Invite staffInviteCommand `cmd:"" help:"Print a one-time link with which someone chooses their password for the console."`
	Revoke staffRevokeCommand `cmd:"" help:"End someone's token, password and sign-ins."`

	ResetSecondFactor staffResetCommand `cmd:"" help:"Delete the second factor of someone who has lost it, and sign them out."`
}

type staffAddCommand struct {
	dataFlags

	Name string    `arg:"" help:"The name that players see, of up to 40 characters."`
	Role game.Role `help:"One of ${enum}." enum:"dealer,supervisor,admin,support,risk,finance,partner" required:""`

	Operator string `help:"For the role partner: the operator whose players and statements they can read." placeholder:"ID"`
}

func (c *staffAddCommand) Run(ctx context.Context) error {
	if _, err := os.Stat(filepath.Join(c.folder(), store.FileName)); err != nil && c.Database == "" {
		fmt.Fprintf(os.Stderr, "There is no database in %s, so a new one is made. For a server's own, give its --data.\n", c.folder())
	}
	db, err := c.open(ctx, store.ToPrepare)
	if err != nil {
		return err
	}
	defer db.Close()
	token, err := staff.AddTo(ctx, db, staff.CommandLine, c.Name, staff.Post{Role: c.Role, Operator: c.Operator})
	if err != nil {
		return err
	}
	invitation, err := staff.Invite(ctx, db, staff.CommandLine, c.Name)
	if err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "Added %q as %s. They choose a password at the server's address, followed by\n", c.Name, c.Role)
	fmt.Fprintf(os.Stderr, "  %s%s\nTheir API token is shown only this once:\n", staff.InvitationPath, invitation)
	fmt.Println(token)
	return nil
}

// namedStaff is the arguments of a command about one member of staff.
type namedStaff struct {
	dataFlags

	Name string `arg:"" help:"The member of staff."`
}

// issuer creates a secret for a member of staff, as [staff.Invite] and [staff.ReplaceToken] do.
type issuer func(ctx context.Context, db *store.Store, by, name string) (string, error)

func (c namedStaff) printToken(ctx context.Context, prefix string, issue issuer) error {
	return c.withStore(ctx, func(db *store.Store) error {
		token, err := issue(ctx, db, staff.CommandLine, c.Name)
		if err == nil {
			fmt.Println(prefix + token)
		}
		return err
	})
}

type staffTokenCommand struct{ namedStaff }

func (c *staffTokenCommand) Run(ctx context.Context) error {
	return c.printToken(ctx, "", staff.ReplaceToken)
}

type staffInviteCommand struct {
	namedStaff

	URL string `help:"The server's address (default: ${default})." default:"http://127.0.0.1:8080" placeholder:"URL"`
}

func (c *staffInviteCommand) Run(ctx context.Context) error {
	return c.printToken(ctx, strings.TrimSuffix(c.URL, "/")+staff.InvitationPath, staff.Invite)
}

type staffRevokeCommand struct{ namedStaff }

func (c *staffRevokeCommand) Run(ctx context.Context) error {
	return c.withStore(ctx, func(db *store.Store) error { return staff.Revoke(ctx, db, staff.CommandLine, c.Name) })
}

type staffResetCommand struct{ namedStaff }

func (c *staffResetCommand) Run(ctx context.Context) error {
	return c.withStore(ctx, func(db *store.Store) error { return staff.ResetFactor(ctx, db, staff.CommandLine, c.Name) })
}
