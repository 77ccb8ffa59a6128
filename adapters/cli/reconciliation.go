package cli

import (
	"context"
	"slices"

	"agent-gateway/application/portfolio"
	"agent-gateway/application/portfolio/importing"
)

// printReconciliation says how the ledger stands against the statements that check it, if there are any.
func (a AsUser) printReconciliation(
	ctx context.Context, console *Console, services *Services, outcomes []importing.Outcome,
) error {
	if !slices.ContainsFunc(outcomes, func(o importing.Outcome) bool { return o.Checked }) {
		return nil
	}
	result, err := a.callTool(ctx, console, services, portfolio.ConnectionsToolName, []byte(`{"limit":5}`))
	if err != nil {
		return err
	}
	connections := result.Value.(portfolio.Connections)
	totals := connections.Reconciliation
	console.printf("Reconciliation: %d of %d checks agree with the ledger.\n", totals.Agreed, totals.Checks)
	for _, d := range connections.Differences {
		console.printf("  %s in %s: %s Likely cause: %s\n", d.Symbol, d.Account, d.Summary(), d.LikelyCause)
	}
	if connections.Total > 0 {
		console.printf("  For all %d, each with its fix: agent-gateway call %s\n", connections.Total,
			portfolio.ConnectionsToolName)
	}
	return nil
}
