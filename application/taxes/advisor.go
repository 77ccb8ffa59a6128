// Package taxes presents a taxpayer's year: its lots and working, its gaps and their fixes,
// the return's schedules, and what a sale would cost.
package taxes

import (
	"cmp"
	"context"
	"strings"

	desk "agent-gateway/application/options"
	"agent-gateway/application/portfolio/ledgers"
	"agent-gateway/application/reports"
	"agent-gateway/domain/options/book"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/domain/tax"
	"agent-gateway/domain/tax/law"
	"agent-gateway/ports"
)

// Advisor puts a taxpayer's ledger and profiles together.
type Advisor struct {
	books    *ledgers.Books
	desk     *desk.Desk
	profiles ports.TaxProfiles
	clock    ports.Clock
}

// NewAdvisor returns an Advisor.
func NewAdvisor(books *ledgers.Books, derivatives *desk.Desk, profiles ports.TaxProfiles, clock ports.Clock) *Advisor {
	return &Advisor{books, derivatives, profiles, clock}
}

// Reports defines the tax reports.
func (a *Advisor) Reports() []reports.Report {
	return []reports.Report{
		report(a, "tax_lots",
			"one taxpayer's capital gains and tax for a financial year, with FIFO lots, set-off, "+
				"exemption and advance-tax bands; "+
				"if PARTIAL the tax is null: relay each fix, never estimate it.", (*file).taxLots),
		report(a, "open_lots", "unsold lots, and when each turns long-term.", (*file).openLots),
		report(a, "harvest", "what to sell to save tax or use the exemption.", (*file).harvest),
		report(a, "gaps", "ledger rows to fill in to make tax_lots COMPLETE.", (*file).gaps),
		report(a, "schedule_112a", "the return's Schedule 112A.", (*file).schedule112A),
		report(a, "schedule_fa", "foreign holdings for the return.", (*file).scheduleFA),
	}
}

func report[Out any](
	a *Advisor, name, about string, build func(*file, context.Context, reports.Query) (Out, error),
) reports.Report {
	return reports.Define(name, about, func(
		ctx context.Context, user access.User, query reports.Query,
	) (none Out, err error) {
		if query.Account != "" {
			return none, fault.New(fault.Invalid,
				"account: tax covers all of a taxpayer's accounts together, so leave it out")
		}
		replay, err := a.books.Open(ctx, user)
		if err != nil {
			return none, err
		}
		f, err := a.open(ctx, user, replay, query.Taxpayer,
			cmp.Or(query.FinancialYear, a.clock.Today().FinancialYear()))
		if err != nil {
			return none, err
		}
		return build(f, ctx, query)
	})
}

// file is one taxpayer's year, assessed.
type file struct {
	tax.Case
	taxpayer    string
	year        *tax.Year
	rules       *law.Law
	today       calendar.Date
	derivatives book.Realised
}

// caseOf is the key that a taxpayer's case is kept under.
type caseOf string

func (a *Advisor) open(
	ctx context.Context, user access.User, replay *ledgers.Replay, taxpayer string, year calendar.FinancialYear,
) (*file, error) {
	taxpayer = cmp.Or(taxpayer, ledger.Self)
	accounts, err := replay.Select(taxpayer, "")
	if err != nil {
		return nil, err
	}
	derivatives, err := a.desk.BookOf(ctx, replay)
	if err != nil {
		return nil, err
	}
	affairs, err := ledgers.Keep(replay, caseOf(strings.ToLower(taxpayer)), func() (*tax.Case, error) {
		profiles, err := a.profiles.TaxProfiles(ctx, user.ID, taxpayer)
		c := tax.Case{
			Portfolio:   replay.Portfolio,
			Snapshot:    replay.Latest(),
			Accounts:    accounts,
			Profiles:    profiles,
			Derivatives: resultsOf(derivatives, accounts),
		}
		return new(c.Remembering()), err
	})
	if err != nil {
		return nil, err
	}
	f := &file{
		Case:        *affairs,
		taxpayer:    taxpayer,
		rules:       law.On(year.End()),
		today:       a.clock.Today(),
		derivatives: derivatives.Realised(accounts, year),
	}
	f.year, err = f.Assess(year)
	return f, err
}

// day is today, or the nearest day to it within the year.
func (f *file) day() calendar.Date { return min(max(f.today, f.year.Year.Start()), f.year.Year.End()) }

// The statuses of a report. Partial is an answer, not an error.
const (
	Complete = "COMPLETE"
	Partial  = "PARTIAL"
)

// Heading opens every tax report.
type Heading struct {
	ReportType    string                 `json:"report_type" table:"-"`
	FinancialYear calendar.FinancialYear `json:"financial_year"`
	Taxpayer      string                 `json:"taxpayer"`
	Act           string                 `json:"act"`
	Status        string                 `json:"status" jsonschema:"COMPLETE, or PARTIAL when something is unresolved and figures are null"`
}

func (f *file) heading(query reports.Query) Heading {
	h := Heading{query.ReportType, f.year.Year, f.taxpayer, f.rules.Act(), Complete}
	if f.year.Computation == nil {
		h.Status = Partial
	}
	return h
}
