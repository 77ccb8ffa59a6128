package ask

import (
	"context"
	"slices"
	"strings"

	"agent-gateway/application/ask/prose"
	"agent-gateway/application/registry"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/money"
)

// lookUp makes a call whose result gives an argument of the next, for the same account and taxpayer.
func (r *reply) lookUp(
	ctx context.Context, tools *registry.Registry, caller access.Caller, tool string, filters map[string]any,
) (prose.Value, error) {
	for _, filter := range []string{"account", "taxpayer"} {
		if name := r.arguments[filter]; name != nil {
			filters[filter] = name
		}
	}
	result, err := tools.Call(ctx, caller, tool, encoded(filters))
	if err != nil {
		return prose.Value{}, err
	}
	r.sources = append(r.sources, Source{Tool: tool, Arguments: filters})
	return prose.Of(result.Value), nil
}

// sizeSale turns "half of it" into a quantity, in whole shares if the holding is in whole shares.
func (r *reply) sizeSale(ctx context.Context, tools *registry.Registry, caller access.Caller) error {
	found, err := r.lookUp(ctx, tools, caller, "portfolio_get_holdings", map[string]any{"instrument": r.instrument})
	if err != nil {
		return err
	}
	rows := found.Rows("holdings")
	if len(rows) != 1 {
		r.doubt = "How many units of " + r.instrument + " do you mean?"
		return nil
	}
	held, _ := rows[0].Number("quantity")
	part := money.Percent(held, r.percent).Trunc(3)
	if held.Equal(held.Trunc(0)) {
		part = part.Trunc(0)
	}
	r.set("quantity", part.String(), "")
	return nil
}

// findPosition turns "the condor" into its underlying, if just one open position has that strategy.
func (r *reply) findPosition(ctx context.Context, tools *registry.Registry, caller access.Caller) error {
	found, err := r.lookUp(ctx, tools, caller, "options_get_positions", map[string]any{})
	if err != nil {
		return err
	}
	rows := found.Rows("positions").Keep(func(row prose.Value) bool {
		return slices.ContainsFunc(r.terms, func(t term) bool {
			return t.is("strategy") && strings.Contains(row.Text("strategy"), t.kind("strategy"))
		})
	})
	if len(rows) == 1 {
		r.setInstrument(&mention{symbol: rows[0].Text("underlying")})
	}
	return nil
}
