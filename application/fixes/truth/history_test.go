package truth_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
)

// The years in which anything is sold. Nothing at all happens after lastDay.
const (
	firstYear = 2021
	lastYear  = 2024
	lastDay   = "2025-03-31"
)

// Each account has its own kind of file: tradebooks, a CAS, and a ledger CSV.
const (
	demat = "zerodha-XZ0009"
	folio = "folio-7001/12"
	typed = "typed"
)

type security struct {
	symbol, isin, account string
	// monthsToLongTerm is the holding period after which a gain is long-term.
	monthsToLongTerm int
}

var (
	oldShare    = &security{"NILGIRI", "INEZ02Z01019", demat, 12}
	splitShare  = &security{"TAPTI", "INEZ01Z01011", demat, 12}
	parentShare = &security{"KAVERI", "INEZ11Z01010", demat, 12}
	childShare  = &security{"KAVERIFIN", "INEZ03Z01017", demat, 12}
	fund        = &security{"Sahyadri Flexi Cap Fund", "INFZ10Z01AB7", folio, 12}
	typedShare  = &security{"GOMTI", "INEZ00001011", typed, 12}
	foreign     = &security{"ZENITH", "", typed, 24}

	securities = []*security{oldShare, splitShare, parentShare, childShare, fund, typedShare, foreign}
)

const (
	isinAfterSplit = "INEZ01Z01029"
	option         = "NIFTY23OCT19000CE"
	optionUnits    = 50
	optionBoughtOn = "2023-10-10"
	optionExpiry   = "2023-10-26"
)

// event is a trade or a corporate action. Its kind is a type of the ledger CSV, and its day an ISO date.
type event struct {
	day, kind string
	*security
	// rate is rupees for one of the price's currency.
	units, price, rate int
	// ratio is new units for one old, and costShare the percent of cost that a demerger moves.
	ratio, costShare int
}

func (e *event) isTrade() bool { return e.kind == "BUY" || e.kind == "SELL" }

func (e *event) year() int { return yearOf(e.day) }

// history is all that truly happened.
type history struct {
	// events are in the order of their days. recount is the split or bonus among them.
	events            []*event
	recount, demerger *event

	value2018                 int
	optionPaid, optionSettled int
}

func newHistory(random *rand.Rand) *history {
	between := func(low, high int) int { return low + random.IntN(high-low+1) }
	h := &history{value2018: between(120, 300), optionPaid: between(50, 150), optionSettled: between(0, 1) * 180}
	// No purchase comes in the three months before these days, so the rule on bonus stripping never applies.
	actionDay := func() string { return fmt.Sprintf("%d-09-28", between(firstYear+1, lastYear-1)) }
	h.recount = &event{day: actionDay(), kind: "SPLIT", security: splitShare, ratio: between(2, 5)}
	if random.IntN(3) == 0 {
		h.recount.kind = "BONUS"
		h.recount.ratio = 1
	}
	h.demerger = &event{day: actionDay(), kind: "DEMERGER", security: parentShare, ratio: 1, costShare: between(10, 40)}
	h.add(h.recount)
	h.add(h.demerger)
	h.add(&event{day: "2017-06-12", kind: "BUY", security: oldShare, units: between(20, 60), price: 100, rate: 1})

	for _, month := range tradingMonths() {
		for _, s := range securities {
			e := &event{day: fmt.Sprintf("%s-%02d", month, between(3, 25)), kind: "BUY", security: s, rate: 1}
			e.units = between(10, 60)
			e.price = between(110, 400)
			if s == foreign {
				e.rate = between(72, 86)
			}
			held := h.figuresBefore(e.day).held[s.symbol].Units
			switch {
			case held == 0 && s == childShare, held > 0 && random.IntN(3) == 0:
				continue
			case held > 1 && random.IntN(2) == 0:
				e.kind = "SELL"
				e.units = between(1, held-1)
			}
			h.add(e)
		}
	}
	// A foreign holding has no value without SBI's rates, which no file here gives.
	left := h.figures().held[foreign.symbol].Units
	h.add(&event{day: "2025-03-10", kind: "SELL", security: foreign, units: left, price: 300, rate: 87})
	return h
}

func tradingMonths() (months []string) {
	for year := firstYear; year <= lastYear; year++ {
		months = append(months, fmt.Sprint(year, "-05"), fmt.Sprint(year, "-11"), fmt.Sprint(year+1, "-02"))
	}
	return months
}

func (h *history) add(e *event) {
	h.events = append(h.events, e)
	slices.SortStableFunc(h.events, func(a, b *event) int { return cmp.Compare(a.day, b.day) })
}

func (h *history) where(wanted func(*event) bool) []*event {
	return slices.DeleteFunc(slices.Clone(h.events), func(e *event) bool { return !wanted(e) })
}

// isinOn returns the ISIN that a file of that day prints. A split brings a new one.
func (h *history) isinOn(s *security, day string) string {
	if s == splitShare && h.recount.kind == "SPLIT" && day >= h.recount.day {
		return isinAfterSplit
	}
	return s.isin
}
