package reference

import (
	"context"
	"fmt"
	"slices"

	"agent-gateway/domain/options"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/ports"
)

// Importer is the ports.CommonFileImporter of reference data.
type Importer struct {
	keeper      ports.ReferenceKeeper
	instruments ports.CommonFileImporter
}

// NewImporter returns an Importer that also hands NSE's list of equities to instruments, which makes them canonical.
func NewImporter(keeper ports.ReferenceKeeper, instruments ports.CommonFileImporter) *Importer {
	return &Importer{keeper, instruments}
}

// Prepare implements ports.CommonFileImporter.
func (im *Importer) Prepare(ctx context.Context, file ports.File) (ports.CommonFile, error) {
	r, err := read(ctx, file)
	if err != nil {
		return ports.CommonFile{}, err
	}
	if len(r.Notices) > 0 {
		r.inferCoverage(file.SavedOn)
	}
	own := ports.CommonFile{Format: r.format,
		Store: func(ctx context.Context, dryRun bool) (ledger.Counts, []string, error) {
			ports.ReportProgress(ctx, "Storing "+file.Name, 0, 0)
			counts, err := im.keeper.KeepReference(ctx, r.Data, dryRun)
			counts.Ignored = r.ignored
			return counts, r.notices, err
		}}
	if r.Admitted == nil {
		return own, nil
	}
	list, err := im.instruments.Prepare(ctx, file)
	return ports.CommonFile{Format: list.Format,
		Leads: list.Leads,
		Store: func(ctx context.Context, dryRun bool) (ledger.Counts, []string, error) {
			if _, _, err := own.Store(ctx, dryRun); err != nil {
				return ledger.Counts{}, nil, err
			}
			return list.Store(ctx, dryRun)
		}}, err
}

// DerivativesImporter is the ports.CommonFileImporter of F&O bhavcopies.
type DerivativesImporter struct{ Market ports.OptionsMarketWriter }

// Prepare implements ports.CommonFileImporter.
func (im DerivativesImporter) Prepare(ctx context.Context, file ports.File) (ports.CommonFile, error) {
	published, err := ReadDerivatives(ctx, file)
	if err != nil {
		return ports.CommonFile{}, err
	}
	for _, chain := range published.Chains {
		chain.DropIdle()
	}
	notices := []string{
		fmt.Sprintf("Option chains: %d. Only contracts that are held or traded, and expire later, are counted.",
			len(published.Chains)),
	}
	if settled := len(slices.DeleteFunc(slices.Clone(published.Expiries), func(e options.Expiry) bool {
		return e.Final == nil
	})); settled > 0 {
		notices = append(notices, fmt.Sprintf("Expiries settled: %d.", settled))
	}
	return ports.CommonFile{Format: "fo-bhavcopy",
		Store: func(ctx context.Context, dryRun bool) (ledger.Counts, []string, error) {
			ports.ReportProgress(ctx, "Storing "+file.Name, 0, 0)
			added, err := im.Market.SaveOptions(ctx, published, dryRun)
			return ledger.Counts{
				Added: options.Contracts(added...),
				Known: options.Contracts(published.Chains...) - options.Contracts(added...),
			}, notices, err
		}}, nil
}
