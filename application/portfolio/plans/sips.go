package plans

import (
	"cmp"
	"context"

	"agent-gateway/application/note"
	"agent-gateway/application/registry"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/planning"
	"agent-gateway/domain/portfolio/planning/instalments"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// SIPPlans is the result of portfolio_get_sip_plans.
type SIPPlans struct {
	AsOf   calendar.Date `json:"as_of"`
	Totals SIPTotals     `json:"totals"`
	Notes  note.List     `json:"notes"`
	registry.Paged
	SIPPlans []SIP `json:"sip_plans"`
}

// SIPTotals covers every page.
type SIPTotals struct {
	Active   int          `json:"active"`
	Monthly  money.Amount `json:"monthly" jsonschema:"The next instalments of active plans, spread by month"`
	Invested money.Amount `json:"invested"`
	Missed   int          `json:"missed"`
}

// SIP is one plan against the ledger.
type SIP struct {
	Label
	Instrument  string          `json:"instrument"`
	Status      string          `json:"status" jsonschema:"ACTIVE, UPCOMING, PAUSED or ENDED"`
	Frequency   string          `json:"frequency"`
	Amount      money.Amount    `json:"amount" jsonschema:"Of the next instalment, or else the last"`
	Start       calendar.Date   `json:"start"`
	End         calendar.Date   `json:"end,omitzero"`
	NextDates   []calendar.Date `json:"next_dates"`
	NextStepUp  *Instalment     `json:"next_step_up"`
	Mandate     string          `json:"mandate,omitempty"`
	Goal        string          `json:"goal,omitempty"`
	Invested    money.Amount    `json:"invested" jsonschema:"The purchases matched to instalments"`
	Paid        int             `json:"paid"`
	OtherAmount int             `json:"other_amount,omitzero" jsonschema:"Of those paid, how many were for another amount"`
	Missed      int             `json:"missed"`
	MissedDates []calendar.Date `json:"missed_dates" jsonschema:"The latest six"`
	Unconfirmed int             `json:"unconfirmed" jsonschema:"Due on days that the ledger does not cover"`
}

// Instalment is a sum that falls due on a day.
type Instalment struct {
	Date   calendar.Date `json:"date"`
	Amount money.Amount  `json:"amount"`
}

func instalmentRow(due planning.Instalment) *Instalment {
	if due.Date.IsZero() {
		return nil
	}
	return &Instalment{due.Date, money.Rounded(due.Amount)}
}

// How many dates a row lists.
const (
	nextDates   = 3
	missedDates = 6
)

// SIPsTool defines portfolio_get_sip_plans.
func SIPsTool(r *Reader) registry.Capability {
	return define(r, registry.Spec{
		Name: "portfolio_get_sip_plans", Title: "SIP plans",
		Description: "SIPs (systematic investment plans): amount, next dates, step-ups, " +
			"and instalments paid or missed according to the ledger.",
	}, func(ctx context.Context, s *Scope, page registry.Page) (result SIPPlans, err error) {
		// Every plan takes part in the matching, so that a filter cannot hand one's purchase to another.
		evidence := s.evidence(planning.Of[*planning.SIP](s.plans))
		var rows []SIP
		var monthly, invested money.Decimal
		var unknown, unconfirmed []string
		for i, payments := range instalments.Confirm(evidence, s.Today) {
			sip := evidence[i].SIP
			if !s.shows(sip) {
				continue
			}
			row := s.sipRow(sip, payments)
			rows = append(rows, row)
			invested = invested.Add(row.Invested.Decimal())
			result.Totals.Missed += row.Missed
			if row.Status == active {
				monthly = monthly.Add(s.perMonth(sip))
				result.Totals.Active++
			}
			if row.Unconfirmed > 0 && evidence[i].Purchases == nil {
				unknown = append(unknown, sip.Name)
			} else if row.Unconfirmed > 0 {
				unconfirmed = append(unconfirmed, sip.Name)
			}
		}
		result.AsOf = s.Today
		result.Totals.Monthly = money.Rounded(monthly)
		result.Totals.Invested = money.Rounded(invested)
		result.Notes = howToAddIfNone(len(rows), "sip INF879O01027 amount=10000 start=2025-04-05")
		result.Notes.AddAbout(unknown, note.CheckPlan,
			"The ledger has no purchase for: %s. Import the statement, or check the plan's instrument, "+
				"account and taxpayer.")
		result.Notes.AddAbout(unconfirmed, note.UnknownFigures,
			"The ledger does not reach every instalment of: %s. Import a statement that covers them.")
		result.SIPPlans, result.Paged, err = registry.PaginateRows(ctx, page, rows)
		return result, err
	})
}

const active = "ACTIVE"

func (s *Scope) sipStatus(sip *planning.SIP) string {
	switch {
	case !sip.End.IsZero() && sip.End < s.Today:
		return "ENDED"
	case sip.PausedOn(s.Today):
		return "PAUSED"
	case sip.Start > s.Today:
		return "UPCOMING"
	}
	return active
}

// perMonth is zero for a plan that is not running.
func (s *Scope) perMonth(sip *planning.SIP) money.Decimal {
	if s.sipStatus(sip) != active {
		return money.Zero
	}
	return sip.PerMonth(sip.Next(s.Today).Amount)
}

func (s *Scope) sipRow(sip *planning.SIP, payments []instalments.Payment) SIP {
	row := SIP{
		Label:       s.label(sip),
		Instrument:  sip.Instrument,
		Status:      s.sipStatus(sip),
		Frequency:   sip.Frequency,
		Start:       sip.Start,
		End:         sip.End,
		Mandate:     sip.Mandate,
		Goal:        sip.Goal,
		NextDates:   []calendar.Date{},
		MissedDates: []calendar.Date{},
	}
	amount := sip.Amount
	invested := money.Zero
	for _, payment := range payments {
		amount = payment.Amount
		invested = invested.Add(payment.Paid)
		switch payment.Outcome {
		case instalments.Paid:
			row.Paid++
		case instalments.OtherAmount:
			row.Paid++
			row.OtherAmount++
		case instalments.Missed:
			row.Missed++
			row.MissedDates = append(row.MissedDates, payment.Date)
		case instalments.Unconfirmed:
			row.Unconfirmed++
		}
	}
	row.MissedDates = row.MissedDates[max(0, len(row.MissedDates)-missedDates):]
	next := sip.Next(s.Today)
	row.Amount = money.Rounded(cmp.Or(next.Amount, amount))
	row.Invested = money.Rounded(invested)
	// That many years hold enough dates even for a yearly SIP.
	through := next.Date.AddMonths(12 * nextDates)
	for due := range sip.Instalments(s.Today, through) {
		if len(row.NextDates) < nextDates {
			row.NextDates = append(row.NextDates, due.Date)
		}
		if row.NextStepUp == nil && due.Amount.GreaterThan(amount) {
			row.NextStepUp = instalmentRow(due)
		}
	}
	return row
}

// evidence finds each plan's purchases, and the days that the accounts holding them cover, in one pass over the ledger.
func (s *Scope) evidence(sips []*planning.SIP) []instalments.Evidence {
	all := make([]instalments.Evidence, len(sips))
	accounts := make([]ledger.Selection, len(sips))
	bySecurity := map[*ledger.Security][]int{}
	for i, sip := range sips {
		all[i].SIP = sip
		accounts[i] = s.accounts(s.owner(sip.Head()), sip.Account)
		if security, err := s.Find(sip.Instrument); err == nil {
			bySecurity[security] = append(bySecurity[security], i)
		}
	}
	covered := map[ledger.AccountID]ledger.Span{}
	for _, e := range s.Through(s.Today) {
		covered[e.Account] = ledger.Span{From: cmp.Or(covered[e.Account].From, e.Date), To: e.Date}
		for _, i := range bySecurity[e.Security] {
			if e.Type == ledger.Buy && accounts[i][e.Account] {
				all[i].Purchases = append(all[i].Purchases, e)
			}
		}
	}
	for i := range all {
		if purchases := all[i].Purchases; purchases != nil {
			all[i].From = covered[purchases[0].Account].From
			all[i].Through = covered[purchases[len(purchases)-1].Account].To
		}
	}
	return all
}
