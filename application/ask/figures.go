package ask

import "agent-gateway/domain/shared/money"

// markNumbers adds what the nearest words make of each number: "spot down 2%", "IV up 4", "P/E under 20", "top 3".
func markNumbers(terms []term) {
	const mostRows = 25
	for i := range terms {
		t := &terms[i]
		before := terms[max(0, i-2):i]
		after := terms[i+1 : min(len(terms), i+2)]
		isKept := anyIs(before, "remainder") || anyIs(after, "remainder")
		isResult := anyIs(before, "outcome", "up", "down") || anyIs(after, "outcome", "up", "down")
		// "Redeem 5000 from the fund" may be rupees or units.
		mayBeRupees := t.is("@quantity") && t.number.Value.InexactFloat64() >= 1000 && anyIs(after, "from")
		mayBeShares := t.is("@amount") && !t.number.InRupees && anyIs(after, "@company") // "1k Wipro"
		t.isNoSize = mayBeRupees || mayBeShares || t.is("@quantity") && (isKept || anyIs(after, "lots")) ||
			t.is("@amount", "@percent") && (isKept || isResult)
		if t.is("@quantity", "@percent") {
			t.falls = nearest(terms, i, "up", "down").is("down")
			t.bound = bound(terms, i)
		}
		switch {
		case !t.is("@quantity", "@percent"):
		case t.bound != "":
			t.meanings = []string{"@number", "@bound"}
		case t.is("@quantity") && t.number.Value.InexactFloat64() > 100: // It may be a strike, or rupees.
			t.meanings = append(t.meanings, "@large")
		case nearest(terms, i, "volatility", "spot", "@company", "@index").is("volatility"):
			t.meanings = []string{"@number", "@points"}
		case t.is("@quantity") && t.number.Value.InexactFloat64() <= mostRows:
			if anyIs(terms[max(0, i-1):i], "rank") || anyIs(after, "rank") {
				t.meanings = []string{"@number", "@count"}
			}
		}
		t.isMove = t.is("@quantity", "@price") && anyIs(before, "up", "down")
	}
}

// bound returns the test that the number at a place is part of, such as "pe < 20", or nothing.
func bound(terms []term, at int) string {
	measure := nearest(terms, at, "measure")
	side := nearest(terms, at, "below", "above")
	if !measure.is("measure") || !side.is("below", "above") {
		return ""
	}
	sign := ">"
	if side.is("below") {
		sign = "<"
	}
	if side.is("inclusive") {
		sign += "="
	}
	return measure.kind("measure") + " " + sign + " " + terms[at].number.Value.String()
}

// nearest returns the closest term with one of the meanings, if any has. It looks first within the number's own
// phrase, as far as a comma or an "and", and there the word before wins a tie.
func nearest(terms []term, at int, meanings ...string) term {
	best := term{}
	least := 0
	for _, step := range [...]int{-1, 1} {
		distance := 0
		for i := at + step; i >= 0 && i < len(terms); i += step {
			distance++
			if terms[i].is("and") || terms[min(i, i-step)].endsClause() {
				distance += len(terms)
			}
			if terms[i].is(meanings...) && (least == 0 || distance < least) {
				best = terms[i]
				least = distance
			}
		}
	}
	return best
}

// signed makes a fall negative.
func (t term) signed() money.Decimal {
	if t.falls {
		return t.number.Value.Neg()
	}
	return t.number.Value
}
