package wealth

import (
	"cmp"
	"fmt"
	"math"

	"agent-gateway/application/fixes"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/returns"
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
	// Why is Reason, with its steps still to be worded.
	Why fixes.Advice `json:"-"`
}

// explain adds a sentence to the reason.
func (r *Returns) explain(sentence ...any) {
	if !r.Why.IsEmpty() {
		r.Why = fixes.Say(r.Why, " ")
	}
	r.Why = fixes.Say(r.Why, fixes.Say(sentence...))
	r.Reason = r.Why.String()
}

// percent keeps four places. It is nil for a rate too large for JSON.
func percent(rate float64) *float64 {
	rounded := math.Round(rate*1e6) / 1e4
	if !math.IsInf(rounded, 0) {
		return &rounded
	}
	return nil
}

func returnsOf(record *returns.Record, investments []*returns.Investment) (r Returns) {
	leftOut := map[*ledger.Security]bool{}
	var firstMissing *returns.Missing
	for _, investment := range investments {
		if investment.LeftOut != nil {
			leftOut[investment.Lineage] = true
			firstMissing = cmp.Or(firstMissing, investment.LeftOut)
		}
	}
	r.LeftOut = len(leftOut)
	if record.IsEmpty() {
		if firstMissing == nil {
			r.explain("Nothing was held.")
		} else {
			r.explain(wordMissing(firstMissing))
		}
		return r
	}
	r.Value = money.Known(record.Value)
	if record.Unknown != nil {
		r.explain(wordMissing(record.Unknown))
		return r
	}
	r.PutIn = money.Known(record.PutIn)
	r.TakenOut = money.Known(record.TakenOut)
	r.Gain = money.Known(record.Gain())
	if r.LeftOut > 0 {
		r.explain("In part left out: ", wordMissing(firstMissing))
	}
	rate, err := record.XIRR(record.Value)
	if err != nil {
		r.explain(fmt.Sprintf("No XIRR: %v.", err))
	} else {
		r.XIRRPct = percent(rate)
	}
	growth, err := record.TimeWeighted()
	if err != nil {
		r.explain(whyNoTWR(err))
	} else {
		r.TWRPct = percent(growth.Total)
		if yearly, annualised := growth.Yearly(); annualised {
			r.TWRYearlyPct = percent(yearly)
		}
	}
	return r
}
