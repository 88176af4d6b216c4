package main

import (
	"context"
	"fmt"
	"net"
	"os"

	"github.com/sabot-games/sabot/internal/tools/rehearsal"
)

type shoeCommand struct {
	Listen   string `default:"127.0.0.1:4001" placeholder:"HOST:PORT" help:"Where the server connects, as it would to a serial-to-TCP box."`
	Withhold bool   `help:"Send the faces only after the round's last card, which is the shoe's second mode."`
}

func (c shoeCommand) Run(ctx context.Context) error {
	listener, err := (&net.ListenConfig{}).Listen(ctx, "tcp", c.Listen)
	if err != nil {
		return fmt.Errorf("cannot use --listen %s: %w", c.Listen, err)
	}
	box := rehearsal.NewBox(listener, os.Stdout)
	defer box.Close()
	fmt.Printf("This is a simulated shoe. Set the table's shoe_reader to tcp://%s\n\n%s\n", listener.Addr(), rehearsal.Help)
	ended := make(chan error, 1)
	go func() { ended <- rehearsal.New(box, c.Withhold).Run(os.Stdin, os.Stdout) }()
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
		return nil
	}
}
