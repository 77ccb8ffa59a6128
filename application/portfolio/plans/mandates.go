package plans

import (
	"context"
	"fmt"

	"agent-gateway/application/note"
	"agent-gateway/application/registry"
	"agent-gateway/domain/portfolio/planning"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// Mandates is the result of portfolio_get_mandates.
type Mandates struct {
	AsOf   calendar.Date `json:"as_of"`
	Totals MandateTotals `json:"totals"`
	Notes  note.List     `json:"notes"`
	registry.Paged
	Mandates []Mandate `json:"mandates"`
}

// MandateTotals covers every page.
type MandateTotals struct {
	MonthlyDraw   money.Amount `json:"monthly_draw"`
	NeedAttention int          `json:"need_attention" jsonschema:"Mandates with a warning"`
}

// Mandate is one mandate and what draws on it.
type Mandate struct {
	Label
	Type        string         `json:"type" jsonschema:"BANK or UPI"`
	Bank        string         `json:"bank,omitempty"`
	Status      string         `json:"status" jsonschema:"ACTIVE, EXPIRING (within 60 days) or EXPIRED"`
	Limit       money.Amount   `json:"limit" jsonschema:"For one day's debits"`
	Expires     *calendar.Date `json:"expires" jsonschema:"Null means until cancelled"`
	SIPs        []string       `json:"sips"`
	MonthlyDraw money.Amount   `json:"monthly_draw"`
	NextDebit   *Instalment    `json:"next_debit"`
	Warnings    []string       `json:"warnings"`
}

const expiringDays = 60

// MandatesTool defines portfolio_get_mandates.
func MandatesTool(r *Reader) registry.Capability {
	return define(r, registry.Spec{
		Name: "portfolio_get_mandates", Title: "Mandates",
		Description: "Bank (NACH) and UPI autopay mandates: limit, expiry, the SIPs that draw on each, " +
			"the next debit, and debits that will fail.",
	}, func(ctx context.Context, s *Scope, page registry.Page) (result Mandates, err error) {
		var rows []Mandate
		var monthly money.Decimal
		for _, mandate := range inScope[*planning.Mandate](s) {
			row := s.mandateRow(mandate)
			rows = append(rows, row)
			monthly = monthly.Add(row.MonthlyDraw.Decimal())
			if len(row.Warnings) > 0 {
				result.Totals.NeedAttention++
			}
		}
		result.AsOf = s.Today
		result.Totals.MonthlyDraw = money.Rounded(monthly)
		result.Notes = howToAddIfNone(len(rows), `mandate "Salary account" type=UPI limit=1L expires=2035-03-31`)
		result.Mandates, result.Paged, err = registry.PaginateRows(ctx, page, rows)
		return result, err
	})
}

func (s *Scope) mandateRow(m *planning.Mandate) Mandate {
	sips := s.plans.SIPsOf(m)
	outlook := m.Outlook(sips, s.Today)
	row := Mandate{
		Label:     s.label(m),
		Type:      m.Type,
		Bank:      m.Bank,
		Status:    active,
		Limit:     money.Rounded(m.Limit),
		Expires:   registry.OrNull(m.Expires),
		SIPs:      []string{},
		NextDebit: instalmentRow(outlook.Next),
		Warnings:  []string{},
	}
	var monthly money.Decimal
	for _, sip := range sips {
		row.SIPs = append(row.SIPs, sip.Name)
		monthly = monthly.Add(s.perMonth(sip))
	}
	switch {
	case m.Expires.IsZero():
	case m.Expires < s.Today:
		row.Status = "EXPIRED"
		monthly = money.Zero
	case m.Expires <= s.Today.AddDays(expiringDays):
		row.Status = "EXPIRING"
	}
	row.MonthlyDraw = money.Rounded(monthly)
	if over := outlook.OverLimit; !over.Date.IsZero() {
		row.Warnings = append(row.Warnings, fmt.Sprintf(
			"On %s its SIPs draw %s, over the limit. Raise it, or move a SIP.", over.Date,
			money.Rounded(over.Amount).Indian()))
	}
	if !outlook.Uncovered.IsZero() {
		row.Warnings = append(row.Warnings,
			fmt.Sprintf("The instalment on %s falls after its expiry. Renew it, or move the SIP.", outlook.Uncovered))
	}
	return row
}
