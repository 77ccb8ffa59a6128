package yahoomcp

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/facts"
	"agent-gateway/internal/replay"
	"agent-gateway/internal/samples"
)

func TestRealSamples(t *testing.T) {
	samples.Run(t, map[string]func(*testing.T){
		"AppleThroughOurClient": recordedAppleThroughOurClient,
		"AnswersOfTheTools":     recordedAnswersOfTheTools,
	})
}

func recordedAppleThroughOurClient(t *testing.T) {
	provider, own := ownServer(t)
	quoteNow(provider.Recorded(), "AAPL")
	settings := settingsFor(listen(t, own.overHTTP("")))
	settings.CapabilitiesJSON = OwnCapabilities()
	ours, _ := connect(t, settings)

	answers := acquireAll(t, ours, "AAPL")
	assert.Equal(t, "94036000000 USD", replay.Value(answers[acquisition.QuarterlyFinancials].Evidence, facts.Revenue, facts.Quarterly, "2025-06-30"))
	assert.Equal(t, "391035000000 USD", replay.Value(answers[acquisition.Growth].Evidence, facts.Revenue, facts.Annual, "2024-09-30"))
	assert.Equal(t, "136.52 percent", replay.Snapshots(answers[acquisition.ValuationInputs].Evidence)[facts.TrailingROE])
	assert.Equal(t, "Technology", answers[acquisition.SectorMacro].Profiles[0].Sector)
	assert.True(t, answers[acquisition.CurrentNews].Empty, "the recorded stories are old")
	assertSameCloses(t, replay.Recording(t, "yahoo", "chart_AAPL_6mo.json"), answers[acquisition.PriceHistory])
}

func recordedAnswersOfTheTools(t *testing.T) {
	provider, own := ownServer(t)
	provider.Recorded()
	call := caller(t, own, "AAPL")
	for name := range own.mcp.ListTools() {
		assert.Contains(t, call(name), `"exchange":"NMS","currency":"USD"`, name)
	}
	assert.Contains(t, call("get_company_profile"), `"companyName":"Apple Inc."`)
	assert.Contains(t, call("get_analyst_data"), `{"metric":"publicAnalystTargetMedianPrice","value":"257.5","unit":"USD"`)
	assert.Contains(t, call("get_quote", "verifiedYahooSymbol", "OCDO.L", "region", "EUROPE"), `"price":"3.088"`)
}
