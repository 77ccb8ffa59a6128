package bootstrap

import (
	"log/slog"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/shared/access"
)

func TestTheDemoHasMarketData(t *testing.T) {
	p := &process{ctx: t.Context(), logger: slog.New(slog.DiscardHandler)}
	defer p.close()
	app, err := p.openThrowaway()
	require.NoError(t, err)
	require.NoError(t, furnish(t.Context(), app))
	caller, err := app.Services.Users.Local(t.Context(), access.LocalUser)
	require.NoError(t, err)
	call := func(tool, arguments string) string {
		result, err := app.Tools.Call(t.Context(), caller, tool, []byte(arguments))
		require.NoError(t, err)
		text, err := result.JSON()
		require.NoError(t, err)
		return string(text)
	}
	assert.Contains(t, call("portfolio_get_report", `{"report_type":"tax_lots","financial_year":"2024-25"}`), `"status":"COMPLETE"`)
	assert.Contains(t, call("portfolio_get_holdings", `{"as_of":"2023-03-31"}`), `"unpriced":0`)
	assert.Contains(t, call("portfolio_get_corporate_actions", `{}`), `"totals":{"unresolved":0,"upcoming":2,"applied":2}`)
	assert.Contains(t, call("portfolio_get_corporate_actions", `{"taxpayer":"spouse"}`), `"actions":[]`)
}
