package bootstrap

import (
	"encoding/json"
	"log/slog"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/shared/access"
)

func TestEveryOptionsToolHasDataInTheDemoAndKeepsToItsSchema(t *testing.T) {
	p := &process{ctx: t.Context(), logger: slog.New(slog.DiscardHandler)}
	defer p.close()
	app, err := p.openThrowaway()
	require.NoError(t, err)
	require.NoError(t, furnish(t.Context(), app))
	caller, err := app.Services.Users.Local(t.Context(), access.LocalUser)
	require.NoError(t, err)
	for tool, c := range map[string]struct{ arguments, want string }{
		"options_get_positions":         {`{"move_pct":-5}`, `"unmarked":0,"unlimited_loss":0,"unresolved":0,"scenario_change":"-`},
		"options_get_performance":       {`{"financial_year":"2024-25"}`, `"status":"COMPLETE","realised_pnl":"-460.00"`},
		"options_get_activity":          {`{}`, `"type":"ROLL"`},
		"options_get_council_decisions": {`{}`, `"verdict":"TRADE"`},
		"options_get_decision_traces":   {`{"replay":true}`, `"identical":true`},
		"options_get_decision_battle":   {`{}`, `"status":"SETTLED"`},
	} {
		result, err := app.Tools.Call(t.Context(), caller, tool, []byte(c.arguments))
		require.NoError(t, err)
		text, err := result.JSON()
		require.NoError(t, err)
		assert.Contains(t, string(text), c.want)
		assert.Less(t, len(text), 40<<10)

		var decoded any
		require.NoError(t, json.Unmarshal(text, &decoded))
		schema, err := app.Tools.Tool(tool).OutputSchema().Resolve(nil)
		require.NoError(t, err)
		assert.NoError(t, schema.Validate(decoded), tool)
	}
}
