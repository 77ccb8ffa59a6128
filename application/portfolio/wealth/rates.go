package wealth

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"agent-gateway/application/registry"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/returns"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/market"
	"agent-gateway/domain/shared/money"
)

// Returns is how some holdings have done, in rupees.
type Returns struct {
	PutIn        *money.Amount `json:"put_in"`
	TakenOut     *money.Amount `json:"taken_out" jsonschema:"Sales and income"`
	Value        *money.Amount `json:"value"`
	Gain         *money.Amount `json:"gain"`
	XIRRPct      *float64      `json:"xirr_pct" label:"XIRR %"`
	TWRPct       *float64      `json:"twr_pct" label:"TWR %" jsonschema:"Over the whole time"`
	TWRYearlyPct *float64      `json:"twr_yearly_pct" label:"TWR % a year" jsonschema:"Null under a year"`
	LeftOut      int           `json:"left_out,omitzero" jsonschema:"Holdings that these figures leave out"`
	Reason       string        `json:"reason,omitempty" table:"below" jsonschema:"Why a figure is null or a holding is left out"`
}

// percent keeps four places. It is nil for a rate too large for JSON.
func percent(rate float64) *float64 {
	if rounded := math.Round(rate*1e6) / 1e4; !math.IsInf(rounded, 0) {
		return &rounded
	}
	return nil
}

func returnsOf(record *returns.Record, lines []*returns.Line) (r Returns) {
	leftOut := map[*ledger.Security]bool{}
	for _, line := range lines {
		if line.LeftOut != "" {
			leftOut[line.Holding] = true
			r.Reason = cmp.Or(r.Reason, line.LeftOut)
		}
	}
	r.LeftOut = len(leftOut)
	if record.IsEmpty() {
		r.Reason = cmp.Or(r.Reason, "Nothing was held.")
		return r
	}
	r.Value = money.Known(record.Value)
	if record.Unknown != "" {
		r.Reason = record.Unknown
		return r
	}
	r.PutIn = money.Known(record.PutIn)
	r.TakenOut = money.Known(record.TakenOut)
	r.Gain = money.Known(record.Gain())
	reasons := []string{}
	if r.LeftOut > 0 {
		reasons = append(reasons, "In part left out: "+r.Reason)
	}
	if rate, err := record.XIRR(record.Value); err != nil {
		reasons = append(reasons, fmt.Sprintf("No XIRR: %v.", err))
	} else {
		r.XIRRPct = percent(rate)
	}
	if growth, err := record.TimeWeighted(); err != nil {
		reasons = append(reasons, fmt.Sprintf("No TWR: %v.", err))
	} else if yearly, annualised := growth.Yearly(); annualised {
		r.TWRPct = percent(growth.Total)
		r.TWRYearlyPct = percent(yearly)
	} else {
		r.TWRPct = percent(growth.Total)
	}
	r.Reason = strings.Join(reasons, " ")
	return r
}

// Benchmark is the same cash flows put into an index.
type Benchmark struct {
	Name    string         `json:"name" jsonschema:"A price index: it leaves dividends out"`
	AsOf    *calendar.Date `json:"as_of"`
	Value   *money.Amount  `json:"value"`
	XIRRPct *float64       `json:"xirr_pct" label:"XIRR %"`
	Reason  string         `json:"reason,omitempty"`
}

// yardstick is an index and its history.
type yardstick struct {
	index  market.Index
	closes market.Series
}

func (y yardstick) compare(record *returns.Record) Benchmark {
	b := Benchmark{Name: y.index.Name}
	if record.IsEmpty() || record.Unknown != "" {
		b.Reason = "There are no cash flows to compare."
		return b
	}
	values, err := record.InIndex(y.closes, record.Until())
	if err != nil {
		b.Reason = fmt.Sprintf("No comparison: %v. Run agent-gateway refresh.", err)
		return b
	}
	last, _ := y.closes.On(record.Until())
	b.AsOf = registry.OrNull(last.Date)
	b.Value = money.Known(values[0])
	if rate, err := record.XIRR(values[0]); err != nil {
		b.Reason = fmt.Sprintf("No XIRR: %v.", err)
	} else {
		b.XIRRPct = percent(rate)
	}
	return b
}

func (y yardstick) row(p *part) Part {
	return Part{p.name, returnsOf(p.record, p.lines), y.compare(p.record).XIRRPct}
}

// Series is for a chart: one list for each line, all as long as dates.
type Series struct {
	Dates     []calendar.Date `json:"dates"`
	Invested  []money.Amount  `json:"invested" jsonschema:"Put in less taken out"`
	Value     []*money.Amount `json:"value" jsonschema:"Null where prices are lacking"`
	Benchmark []*money.Amount `json:"benchmark"`
}

func (y yardstick) series(record *returns.Record) *Series {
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
	values, _ := record.InIndex(y.closes, days...)
	for i, value := range values {
		s.Benchmark[i] = money.Known(value)
	}
	return s
}
