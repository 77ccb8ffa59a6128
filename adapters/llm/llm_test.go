package llm_test

import (
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/llm"
	"agent-gateway/internal/modeltest"
	"agent-gateway/ports"
)

var (
	providers = map[string]func(llm.Settings, *slog.Logger) ports.Model{"openai": llm.OpenAI, "anthropic": llm.Anthropic}
	prompt    = ports.Prompt{Instructions: "our words", Data: []byte(`{"private":1}`), Shape: map[string]any{"type": "object"}}
)

func TestAPromptCarriesItsLimitAndOnlyTheKeyThatWasGiven(t *testing.T) {
	for _, name := range []string{"OPENAI_API_KEY", "OPENAI_ORG_ID", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"} {
		t.Setenv(name, "for-another-program")
	}
	for provider, open := range providers {
		for _, key := range []string{"", "made-up-key"} {
			server := modeltest.Start(t, map[string]string{}, provider)
			server.Say("hello")
			reply, err := open(llm.Settings{BaseURL: server.URL, Name: "small", APIKey: key, Timeout: time.Minute, MaxTokens: 77}, slog.Default()).Complete(t.Context(), prompt)
			require.NoError(t, err, provider)
			assert.Equal(t, "hello", reply)
			heard := server.Heard()[0]
			assert.Equal(t, map[string]string{"openai": "/chat/completions", "anthropic": "/v1/messages"}[provider], heard.Path)
			assert.JSONEq(t, string(prompt.Data), heard.Data)
			for _, part := range []string{`tokens":77`, `"small"`, "our words", "json_schema"} {
				assert.Contains(t, heard.Body, part, provider)
			}
			var headers strings.Builder
			require.NoError(t, heard.Header.Write(&headers))
			assert.NotContains(t, headers.String(), "for-another-program")
			assert.Contains(t, headers.String(), key)
		}
	}
}

func TestAFailureIsAnErrorThatQuotesNothing(t *testing.T) {
	elsewhere := modeltest.Start(t, map[string]string{}, "openai")
	sending := func(text string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			_, _ = io.WriteString(w, text)
		}
	}
	for name, handler := range map[string]http.HandlerFunc{
		"refusal": func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, `{"error":{"message":"private"}}`, http.StatusTooManyRequests)
		},
		"redirect": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, elsewhere.URL, http.StatusTemporaryRedirect)
		},
		"nonsense":  sending("private"),
		"null":      sending("null"),
		"cut short": sending(`{"stop_reason":"max_tokens","content":[{"type":"text","text":"private"}],"choices":[{"finish_reason":"length","message":{"content":"private"}}]}`),
		"endless":   sending(`{"private":"` + strings.Repeat("x", 2<<20) + `","stop_reason":"end_turn","choices":[{"finish_reason":"stop"}]}`),
	} {
		for provider, open := range providers {
			server := httptest.NewServer(handler)
			var log strings.Builder
			_, err := open(llm.Settings{BaseURL: server.URL, Name: "small", Timeout: time.Minute, MaxTokens: 9}, slog.New(slog.NewTextHandler(&log, nil))).Complete(t.Context(), prompt)
			server.Close()
			require.Error(t, err, "%s %s", provider, name)
			assert.Contains(t, log.String(), "was not used")
			assert.NotContains(t, err.Error()+log.String(), "private")
		}
	}
	assert.Empty(t, elsewhere.Heard())
}

func TestARequestIsSpeltAsItsProviderRequires(t *testing.T) {
	for provider, want := range map[string]struct {
		header map[string]string
		body   string
	}{
		"openai": {
			header: map[string]string{"Authorization": "Bearer made-up-key"},
			body: `{"model":"small","max_completion_tokens":77,
				"messages":[{"role":"system","content":"our words"},{"role":"user","content":"{\"private\":1}"}],
				"response_format":{"type":"json_schema","json_schema":{"name":"reply","schema":{"type":"object"}}}}`,
		},
		"anthropic": {
			header: map[string]string{"X-Api-Key": "made-up-key", "Anthropic-Version": "2023-06-01"},
			body: `{"model":"small","max_tokens":77,"system":[{"type":"text","text":"our words"}],
				"messages":[{"role":"user","content":[{"type":"text","text":"{\"private\":1}"}]}],
				"output_config":{"format":{"type":"json_schema","schema":{"type":"object"}}}}`,
		},
	} {
		server := modeltest.Start(t, map[string]string{}, provider)
		settings := llm.Settings{
			BaseURL: server.URL, Name: "small", APIKey: "made-up-key", Timeout: time.Minute, MaxTokens: 77,
		}
		_, err := providers[provider](settings, slog.Default()).Complete(t.Context(), prompt)
		require.NoError(t, err, provider)
		heard := server.Heard()[0]
		assert.JSONEq(t, want.body, heard.Body, provider)
		assert.Equal(t, "application/json", heard.Header.Get("Content-Type"), provider)
		for name, value := range want.header {
			assert.Equal(t, value, heard.Header.Get(name), provider)
		}
	}
}
