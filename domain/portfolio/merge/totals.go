package merge

import (
	"slices"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/money"
)

// matchVersions compares the day's totals, since one file may have a row for each fill
// and another a row for each order or day.
func (m *merger) matchVersions(better, lesser *version) {
	betterRows := notDropped(better.rows)
	lesserRows := notDropped(lesser.rows)
	if len(betterRows) == 0 || len(lesserRows) == 0 {
		return
	}
	betterTotal := totalOf(betterRows...)
	lesserTotal := totalOf(lesserRows...)
	sameSecurity := better.Security == lesser.Security
	if betterTotal.agrees(lesserTotal) || sameSecurity && lesser.proposed {
		m.keep(betterRows, lesserRows)
		return
	}

	// Each of an issuer's files has the whole day up to its download, so the greater total contains the other.
	oneContainsOther := sameSecurity && better.origin.SameIssuer(lesser.origin) &&
		better.origin.Kind != ledger.MappedFile
	if oneContainsOther && !lesserTotal.exceeds(betterTotal) {
		m.keep(betterRows, lesserRows)
		return
	}
	betterRows, lesserRows = m.matchRowByRow(betterRows, lesserRows)
	if oneContainsOther && len(betterRows) > 0 && len(lesserRows) > 0 {
		m.keep(lesserRows, betterRows)
	}
}

// matchRowByRow drops each lesser row that agrees with a better one. It returns the unmatched rows of each side.
func (m *merger) matchRowByRow(better, lesser []*row) (betterLeft, lesserLeft []*row) {
	byQuantity := map[string][]*row{}
	for _, r := range better {
		quantity := r.Quantity.String()
		byQuantity[quantity] = append(byQuantity[quantity], r)
	}
	matched := map[*row]bool{}
	for _, r := range lesser {
		quantity := r.Quantity.String()
		candidates := byQuantity[quantity]
		at := slices.IndexFunc(candidates, func(candidate *row) bool { return totalOf(r).agrees(totalOf(candidate)) })
		if at < 0 {
			continue
		}
		m.keep([]*row{candidates[at]}, []*row{r})
		matched[candidates[at]] = true
		byQuantity[quantity] = slices.Delete(candidates, at, at+1)
	}
	return slices.DeleteFunc(better, func(r *row) bool { return matched[r] }), notDropped(lesser)
}

type total struct {
	quantity, amount money.Decimal
	isDividend       bool
}

func totalOf(rows ...*row) (t total) {
	for _, r := range rows {
		t.quantity = t.quantity.Add(r.Quantity)
		t.amount = t.amount.Add(r.Amount)
		t.isDividend = r.Type == ledger.Dividend
	}
	return t
}

// tolerance allows for an average price rounded to the paisa, and an amount rounded to the rupee.
func (t total) tolerance(other total) money.Decimal {
	return money.Min(t.quantity, other.quantity).Mul(ledger.HalfOfTwoPlaces).Add(money.Int(1))
}

// agrees ignores a dividend's quantity, which not every file gives.
func (t total) agrees(other total) bool {
	sameQuantity := t.isDividend || t.quantity.Equal(other.quantity)
	return sameQuantity && ledger.Within(t.amount, other.amount, t.tolerance(other))
}

func (t total) exceeds(other total) bool {
	return t.amount.GreaterThan(other.amount.Add(t.tolerance(other)))
}
