package cli

import (
	"context"

	"agent-gateway/domain/portfolio/ledger"
)

type importsCommand struct {
	List importsListCommand `cmd:"" default:"withargs" help:"List the user's imports, and the reference files that all users share."`
	Undo importsUndoCommand `cmd:"" help:"Take an import out. Rows that another import also holds stay."`
}

type importsListCommand struct {
	JSON bool `help:"Print them as JSON."`
	AsUser
}

func (c *importsListCommand) Run(ctx context.Context, console *Console, services *Services) error {
	caller, err := c.caller(ctx, services)
	if err != nil {
		return err
	}
	history, err := services.Importer.OperatorHistory(ctx, caller.User.ID)
	switch {
	case err != nil:
		return err
	case c.JSON:
		return console.printJSON(history)
	case len(history) == 0:
		console.printf("No imports yet. Start with: agent-gateway import FILE\n")
	}
	return console.printTable(history)
}

type importsUndoCommand struct {
	ID ledger.ImportID `arg:"" help:"As 'imports list' shows it."`
	AsUser
}

func (c *importsUndoCommand) Run(ctx context.Context, console *Console, services *Services) error {
	caller, err := c.caller(ctx, services)
	if err != nil {
		return err
	}
	if err := services.Importer.OperatorUndo(ctx, caller.User.ID, c.ID); err != nil {
		return err
	}
	console.printf("Import %d is undone.\n", c.ID)
	return nil
}
