package ask

import "agent-gateway/domain/shared/money"

// markNumbers adds what the nearest words make of each number: "spot down 2%", "IV up 4", "P/E under 20", "top 3".
func markNumbers(terms []term) {
	const mostRows = 25
	for i := range terms {
		t := &terms[i]
		// These are not how much to sell: "all but 50", "1 lakh profit", "10% higher", "2 lots".
		before := terms[max(0, i-2):i]
		after := terms[i+1 : min(len(terms), i+2)]
		t.isNoSize = anyIs(before, "remainder") || anyIs(after, "lots", "remainder") ||
			!t.is("@quantity") && (anyIs(before, "outcome", "up", "down") || anyIs(after, "outcome", "up", "down"))
		t.isMove = anyIs(before, "up", "down") && t.is("@quantity", "@price")
		if !t.is("@quantity", "@percent") {
			continue
		}
		t.falls = nearest(terms, i, "up", "down").is("down")
		measure := nearest(terms, i, "measure")
		side := nearest(terms, i, "below", "above")
		beside := terms[max(0, i-1):min(len(terms), i+2)]
		switch {
		case measure.is("measure") && side.is("below", "above"):
			sign := " >"
			if side.is("below") {
				sign = " <"
			}
			if side.is("inclusive") {
				sign += "="
			}
			t.meanings = []string{"@number", "@bound"}
			t.bound = measure.kind("measure") + sign + " " + t.number.Value.String()
		case t.is("@quantity") && t.number.Value.InexactFloat64() > 100: // It may be a strike, or rupees.
			t.meanings = append(t.meanings, "@large")
		case nearest(terms, i, "volatility", "spot", "@company", "@index").is("volatility"):
			t.meanings = []string{"@number", "@points"}
		case t.is("@quantity") && anyIs(beside, "rank") && t.number.Value.InexactFloat64() <= mostRows:
			t.meanings = []string{"@number", "@count"}
		}
	}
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
