package receipts

import (
	"cmp"
	"strings"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/tax/law"
)

// Exempt reports whether the receipt is known to be free of tax.
func (r *Receipt) Exempt() bool { return r.exemption() == ledger.Yes }

// MayBeExempt is true of interest on something of which too little is known to say how it is taxed.
func (r *Receipt) MayBeExempt() bool { return r.exemption() == ledger.Unknown }

func (r *Receipt) exemption() ledger.Answer {
	e := r.Event
	stated := e.Details().Exempt
	switch {
	case e.Type != ledger.Interest && e.Type != ledger.Dividend:
		return ledger.No
	case stated != ledger.Unknown:
		return stated
	case e.Currency() != ledger.Rupees:
		return ledger.No
	case e.Type == ledger.Interest && e.Security != nil:
		return exemptionOfInterestOn(e.Security)
	case e.Type == ledger.Interest && e.Label != "":
		return exemptionOfInterestOn(&ledger.Security{Labels: []string{e.Label}, Class: instrument.ClassOf(e.Label)})
	case e.Type == ledger.Dividend && law.On(e.Date).DividendsAreExempt:
		// Section 10(34) and (35).
		return ledger.Yes
	}
	return ledger.No
}

// interestExemptByLabel is for savings that have no asset class, since no gain arises on them. Section 10(11), (11A)
// and (15)(iv)(h) give the exemptions. An employees' provident fund is left out: part of its interest can be taxed.
var interestExemptByLabel = map[string]ledger.Answer{
	"PPF":               ledger.Yes,
	"SSY":               ledger.Yes,
	"SUKANYA_SAMRIDDHI": ledger.Yes,
	"TAX_FREE_BOND":     ledger.Yes,
	"FD":                ledger.No,
	"FIXED_DEPOSIT":     ledger.No,
	"RD":                ledger.No,
	"RECURRING_DEPOSIT": ledger.No,
	"DEPOSIT":           ledger.No,
	"SAVINGS":           ledger.No,
	"NSC":               ledger.No,
	"KVP":               ledger.No,
	"SCSS":              ledger.No,
	"BOND":              ledger.No,
	"NCD":               ledger.No,
	"REIT":              ledger.No,
	"INVIT":             ledger.No,
}

var wordBreaks = strings.NewReplacer(" ", "_", "-", "_")

func exemptionOfInterestOn(s *ledger.Security) ledger.Answer {
	if s.InterestExempt != ledger.Unknown {
		return s.InterestExempt
	}
	byLabel := ledger.Unknown
	for _, label := range s.Labels {
		answer := interestExemptByLabel[wordBreaks.Replace(strings.ToUpper(label))]
		if answer == ledger.Yes {
			return answer
		}
		byLabel = cmp.Or(answer, byLabel)
	}
	if s.Class != instrument.Unclassified {
		return ledger.No
	}
	return byLabel
}
