package instalments

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/planning"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

var day = calendar.MustDate

func TestEachPurchasePaysOneInstalment(t *testing.T) {
	buy := func(date, units, amount string) *ledger.Event {
		return &ledger.Event{Date: day(date), Quantity: money.Must(units), Amount: money.Must(amount)}
	}
	purchases := []*ledger.Event{
		buy("2025-01-06", "20.1", "1999.90"), buy("2025-01-07", "50.2", "4999.75"),
		buy("2025-02-05", "20.1", "1999.90"),
		buy("2025-03-05", "3", "2700"), buy("2025-03-05", "2", "1800"),
		buy("2025-04-05", "1.5", "150"),
	}
	evidence := func(sip planning.SIP) Evidence {
		sip.Frequency = "MONTHLY"
		return Evidence{SIP: &sip, Purchases: purchases, From: day("2025-01-06"), Through: day("2025-04-05")}
	}
	large := evidence(planning.SIP{Amount: money.Int(5000), Start: day("2024-12-05")})
	small := evidence(planning.SIP{Amount: money.Int(2000), Start: day("2025-01-05"), End: day("2025-02-05")})
	var got [][]Outcome
	for _, payments := range Confirm([]Evidence{large, small}, day("2025-06-01")) {
		var outcomes []Outcome
		for _, payment := range payments {
			outcomes = append(outcomes, payment.Outcome)
		}
		got = append(got, outcomes)
	}
	assert.Equal(t, [][]Outcome{{Unconfirmed, Paid, Missed, Paid, OtherAmount, Unconfirmed}, {Paid, Paid}}, got)
}
