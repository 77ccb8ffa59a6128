package planning

import (
	"cmp"
	"maps"
	"slices"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// Mandate lets SIPs debit a bank account, by NACH or UPI AutoPay.
type Mandate struct {
	Heading
	Type string `json:"type"`
	Bank string `json:"bank,omitempty"`
	// Limit is the most that one day's debits may draw.
	Limit money.Decimal `json:"limit"`
	// Expires is the last day of a debit, or zero for "until cancelled".
	Expires calendar.Date `json:"expires,omitzero"`
}

// Kind implements Plan.
func (*Mandate) Kind() Kind { return MandateKind }

// Fields implements Plan.
func (m *Mandate) Fields() []Field {
	return m.fieldsWith(
		choice("type", &m.Type, "BANK", "NACH", "UPI").required(),
		amount("limit", &m.Limit).required(),
		date("expires", &m.Expires),
		text("bank", &m.Bank),
	)
}

func (m *Mandate) complete() error {
	if m.Type == "NACH" {
		m.Type = "BANK"
	}
	return nil
}

// Outlook is how a mandate will serve its SIPs. An Instalment is zero where there is none.
type Outlook struct {
	// Next and OverLimit are whole days' debits.
	Next, OverLimit Instalment
	// Uncovered is the first day of debits after the mandate expires.
	Uncovered calendar.Date
}

// OutlookYears is how far ahead step-ups are checked against a limit.
const OutlookYears = 5

// Outlook looks at the SIPs' instalments from today on.
func (m *Mandate) Outlook(sips []*SIP, today calendar.Date) (o Outlook) {
	last := cmp.Or(m.Expires, Horizon)
	through := min(last, today.AddMonths(12*OutlookYears))
	debits := map[calendar.Date]money.Decimal{}
	for _, sip := range sips {
		for due := range sip.Instalments(today, through) {
			debits[due.Date] = debits[due.Date].Add(due.Amount)
		}
		afterExpiry := sip.Next(max(today, last+1)).Date
		if !afterExpiry.IsZero() {
			o.Uncovered = min(cmp.Or(o.Uncovered, afterExpiry), afterExpiry)
		}
	}
	// Going backwards leaves the earliest day in each field.
	days := slices.Sorted(maps.Keys(debits))
	for _, day := range slices.Backward(days) {
		o.Next = Instalment{Date: day, Amount: debits[day]}
		if o.Next.Amount.GreaterThan(m.Limit) {
			o.OverLimit = o.Next
		}
	}
	return o
}
