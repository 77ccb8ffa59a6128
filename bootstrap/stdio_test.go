package bootstrap_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/adapters/cli"
	"agent-gateway/bootstrap"
	"agent-gateway/internal/gatewaytest"
)

func TestStdioAnswersTheCallsThatCameBeforeItsInputEnded(t *testing.T) {
	g := gatewaytest.New(t)
	g.Import("date,type,symbol,quantity,price\n2024-01-02,BUY,ACME,5,100\n")
	calls := `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"portfolio_get_holdings"}}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"portfolio_get_transactions"}}
`
	var out, log gatewaytest.Log
	assert.Zero(t, bootstrap.Run(t.Context(), []string{"stdio"}, g.Env, &cli.Console{In: strings.NewReader(calls), Out: &out, Err: &log}), log.String())
	assert.Equal(t, 2, strings.Count(out.String(), `"totals":{`), out.String())
}
