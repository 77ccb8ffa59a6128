package cli

import (
	"context"
	"errors"
	"slices"

	"agent-gateway/application/portfolio/refreshing"
)

type refreshCommand struct {
	JSON bool `help:"Print the outcome as JSON."`
}

func (c *refreshCommand) Run(ctx context.Context, console *Console, services *Services) error {
	ctx, done := console.showProgress(ctx, "Looking at the holdings")
	outcomes, err := services.Refresher.Refresh(ctx)
	done()
	if c.JSON {
		err = errors.Join(err, console.printJSON(outcomes))
	} else {
		printRefresh(console, outcomes)
	}
	if err == nil && slices.ContainsFunc(outcomes, func(o refreshing.Outcome) bool { return o.Failure != "" }) {
		return errors.New("some downloads failed; what was stored before stays in use, with its date")
	}
	return err
}

func printRefresh(console *Console, outcomes []refreshing.Outcome) {
	if len(outcomes) == 0 {
		console.printf(
			"Nothing is held or watched, so there is nothing to download. Start with: agent-gateway import FILE\n")
	}
	for _, outcome := range outcomes {
		if outcome.Summary != "" {
			console.printf("%s: %s\n", outcome.Step, outcome.Summary)
		}
		if outcome.Failure != "" {
			console.printf("%s: FAILED: %s\n", outcome.Step, outcome.Failure)
		}
	}
}
