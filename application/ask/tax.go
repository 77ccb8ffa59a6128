package ask

import (
	"context"
	"fmt"
	"strings"

	"agent-gateway/application/ask/prose"
	"agent-gateway/application/registry"
	"agent-gateway/application/taxes"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax/itr"
)

// leadWithDue opens an answer on the year's tax with the next payment, if the question is what to pay.
// Once the return is overdue it was probably filed and paid, so the year's tax is the better answer.
func (r *reply) leadWithDue(ctx context.Context, tools *registry.Registry, caller access.Caller, answer any) error {
	year, isTax := answer.(*taxes.TaxLots)
	if !isTax || year.Liability == nil || r.subject != "owe" {
		return nil
	}
	asked := map[string]any{"financial_year": year.FinancialYear.String(), "taxpayer": year.Taxpayer}
	result, err := tools.Call(ctx, caller, taxes.DueToolName, encoded(asked))
	if err != nil {
		return err
	}
	due := result.Value.(taxes.Due)
	if due.NextPayment == nil || due.AsOf > due.ReturnDueOn {
		return nil
	}
	r.sources = append(r.sources, Source{Tool: taxes.DueToolName, Arguments: asked})
	r.verbatim = true
	r.Add(prose.Of(due).Fill("For {financial_year} (taxpayer: {taxpayer}) pay {next_payment.amount} " +
		"by {next_payment.due_on}, as {next_payment.kind:words}"))
	if due.TDSAssumed {
		r.Add("That takes the tax on the salary alone as withheld")
	}
	return nil
}

// sayBoxes lists what goes in the return.
func (r *reply) sayBoxes() {
	filled, _ := r.result.Interface().(taxes.Return)
	var unknown []string
	for _, schedule := range filled.Screens {
		if schedule.Unknown {
			unknown = append(unknown, schedule.Short)
		}
		for _, part := range schedule.Parts() {
			// Every box of every schedule would bury the answer.
			if len(filled.Screens) == 1 || part.Heading == "Totals" {
				r.Add("Schedule " + schedule.Short + ", " + part.Heading + ": " + boxesIn(part))
			}
		}
	}
	if len(unknown) > 0 {
		r.Add("These schedules are not known yet: " + strings.Join(unknown, ", "))
	}
}

func boxesIn(part itr.Part) string {
	var boxes []string
	for _, box := range part.Boxes {
		value := "not known"
		if rupees, is := box.Value.(int64); is {
			value = "₹" + money.Indian(money.Int(rupees))
		} else if box.Value != nil {
			value = fmt.Sprint(box.Value)
		}
		boxes = append(boxes, box.Label+" "+value)
	}
	return strings.Join(boxes, "; ")
}
