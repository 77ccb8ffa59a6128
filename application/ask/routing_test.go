package ask_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/audit"
	"agent-gateway/application/ask"
	"agent-gateway/application/registry"
	"agent-gateway/domain/shared/access"
	"agent-gateway/internal/gatewaytest"
)

type labelled struct{ label, question string }

func questions(t testing.TB, file string) (all []labelled) {
	text, err := os.ReadFile(filepath.Join("testdata", file))
	require.NoError(t, err)
	for line := range strings.Lines(string(text)) {
		if label, question, found := strings.Cut(strings.TrimSpace(line), "\t"); found {
			all = append(all, labelled{label, question})
		}
	}
	return all
}

// outcomes is a refusal, or the tools and report types that an answer names.
func outcomes(answer ask.Answer) (names []string) {
	if answer.Status == ask.Refused || answer.Status == ask.Unanswerable {
		return []string{string(answer.Status)}
	}
	for i, source := range answer.Sources {
		// Selling half of a holding looks its size up first.
		if i+1 < len(answer.Sources) && answer.Sources[i+1].Tool == "portfolio_simulate_sale" && source.Arguments["limit"] != nil {
			continue
		}
		if names = append(names, source.Tool); source.Arguments["report_type"] != nil {
			names[len(names)-1] += fmt.Sprint("/", source.Arguments["report_type"])
		}
	}
	return names
}

// fits wants every needed outcome, and no other.
func (l labelled) fits(got []string) bool {
	is := func(name, choices string) bool {
		return slices.ContainsFunc(strings.Split(choices, "|"), func(choice string) bool { return strings.HasSuffix(name, choice) })
	}
	needed := strings.Split(l.label, "+")
	return !slices.ContainsFunc(needed, func(choices string) bool {
		return !slices.ContainsFunc(got, func(name string) bool { return is(name, choices) })
	}) && !slices.ContainsFunc(got, func(name string) bool { return !is(name, strings.Join(needed, "|")) })
}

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

func TestEveryVocabularyHasItsTool(t *testing.T) {
	s := gatewaytest.New(t).Offline().Serve()
	assert.Subset(t, topics(client{s, s.Token("local")}), ask.WrittenTopics())
}

func TestAToolWithNoVocabularyIsAskedForByItsTitle(t *testing.T) {
	type days struct {
		Days int `json:"days"`
	}
	tool := registry.Define(registry.Spec{Name: "options_get_streak", Title: "Winning streak", Description: "Days without a loss.", Scope: access.OptionsRead},
		func(context.Context, access.Caller, struct{}) (days, error) { return days{12}, nil })
	tools, err := registry.New([]registry.Capability{tool}, audit.NewLog(slog.New(slog.DiscardHandler)), time.Now)
	require.NoError(t, err)
	asker, err := ask.New(tools, nil, nil, nil, time.Now)
	require.NoError(t, err)
	require.NoError(t, tools.Add(asker.Capability()))
	caller := access.Caller{Scopes: []access.Scope{access.AgentAsk, access.OptionsRead}}
	result, err := tools.Call(t.Context(), caller, ask.ToolName, json.RawMessage(`{"question":"How long is my winning streak?"}`))
	require.NoError(t, err)
	assert.Equal(t, "Winning streak: days 12.", result.Value.(ask.Answer).Answer)
}

func TestQuestionsReachTheRightToolOrRefusal(t *testing.T) {
	c := demo(t)
	for file, least := range map[string]float64{"tuning.tsv": 0.97, "held-out.tsv": 0.9} {
		t.Run(file, func(t *testing.T) {
			all, right := questions(t, file), 0
			for _, l := range all {
				// The held-out misses are never shown, so that nobody tunes on them.
				if got := outcomes(c.ask(l.question)); l.fits(got) {
					right++
				} else if file == "tuning.tsv" {
					t.Logf("%q: want %s, got %v", l.question, l.label, got)
				}
			}
			t.Logf("%d of %d", right, len(all))
			assert.GreaterOrEqual(t, float64(right)/float64(len(all)), least)
		})
	}
}
