package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"agent-gateway/application/portfolio/backup"
)

type exportCommand struct {
	File    string  `arg:"" optional:"" help:"Where to write, readable only by you. Default: standard output."`
	Format  *string `enum:"full,csv" help:"full is everything, for restore. csv is the ledger, for a spreadsheet or import. Default: csv if the name ends so, else full."`
	Replace bool    `help:"Overwrite the file if it exists."`
	AsUser
}

func (c *exportCommand) Run(ctx context.Context, console *Console, services *Services) error {
	caller, err := c.caller(ctx, services)
	if err != nil {
		return err
	}
	write := func(out io.Writer) error {
		if chosenFormat(c.Format, c.File, "csv") != "csv" {
			return services.Backups.Export(ctx, caller.User, out)
		}
		notices, err := services.Backups.ExportCSV(ctx, caller.User, out)
		for _, notice := range notices {
			fmt.Fprintln(console.Err, notice)
		}
		return err
	}
	if c.File == "" || c.File == "-" {
		return write(console.Out)
	}
	existing, err := os.Lstat(c.File)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !existing.Mode().IsRegular():
		return fmt.Errorf("%s is not a plain file; name one, or none to write to standard output", c.File)
	case !c.Replace:
		return fmt.Errorf("%s exists; choose another name, or add --replace", c.File)
	}
	if err := writeWhole(c.File, write); err != nil {
		return err
	}
	console.printf("Wrote %s. It is not encrypted.\n", c.File)
	return nil
}

type restoreCommand struct {
	File    string `arg:"" help:"A file that export wrote, or - for standard input."`
	Replace bool   `help:"Delete the data that the user already has."`
	User    string `default:"local" placeholder:"NAME" help:"Restore as this user, who is added if need be."`
}

func (c *restoreCommand) Run(ctx context.Context, console *Console, services *Services) error {
	in := console.In
	if c.File != "-" {
		file, err := os.Open(c.File)
		if err != nil {
			return err
		}
		defer file.Close()
		info, err := file.Stat()
		if err == nil && info.Size() > backup.MaxFileBytes {
			return fmt.Errorf("%s is over the limit of %d GB for an export", c.File, backup.MaxFileBytes>>30)
		}
		in = file
	}
	ctx, done := console.showProgress(ctx, "Reading")
	err := services.Backups.Restore(ctx, c.User, in, c.Replace)
	done()
	if err == nil {
		console.printf(
			"Restored as the user %s. Prices and sign-ins are not part of an export: see refresh and user link.\n",
			c.User)
	}
	return err
}
