package newssearch_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/providers/newssearch"
	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/internal/replay"
)

func TestSearch(t *testing.T) {
	server := replay.News(t)
	search := func(enabled bool, name string) (acquisition.Evidence, error) {
		return newssearch.New(upstream.Settings{Enabled: enabled, BaseURL: server.URL}, &replay.Gate{}).Fetch(t.Context(),
			acquisition.Request{Dataset: acquisition.Headlines, Instrument: instrument.Instrument{Name: name, Region: instrument.India}, Now: replay.Now})
	}
	_, err := search(false, "Bears Ears")
	assert.Equal(t, acquisition.NotConfigured, replay.Code(err))
	assert.Zero(t, server.Requests(""))

	evidence, err := search(true, `BEARS "EARS" Co. Ltd.`)
	require.NoError(t, err)
	replay.RequireSound(t, evidence)
	assert.Equal(t, 1, server.Requests("q=%22bears+ears%22+%28shares+OR+stock+OR+earnings%29+when%3A30d&hl=en-IN"))
	require.NotEmpty(t, evidence.News)
	for _, story := range evidence.News {
		assert.Regexp(t, "(?i)bears ears", story.Headline)
		assert.NotContains(t, story.Headline, " - "+story.Publisher)
	}

	evidence, err = search(true, "Ear Limited")
	require.NoError(t, err)
	assert.Empty(t, evidence.News, "part of a word is not the name")
}
