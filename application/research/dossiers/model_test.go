package dossiers_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/research/dossier"
	"agent-gateway/domain/shared/trace"
	"agent-gateway/internal/gatewaytest"
)

func TestAModelWordsTheSummaryOnlyIfItKeepsToTheFigures(t *testing.T) {
	g := researched(t)
	g.Import("date,type,symbol,quantity,price,account\n2024-01-02,BUY,THARSOLAR,7351,100,private-account\n")
	g.Run("thesis", "add", "THARSOLAR", "--why", "private-reasons")
	plain, prompts := write(g, "THARSOLAR"), &gatewaytest.Log{}
	// A model with no reply stalls.
	writeWith := func(reply, timeout string) dossier.Dossier {
		model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if _, _ = io.Copy(prompts, r.Body); reply == "" {
				<-r.Context().Done()
				return
			}
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprintf(w, `{"choices":[{"finish_reason":"stop","message":{"role":"assistant","content":%q}}]}`, reply)
		}))
		defer model.Close()
		g.Env["AGENT_MODEL_PROVIDER"], g.Env["AGENT_MODEL_NAME"], g.Env["AGENT_MODEL_BASE_URL"], g.Env["AGENT_MODEL_TIMEOUT"] = "openai", "scripted", model.URL, timeout
		return write(g, "THARSOLAR")
	}
	faithful := fmt.Sprintf("The company scores %v, and its pledge is 24.5%%.", *plain.Score)
	worded := writeWith(faithful, "1m")
	assert.Equal(t, []string{"scripted", faithful + " Read the risks too."}, []string{worded.WrittenBy, worded.Summary})

	for _, d := range []dossier.Dossier{writeWith(faithful+" Its order book is 8,642 crore.", "1m"), writeWith("", "50ms")} {
		assert.Equal(t, []string{dossier.ByRules, plain.Summary}, []string{d.WrittenBy, d.Summary})
		assert.Equal(t, trace.Fail, d.Trace[len(d.Trace)-1].Outcome)
	}
	require.Contains(t, prompts.String(), "Pledge is 24.5%")
	assert.NotRegexp(t, "private|7351|Commissioning", prompts.String())
}
