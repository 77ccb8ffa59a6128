package cli

import (
	"context"
	"errors"
	"fmt"

	"agent-gateway/adapters/shared/tabulate"
	"agent-gateway/application/research/instruments"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/source"
)

type instrumentCommand struct {
	Add    instrumentAddCommand    `cmd:"" help:"Make a company known. This asks no provider."`
	Verify instrumentVerifyCommand `cmd:"" help:"Check its symbol at each provider, so that research may ask for it."`
	Remove instrumentRemoveCommand `cmd:"" help:"Forget a company and its research. Ledgers are untouched."`
}

// Companies is embedded in a command that acts on some instruments, or on all that a user follows.
type Companies struct {
	Instruments []string `arg:"" optional:"" name:"instrument" help:"A symbol (INFY, NSE:INFY, US:AAPL, SAP.DE), ISIN, name or id."`
	All         bool     `help:"Every share that is held or watched."`
	AsUser
}

// Validate is called by kong.
func (c Companies) Validate() error {
	if c.All == (len(c.Instruments) > 0) {
		return errors.New("name one or more instruments, or give --all")
	}
	return nil
}

func (c Companies) followed(
	ctx context.Context, console *Console, services *Services, add bool,
) ([]instrument.Instrument, error) {
	caller, err := c.caller(ctx, services)
	if err != nil {
		return nil, err
	}
	followed, skipped, err := services.Catalog.Followed(ctx, caller.User, add)
	for _, why := range skipped {
		fmt.Fprintln(console.Err, "Skipped", tabulate.Printable(why))
	}
	if err == nil && len(followed) == 0 {
		err = errors.New("no known share is held or watched")
	}
	return followed, err
}

// find returns the named instruments, or all that the user follows. With add, it makes new ones known.
func (c Companies) find(
	ctx context.Context, console *Console, services *Services, add bool,
) (found []instrument.Instrument, err error) {
	if c.All {
		return c.followed(ctx, console, services, add)
	}
	for _, text := range c.Instruments {
		one, err := services.Library.Find(ctx, text)
		_, namesExchange := instrument.ParseListing(text)
		if add && namesExchange && fault.Is(err, fault.NotFound) {
			one, _, err = services.Catalog.Add(ctx, instruments.Description{Symbol: text})
		}
		if err != nil {
			return nil, err
		}
		found = append(found, one)
	}
	return found, nil
}

type instrumentAddCommand struct {
	Companies
	Exchange string `placeholder:"NAME" help:"Where it trades, if the symbol does not say."`
	Name     string `help:"The company's name. Verifying fills in a blank one."`
	ISIN     string `name:"isin" placeholder:"ISIN" help:"Lets verifying prove that the symbol is this security."`
	Currency string `placeholder:"CODE" help:"Default: the exchange's."`
}

func (c *instrumentAddCommand) Run(ctx context.Context, console *Console, services *Services) error {
	if len(c.Instruments) != 1 && c.Name+c.ISIN != "" {
		return errors.New("--name and --isin describe one instrument")
	}
	if c.All {
		followed, err := c.followed(ctx, console, services, true)
		if err == nil {
			console.printf("Shares known: %d. Next: agent-gateway instrument verify --all\n", len(followed))
		}
		return err
	}
	for _, symbol := range c.Instruments {
		added, created, err := services.Catalog.Add(ctx, instruments.Description{
			Symbol:   symbol,
			Exchange: c.Exchange,
			Name:     c.Name,
			ISIN:     c.ISIN,
			Currency: c.Currency,
		})
		if err != nil {
			return err
		}
		outcome := "Already known:"
		if created {
			outcome = "Added"
		}
		console.printf("%s %s, id %s. Next: agent-gateway instrument verify %s\n",
			outcome, added.String(), added.ID, added.Listing())
	}
	return nil
}

type instrumentVerifyCommand struct {
	Companies
	Yahoo string `placeholder:"SYMBOL" help:"Its symbol at Yahoo, if not the usual one."`
	EODHD string `name:"eodhd" placeholder:"SYMBOL" help:"Its symbol at EODHD, if not the usual one."`
}

func (c *instrumentVerifyCommand) Run(ctx context.Context, console *Console, services *Services) error {
	if len(c.Instruments) != 1 && c.Yahoo+c.EODHD != "" {
		return errors.New("--yahoo and --eodhd name one instrument")
	}
	found, err := c.find(ctx, console, services, true)
	if err != nil {
		return err
	}
	working, done := console.showProgress(ctx, "Verifying")
	results, err := services.Catalog.Verify(working, found, map[source.Provider]string{
		source.Yahoo: c.Yahoo,
		source.EODHD: c.EODHD,
	})
	done()
	if err != nil {
		return err
	}
	unverified := 0
	for _, result := range results {
		if !printVerification(console, result) {
			unverified++
		}
	}
	if unverified > 0 {
		return fmt.Errorf("no provider verified %d of %d", unverified, len(results))
	}
	target := "--all"
	if !c.All {
		target = found[0].Listing().String()
	}
	console.printf("Next: agent-gateway research ensure %s\n", target)
	return nil
}

func printVerification(console *Console, result instruments.Verification) (verified bool) {
	console.printf("%s, id %s\n", result.Instrument.String(), result.Instrument.ID)
	for _, check := range result.Checks {
		switch {
		case check.Failure == nil:
			console.printf("  %-14s verified as %s\n", check.Provider, check.Symbol)
			verified = true
		case check.Failure.Code == acquisition.NotConfigured:
			console.printf("  %-14s not asked: %s\n", check.Provider, check.Failure.Message)
		default:
			console.printf("  %-14s %s: %s\n", check.Provider, check.Failure.Code, check.Failure.Message)
		}
	}
	return verified
}

type instrumentRemoveCommand struct {
	Instrument string `arg:""`
}

func (c *instrumentRemoveCommand) Run(ctx context.Context, console *Console, services *Services) error {
	removed, err := services.Catalog.Remove(ctx, c.Instrument)
	if err == nil {
		console.printf("Removed %s and its research.\n", removed.String())
	}
	return err
}
