package wealth

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"agent-gateway/application/note"
	"agent-gateway/application/portfolio/ledgers"
	"agent-gateway/application/registry"
	"agent-gateway/application/reports"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/returns"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/domain/shared/grouping"
	"agent-gateway/domain/shared/market"
	"agent-gateway/domain/shared/money"
	"agent-gateway/ports"
)

// Performance is the performance report.
type Performance struct {
	From *calendar.Date `json:"from" jsonschema:"The first cash flow"`
	AsOf calendar.Date  `json:"as_of"`
	Returns
	Benchmark      Benchmark `json:"benchmark"`
	Method         string    `json:"method"`
	Notes          note.List `json:"notes"`
	Accounts       []Part    `json:"accounts"`
	registry.Paged `table:"-"`
	Holdings       []Part  `json:"holdings" table:"main"`
	FlowsTotal     int     `json:"flows_total" table:"-"`
	Flows          []Flow  `json:"flows" jsonschema:"Net by day, newest first, without the closing value; negative is money put in"`
	Series         *Series `json:"series,omitempty" table:"-"`
}

// Part is one account's or one holding's returns.
type Part struct {
	Name string `json:"name"`
	Returns
	BenchmarkXIRRPct *float64 `json:"benchmark_xirr_pct" label:"Index XIRR %"`
}

// Flow is one day's net cash flow.
type Flow struct {
	Date   calendar.Date `json:"date"`
	Amount money.Amount  `json:"amount"`
}

const method = "XIRR is the yearly rate (365-day year) at which the flows and the closing value sum to zero. " +
	"The time-weighted return (twr) chains the growth between flows, so their timing does not count. " +
	"Both are in rupees, with recorded income, after recorded charges and before tax."

// PerformanceReport defines the performance report.
func PerformanceReport(books *ledgers.Books, history ports.PriceHistory, clock ports.Clock) reports.Report {
	return reports.Define("performance",
		"XIRR and time-weighted return against an index; all time unless a year is given.",
		func(ctx context.Context, user access.User, query reports.Query) (*Performance, error) {
			replay, accounts, err := books.Select(ctx, user, ledgers.Filter{
				Account:  query.Account,
				Taxpayer: query.Taxpayer,
			})
			span, future := period(query.FinancialYear, clock.Today())
			index, unknown := indexNamed(query.Benchmark)
			if err = cmp.Or(err, future, unknown); err != nil {
				return nil, err
			}
			closes, err := history.IndexCloses(ctx, index)
			if err != nil {
				return nil, err
			}
			lines, err := linesOf(replay, returns.Trace(replay.Ledger, replay.AsOf(span.To), accounts, span),
				query.Instrument)
			if err != nil {
				return nil, err
			}
			y := yardstick{index, closes}
			whole := returns.Combine(lines, span.To)
			result := &Performance{
				AsOf:       span.To,
				Returns:    returnsOf(whole, lines),
				Benchmark:  y.compare(whole),
				Method:     method,
				Notes:      performanceNotes(replay, lines, whole, span),
				Accounts:   []Part{},
				Holdings:   []Part{},
				FlowsTotal: len(whole.Flows),
			}
			if len(whole.Flows) > 0 {
				result.From = new(whole.Flows[0].Date)
			}
			flows := slices.Clone(whole.Flows)
			slices.Reverse(flows)
			if query.Flows {
				result.Flows, result.Paged, err = registry.Paginate(ctx, query.Page, flows, flowRow)
				return result, err
			}
			result.list(ctx, flows)
			result.Series = y.series(whole)
			byAccount := divide(lines, span.To, func(l *returns.Line) ledger.AccountID { return l.Account },
				func(id ledger.AccountID, _ []*returns.Line) string { return accountName(replay, id) })
			for _, account := range largest(ctx, byAccount, &result.Notes, "accounts", "account") {
				result.Accounts = append(result.Accounts, y.row(&account))
			}
			result.Holdings, result.Paged, err = registry.Paginate(ctx, query.Page,
				divide(lines, span.To, func(l *returns.Line) *ledger.Security { return l.Holding }, holdingName), y.row)
			return result, err
		})
}

func indexNamed(name string) (market.Index, error) {
	index, known := market.IndexNamed(cmp.Or(name, market.Indices[0].Name))
	if known {
		return index, nil
	}
	var names []string
	for _, index := range market.Indices {
		names = append(names, index.Name)
	}
	return index, fault.New(fault.Invalid, "benchmark: %q is not known; use one of: %s", name,
		strings.Join(names, ", "))
}

// linesOf keeps one instrument's lines, with those of any security that it merged with or demerged.
func linesOf(replay *ledgers.Replay, lines []*returns.Line, instrument string) ([]*returns.Line, error) {
	security, err := named(replay, instrument)
	if security == nil {
		return lines, err
	}
	if at := slices.IndexFunc(lines, func(l *returns.Line) bool { return l.Security == security }); at >= 0 {
		security = lines[at].Holding
	}
	return slices.DeleteFunc(lines, func(l *returns.Line) bool { return l.Holding != security }), nil
}

func flowRow(flow *returns.Flow) Flow { return Flow{flow.Date, money.Rounded(flow.Amount)} }

// list shows the latest flows beside the holdings, or all of them in a whole report.
func (p *Performance) list(ctx context.Context, flows []returns.Flow) {
	if len(flows) > mostBeside && !registry.IsUnpaged(ctx) {
		p.Notes.Add(note.MorePages,
			"flows shows the latest %d of %d. Pass flows: true to page through them all.", mostBeside, len(flows))
		flows = flows[:mostBeside]
	}
	p.Flows = make([]Flow, len(flows))
	for i := range flows {
		p.Flows[i] = flowRow(&flows[i])
	}
}

// part is a Part before its rates are worked out, which only those on the page need.
type part struct {
	name   string
	lines  []*returns.Line
	record *returns.Record
}

func divide[Key comparable](
	lines []*returns.Line, end calendar.Date, key func(*returns.Line) Key, name func(Key, []*returns.Line) string,
) (parts []part) {
	for key, group := range grouping.InOrder(lines, key) {
		parts = append(parts, part{name(key, group), group, returns.Combine(group, end)})
	}
	slices.SortStableFunc(parts, func(a, b part) int {
		return cmp.Or(b.record.Value.Cmp(a.record.Value), b.record.PutIn.Cmp(a.record.PutIn),
			cmp.Compare(a.name, b.name))
	})
	return parts
}

func holdingName(_ *ledger.Security, lines []*returns.Line) string {
	var names []string
	for _, line := range lines {
		if name := line.Security.Name(); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return strings.Join(names, " + ")
}

func performanceNotes(
	replay *ledgers.Replay, lines []*returns.Line, whole *returns.Record, span ledger.Span,
) note.List {
	notes := note.List{}
	if len(replay.Events) == 0 {
		notes.AddEmptyLedger()
	}
	var leftOut []string
	for _, line := range lines {
		if line.LeftOut != "" {
			leftOut = append(leftOut, line.Security.Name())
		}
	}
	notes.AddAbout(leftOut, note.NotIncluded,
		"Left out of every figure, with their cash flows: %s. Each one's row in holdings says why.")
	oldest := whole.OldestPrice
	if !oldest.IsZero() && span.To-oldest > returns.FreshDays {
		notes.Add(note.OldPrice,
			"The closing value uses prices from as long ago as %s. %s", oldest, returns.FixPrices)
	}
	if !span.From.IsZero() {
		notes.Add(note.Basis,
			"What was held when the year began counts as put in on the day before, at that day's prices.")
	}
	if len(whole.Flows) > 0 && span.To-whole.Flows[0].Date < 365 {
		notes.Add(note.Basis, "XIRR is a yearly rate, so over less than a year it magnifies gains and losses.")
	}
	return notes
}
