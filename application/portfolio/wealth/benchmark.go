package wealth

import (
	"cmp"
	"fmt"
	"strings"

	"agent-gateway/application/fixes"
	"agent-gateway/application/registry"
	"agent-gateway/domain/portfolio/returns"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/domain/shared/market"
	"agent-gateway/domain/shared/money"
)

// Benchmark is the same cash flows put into an index.
type Benchmark struct {
	Name    string         `json:"name" jsonschema:"A price index: it leaves dividends out"`
	AsOf    *calendar.Date `json:"as_of"`
	Value   *money.Amount  `json:"value"`
	XIRRPct *float64       `json:"xirr_pct" label:"XIRR %"`
	Reason  string         `json:"reason,omitempty"`
	// Why is Reason, with its steps still to be worded.
	Why fixes.Advice `json:"-"`
}

func (b *Benchmark) explain(sentence ...any) {
	b.Why = fixes.Say(sentence...)
	b.Reason = b.Why.String()
}

// benchmarkIndex is an index and its history.
type benchmarkIndex struct {
	name   string
	closes market.Series
}

func (index benchmarkIndex) compare(record *returns.Record) Benchmark {
	b := Benchmark{Name: index.name}
	if record.IsEmpty() || record.Unknown != nil {
		b.explain("There are no cash flows to compare.")
		return b
	}
	values, err := record.InIndex(index.closes, record.Until())
	if err != nil {
		b.explain(fmt.Sprintf("No comparison: %v. ", err), fixes.Refresh, ".")
		return b
	}
	last, _ := index.closes.On(record.Until())
	b.AsOf = registry.OrNull(last.Date)
	b.Value = money.Known(values[0])
	rate, err := record.XIRR(values[0])
	if err != nil {
		b.explain(fmt.Sprintf("No XIRR: %v.", err))
	} else {
		b.XIRRPct = percent(rate)
	}
	return b
}

func (index benchmarkIndex) row(p *part) Part {
	return Part{
		Name:             p.name,
		Returns:          returnsOf(p.record, p.investments),
		BenchmarkXIRRPct: index.compare(p.record).XIRRPct,
	}
}

// Series is for a chart: one list for each line, all as long as dates.
type Series struct {
	Dates     []calendar.Date `json:"dates"`
	Invested  []money.Amount  `json:"invested" jsonschema:"Put in less taken out"`
	Value     []*money.Amount `json:"value" jsonschema:"Null where prices are lacking"`
	Benchmark []*money.Amount `json:"benchmark"`
}

func (index benchmarkIndex) series(record *returns.Record) *Series {
	days, points := record.Series()
	if days == nil {
		return nil
	}
	s := &Series{Dates: days, Benchmark: make([]*money.Amount, len(days))}
	for _, point := range points {
		s.Invested = append(s.Invested, money.Rounded(point.Invested))
		s.Value = append(s.Value, (*money.Amount)(point.Value))
	}
	// The report's benchmark says why there are none.
	values, _ := record.InIndex(index.closes, days...)
	for i, value := range values {
		s.Benchmark[i] = money.Known(value)
	}
	return s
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
