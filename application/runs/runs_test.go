package runs_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/application/options"
	"agent-gateway/domain/shared/run"
	"agent-gateway/internal/gatewaytest"
	"agent-gateway/internal/testdb"
)

const (
	path       = "/api/agent/v1/runs"
	judgeNifty = `{"capability":"options_run_council","arguments":{"underlying":"NIFTY","max_loss":9000}}`
)

func decode(t *testing.T, reply gatewaytest.Reply, status int) (r run.Run) {
	t.Helper()
	require.Equal(t, status, reply.Status, reply.Body)
	require.NoError(t, json.Unmarshal([]byte(reply.Body), &r))
	return r
}

func await(t *testing.T, s *gatewaytest.Server, token, id string) run.Run {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if r := decode(t, s.Send(http.MethodGet, path+"/"+id, token, ""), http.StatusOK); r.IsFinished() {
			return r
		}
	}
	require.FailNow(t, "the run did not finish", s.Log)
	return run.Run{}
}

func decisions(g *gatewaytest.Gateway) options.Decisions {
	return gatewaytest.Decode[options.Decisions](g, "call", "options_get_council_decisions")
}

func TestOneKeyGivesOneRunHoweverOftenItIsSent(t *testing.T) {
	t.Parallel()
	testdb.Each(t, func(t *testing.T, location string) {
		s := gatewaytest.On(t, location).Offline().Serve()
		token := s.Token("local")
		replies := make([]gatewaytest.Reply, 6)
		var senders sync.WaitGroup
		for i := range replies {
			senders.Go(func() { replies[i] = s.Send(http.MethodPost, path, token, judgeNifty, "Idempotency-Key", "k1") })
		}
		senders.Wait()
		id := decode(t, replies[0], http.StatusAccepted).ID
		for _, reply := range replies {
			assert.Equal(t, path+"/"+id, reply.Header.Get("Location"), reply.Body)
		}
		finished := await(t, s, token, id)
		assert.Equal(t, run.Succeeded, finished.Status)
		assert.Contains(t, string(finished.Result), `"mode":"OBSERVE_ONLY"`)
		assert.Equal(t, 1, decisions(s.Gateway).Total)

		respelled := `{"arguments":{ "max_loss":9000, "underlying":"NIFTY" },"capability":"options_run_council"}`
		assert.Equal(t, finished, decode(t, s.Send(http.MethodPost, path, token, respelled, "Idempotency-Key", "k1"), http.StatusAccepted))
		assert.Equal(t, http.StatusConflict, s.Send(http.MethodPost, path, token, `{"capability":"options_run_council"}`, "Idempotency-Key", "k1").Status)

		s.Run("user", "add", "asha")
		other := s.Token("asha")
		assert.Equal(t, http.StatusNotFound, s.Send(http.MethodGet, path+"/"+id, other, "").Status)
		assert.Equal(t, http.StatusNotFound, s.REST(other, "options_get_decision_traces", `{"decision_id":"`+id+`"}`).Status)
		assert.NotEqual(t, id, decode(t, s.Send(http.MethodPost, path, other, judgeNifty, "Idempotency-Key", "k1"), http.StatusAccepted).ID)
	})
}

func TestARunNeedsItsScopeAndGoodArgumentsAndIsNoTool(t *testing.T) {
	t.Parallel()
	s := gatewaytest.New(t).Offline().Serve()
	token := s.Token("local")
	claims := s.Claims("local")
	claims["scope"] = "options:read research:run"
	reader := s.Sign(claims)

	assert.Equal(t, http.StatusUnauthorized, s.Send(http.MethodPost, path, "", judgeNifty).Status)
	refused := s.Send(http.MethodPost, path, reader, judgeNifty)
	assert.Equal(t, http.StatusForbidden, refused.Status)
	assert.Contains(t, refused.Header.Get("WWW-Authenticate"), "council:run")
	assert.Contains(t, s.Log.String(), "MCP_TOOL_DENIED")
	for body, status := range map[string]int{
		`{"capability":"portfolio_get_holdings"}`:                                                      http.StatusNotFound,
		`{"capability":"options_run_council","mode":"LIVE"}`:                                           http.StatusUnprocessableEntity,
		`{"capability":"options_run_council","arguments":{"mode":"LIVE"}}`:                             http.StatusBadRequest,
		`{"capability":"options_run_council","arguments":[1]}`:                                         http.StatusBadRequest,
		`{"capability":"options_run_council","arguments":{"underlying":"X","legs":[{"side":"HOLD"}]}}`: http.StatusBadRequest,
	} {
		reply := s.Send(http.MethodPost, path, token, body)
		assert.Equal(t, status, reply.Status, body+reply.Body)
	}

	id := decode(t, s.Send(http.MethodPost, path, token, `{"capability":"options_run_council","arguments":{"as_of":"2099-01-01"}}`), http.StatusAccepted).ID
	assert.Equal(t, &run.Failure{Code: "INVALID_ARGUMENT", Message: "as_of: it is in the future"}, await(t, s, token, id).Error)
	assert.Equal(t, http.StatusForbidden, s.Send(http.MethodGet, path+"/"+id, reader, "").Status)

	assert.NotContains(t, s.Send(http.MethodPost, "/mcp", token, `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`).Body, "options_run_council")
	assert.Contains(t, s.MCP(token, "options_run_council", `{}`).Body, `"error"`)
	assert.Equal(t, http.StatusNotFound, s.REST(token, "options_run_council", `{}`).Status)
	assert.Zero(t, decisions(s.Gateway).Total)
}

func TestAUsersUnfinishedRunsAreCapped(t *testing.T) {
	t.Parallel()
	location := testdb.SQLite(t)
	s := gatewaytest.On(t, location).Offline().Serve()
	token := s.Token("local")
	// Every run is then held by a process that never finishes it.
	execute(t, database(t, location), "CREATE TRIGGER stuck AFTER INSERT ON runs BEGIN UPDATE runs SET held_until = 9000000000000; END")
	for i := range 5 {
		decode(t, s.Send(http.MethodPost, path, token, judgeNifty, "Idempotency-Key", fmt.Sprint(i)), http.StatusAccepted)
	}
	assert.Equal(t, http.StatusTooManyRequests, s.Send(http.MethodPost, path, token, judgeNifty).Status)
	assert.Equal(t, http.StatusAccepted, s.Send(http.MethodPost, path, token, judgeNifty, "Idempotency-Key", "0").Status)
	s.Run("user", "add", "asha")
	assert.Equal(t, http.StatusAccepted, s.Send(http.MethodPost, path, s.Token("asha"), judgeNifty).Status)
}

func TestTheCommandPrintsTheFinishedRun(t *testing.T) {
	t.Parallel()
	g := gatewaytest.New(t).Offline()
	assert.Contains(t, g.Run("run"), "options_run_council (underlying")
	first := gatewaytest.Decode[run.Run](g, "run", "options_run_council", "--idempotency-key", "k")
	assert.Equal(t, run.Succeeded, first.Status)
	assert.Equal(t, first, gatewaytest.Decode[run.Run](g, "run", "options_run_council", "--idempotency-key", "k"))
	assert.Contains(t, g.Fail("run", "options_run_council", `{"as_of":"2099-01-01"}`), "as_of: it is in the future")
	assert.Contains(t, g.Fail("run", "portfolio_get_holdings"), "UNKNOWN_CAPABILITY")
}
