package reference

import (
	"context"
	"fmt"

	"agent-gateway/domain/options/chains"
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
		r.Whole = r.Coverage
		r.Saved = true
	}
	keep := func(ctx context.Context, dryRun bool) (ledger.Counts, []string, error) {
		ports.ReportProgress(ctx, "Storing "+file.Name, 0, 0)
		counts, err := im.keeper.KeepReference(ctx, r.Data, dryRun)
		counts.Ignored = r.ignored
		return counts, r.remarks, err
	}
	isEquityList := r.Admitted != nil
	if !isEquityList {
		return ports.CommonFile{Format: r.format, Undoable: true, Days: r.days(), Store: keep}, nil
	}
	list, err := im.instruments.Prepare(ctx, file)
	keepBoth := func(ctx context.Context, dryRun bool) (ledger.Counts, []string, error) {
		if _, _, err := keep(ctx, dryRun); err != nil {
			return ledger.Counts{}, nil, err
		}
		return list.Store(ctx, dryRun)
	}
	return ports.CommonFile{Format: list.Format, Leads: list.Leads, Undoable: true, Store: keepBoth}, err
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
	settled := 0
	for _, expiry := range published.Expiries {
		if expiry.Final != nil {
			settled++
		}
	}
	if settled > 0 {
		notices = append(notices, fmt.Sprintf("Expiries settled: %d.", settled))
	}
	keep := func(ctx context.Context, dryRun bool) (ledger.Counts, []string, error) {
		ports.ReportProgress(ctx, "Storing "+file.Name, 0, 0)
		newChains, err := im.Market.SaveOptions(ctx, published, dryRun)
		added := chains.Contracts(newChains...)
		return ledger.Counts{Added: added, Known: chains.Contracts(published.Chains...) - added}, notices, err
	}
	return ports.CommonFile{Format: "fo-bhavcopy", Undoable: true, Store: keep}, nil
}
