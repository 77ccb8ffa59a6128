package bootstrap

import (
	"context"
	"errors"
	"time"

	"agent-gateway/adapters/jobs"
	"agent-gateway/adapters/providers/nse"
	"agent-gateway/adapters/providers/yahoo"
	"agent-gateway/adapters/reference"
	"agent-gateway/application/options"
	"agent-gateway/application/portfolio/plans"
	"agent-gateway/application/portfolio/refreshing"
	"agent-gateway/application/research"
	"agent-gateway/ports"
)

// MarketSettings are for refresh. NSE's and Yahoo's are research's too.
type MarketSettings struct {
	BSEURL  string `env:"AGENT_BSE_BASE_URL"`
	AMFIURL string `env:"AGENT_AMFI_BASE_URL"`
	SBIURL  string `env:"AGENT_SBI_BASE_URL"`
	// RefreshEvery is how often serve refreshes; 0 is never.
	RefreshEvery time.Duration `env:"AGENT_REFRESH_INTERVAL" envDefault:"6h"`
}

func (s MarketSettings) check() error {
	if s.RefreshEvery != 0 && s.RefreshEvery < time.Second {
		return errors.New("AGENT_REFRESH_INTERVAL must be 0 (never), or a time such as 6h")
	}
	return nil
}

// watchlists lists what users follow without holding it, so that refresh prices it too.
func watchlists(planned *plans.Reader) []refreshing.Watched {
	return []refreshing.Watched{planned.Watched}
}

// refreshSteps lists what else each refresh fetches.
func refreshSteps(derivatives options.Feeds) []refreshing.Step { return derivatives.Steps() }

func optionsFeeds(
	council *options.Council, india *nse.Client, abroad *yahoo.Client, market ports.OptionsMarketWriter,
) options.Feeds {
	return options.Feeds{
		Council: council,
		India:   india,
		Abroad:  abroad,
		Archive: reference.DerivativesArchive{NSE: india},
		Market:  market,
	}
}

func referenceImporter(keeper ports.ReferenceKeeper, saved *research.SavedFiles) *reference.Importer {
	return reference.NewImporter(keeper, saved)
}

func referenceSource(
	all Settings, exchange *nse.Client, gate ports.ProviderGate, importer *reference.Importer,
) ports.ReferenceSource {
	return reference.NewDownloads(exchange,
		reference.BaseURLs{BSE: all.Market.BSEURL, AMFI: all.Market.AMFIURL, SBI: all.Market.SBIURL}, gate, importer)
}

type refreshJob struct{}

func (refreshJob) Kind() string { return "refresh" }

// scheduledRefresh is for serve alone: the demo never contacts a provider.
func scheduledRefresh(s MarketSettings, refresher *refreshing.Refresher) []jobs.Worker {
	if s.RefreshEvery == 0 {
		return nil
	}
	work := func(ctx context.Context, _ refreshJob) error { return refresher.Unattended(ctx) }
	return []jobs.Worker{jobs.Handle(refreshing.Timeout, work).Every(s.RefreshEvery, refreshJob{})}
}
