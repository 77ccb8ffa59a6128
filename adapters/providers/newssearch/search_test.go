package newssearch_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/providers/newssearch"
	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/news"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/internal/replay"
)

func TestSearch(t *testing.T) {
	server := replay.News(t)
	search := func(enabled bool, name string) (acquisition.Evidence, error) {
		return newssearch.New(upstream.Settings{Enabled: enabled, BaseURL: server.URL}, &replay.Gate{}).Fetch(t.Context(),
			acquisition.Request{Dataset: acquisition.Headlines, Instrument: instrument.Instrument{Name: name, Region: instrument.India}, Now: replay.Now})
	}
	_, err := search(false, "Kaveri Pumps")
	assert.Equal(t, acquisition.NotConfigured, replay.Code(err))
	assert.Zero(t, server.Requests(""))

	evidence, err := search(true, `KAVERI "PUMPS" Co. Ltd.`)
	require.NoError(t, err)
	replay.RequireSound(t, evidence)
	assert.Equal(t, 1, server.Requests("q=%22kaveri+pumps%22+%28shares+OR+stock+OR+earnings%29+when%3A30d&hl=en-IN"))
	var headlines []string
	for _, story := range evidence.News {
		headlines = append(headlines, story.Publisher+": "+story.Headline)
	}
	assert.Contains(t, headlines, "The Deccan Ledger: Kaveri Pumps opens a second foundry")
	assert.Contains(t, headlines, "River Post: Q1 preview - what KAVERI PUMPS must show")
	assert.Len(t, headlines, 2, "one story does not name the company")

	evidence, err = search(true, "Pump Limited")
	require.NoError(t, err)
	assert.Empty(t, evidence.News, "part of a word is not the name")
}

func TestRealSamples(t *testing.T) {
	server := replay.News(t).Recorded()
	client := newssearch.New(upstream.Settings{Enabled: true, BaseURL: server.URL}, &replay.Gate{})
	search := func(name string) []news.Event {
		subject := instrument.Instrument{Name: name, Region: instrument.India}
		request := acquisition.Request{Dataset: acquisition.Headlines, Instrument: subject, Now: replay.Now}
		evidence, err := client.Fetch(t.Context(), request)
		require.NoError(t, err)
		replay.RequireSound(t, evidence)
		return evidence.News
	}
	stories := search(`BEARS "EARS" Co. Ltd.`)
	require.NotEmpty(t, stories)
	for _, story := range stories {
		assert.Regexp(t, "(?i)bears ears", story.Headline)
		assert.NotContains(t, story.Headline, " - "+story.Publisher)
	}
	assert.Empty(t, search("Ear Limited"), "part of a word is not the name")
}
