package cli

import (
	"context"
	"errors"
	"fmt"

	"agent-gateway/application/runs"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/domain/shared/run"
)

type runCommand struct {
	Capability string `arg:"" optional:"" help:"Such as options_run_council. Without one, interrupted runs are finished and the capabilities are listed."`
	Arguments  string `arg:"" optional:"" name:"json" help:"Its arguments, as one JSON object."`
	Key        string `name:"idempotency-key" placeholder:"KEY" help:"The same key gives the same run."`
	AsUser
}

func (c *runCommand) Run(ctx context.Context, console *Console, services *Services) error {
	working, done := console.showProgress(ctx, "Starting")
	finished, err := c.work(working, services)
	done()
	switch {
	case err != nil && ctx.Err() != nil:
		return errors.New("interrupted; the next run or serve finishes it")
	case err != nil:
		return fmt.Errorf("%s: %w", fault.From(err).Code, err)
	case c.Capability == "":
		printCapabilities(console, services.Tools.Runs())
		return nil
	case finished.Error != nil:
		return fmt.Errorf("%s: %s", finished.Error.Code, finished.Error.Message)
	}
	return console.printJSON(finished)
}

// work first finishes what earlier processes left, since there may be no server to do it.
func (c *runCommand) work(ctx context.Context, services *Services) (run.Run, error) {
	caller, err := c.caller(ctx, services)
	if err != nil {
		return run.Run{}, err
	}
	unfinished, err := services.Runs.Unfinished(ctx, caller.User)
	if err != nil {
		return run.Run{}, err
	}
	for _, id := range unfinished {
		if _, err := services.Runs.Work(ctx, caller.User.Name, id); err != nil {
			return run.Run{}, err
		}
	}
	if c.Capability == "" {
		return run.Run{}, nil
	}
	started, err := services.Runs.Start(ctx, caller, runs.Request{
		Capability: c.Capability,
		Arguments:  []byte(c.Arguments),
		Key:        c.Key,
	})
	if err != nil {
		return started, err
	}
	return services.Runs.Work(ctx, caller.User.Name, started.ID)
}
