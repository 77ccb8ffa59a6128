package dossier

import (
	"math"

	"agent-gateway/domain/research/company"
	"agent-gateway/domain/research/thesis"
)

// A claim is proposed on a measure that is at least as good as worthwhile. Its limit is a share of today's value,
// rounded outward to a step, and no nearer to nothing than least.
var proposals = []struct {
	measure                        company.Measure
	side                           thesis.Side
	worthwhile, share, step, least float64
}{
	{company.ROCE, thesis.Above, 10, 0.8, 1, 0},
	{company.ROE, thesis.Above, 10, 0.8, 1, 0},
	{company.OperatingMargin, thesis.Above, 5, 0.8, 1, 0},
	{company.RevenueGrowth, thesis.Above, 4, 0.5, 1, 0},
	{company.DebtToEquity, thesis.Under, math.MaxFloat64, 1.25, 10, 30},
	{company.GrossNPA, thesis.Under, math.MaxFloat64, 1.25, 0.5, 1},
	{company.CapitalAdequacy, thesis.Above, 10, 0.85, 1, 0},
	{company.PromoterHolding, thesis.Above, 10, 0.9, 1, 0},
	{company.Pledge, thesis.Under, 80, 1.25, 1, 5},
}

// propose returns claims that hold today with room to spare, on figures that can be relied on.
func (w writer) propose() []Proposal {
	proposed := []Proposal{}
	for _, p := range proposals {
		reading, doubt := thesis.Read(w.company, p.measure, w.now)
		claim := thesis.Claim{Measure: p.measure, Side: p.side, Limit: p.worthwhile}
		if doubt != "" || !w.applies(p.measure) || !claim.HoldsAt(reading.Value) {
			continue
		}
		outward := math.Ceil
		if p.side.IsFloor() {
			outward = math.Floor
		}
		claim.Limit = max(p.least, outward(reading.Value*p.share/p.step)*p.step)
		proposed = append(proposed, Proposal{claim.String(), claim, w.measures(p.measure)[0].Evidence})
	}
	return proposed
}
