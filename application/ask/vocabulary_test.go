package ask_test

import (
	"encoding/json"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/application/ask"
	"agent-gateway/internal/gatewaytest"
)

// topics lists the registered tools and report types.
func topics(c client) (keys []string) {
	var list struct {
		Tools []struct {
			Name   string
			Schema struct {
				Properties map[string]struct{ Enum []string }
			} `json:"input_schema"`
		}
	}
	require.NoError(c.T, json.Unmarshal([]byte(c.Send(http.MethodGet, "/api/agent/v1/tools", c.token, "").Body), &list))
	for _, tool := range list.Tools {
		reportTypes := tool.Schema.Properties["report_type"].Enum
		for _, reportType := range reportTypes {
			keys = append(keys, tool.Name+"/"+reportType)
		}
		if reportTypes == nil && tool.Name != ask.ToolName {
			keys = append(keys, tool.Name)
		}
	}
	return keys
}

func TestEveryToolAndReportHasATopic(t *testing.T) {
	s := gatewaytest.New(t).Offline().Serve()
	assert.ElementsMatch(t, topics(client{s, s.Token("local")}), ask.WrittenTopics())
}

// A slip in the data files would otherwise show only as a question that is never understood.
func TestTheVocabularyHasNoLooseEnds(t *testing.T) {
	assert.Empty(t, ask.LooseEnds())
}
