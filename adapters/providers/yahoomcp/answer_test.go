package yahoomcp

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/internal/replay"
)

var (
	now   = time.Date(2026, time.August, 14, 10, 0, 0, 0, time.UTC)
	pumps = acquisition.Command{
		RequestID: "request-1", CorrelationID: "correlation-1", Region: instrument.India, Requirement: acquisition.LatestPrice,
		InstrumentID: "0b9f6c1e-52d4-4a77-8e03-c41d7a5be290", Symbol: "PUMPS.NS", Exchange: "NSE", Currency: "INR",
	}
)

// payload is a valid quote with some fields replaced.
func payload(fields string) []byte {
	var document map[string]json.RawMessage
	for _, object := range []string{
		`"schemaVersion":"YAHOO_FINANCE_MCP_TOOL_V1","globalInstrumentId":"` + string(pumps.InstrumentID) + `",
		"symbol":"pumps.ns","exchange":"NSI","currency":"INR","asOf":"2026-08-14T09:58:00","price":"640.10"`, fields,
	} {
		if err := json.Unmarshal([]byte("{"+object+"}"), &document); err != nil {
			panic(err)
		}
	}
	content, _ := json.Marshal(document)
	return content
}

func judge(requirement acquisition.Requirement, fields string) (acquisition.Answer, error) {
	command := pumps
	command.Requirement = requirement
	return mapping{Tool: "tool", MinimumItems: new(1), MaxAgeSeconds: new(300)}.answer(payload(fields), command, now)
}

func accepted(t *testing.T, requirement acquisition.Requirement, fields string) acquisition.Answer {
	t.Helper()
	answer, err := judge(requirement, fields)
	require.NoError(t, err)
	replay.RequireSound(t, answer.Evidence)
	return answer
}

func TestEachFaultHasItsCode(t *testing.T) {
	const story = `"headline":"h","publishedAt":"2026-08-13"`
	for code, faults := range map[acquisition.Code][]string{
		"": {``, `"price":640.1`, `"profile":null,"facts":null`, `"exchange":"X-NSE"`, `"asOf":"2026-08-14T15:34:00.5+05:30"`},
		acquisition.SchemaInvalid: {
			`"schemaVersion":"V2"`, `"symbol":null`, `"extra":null`, `"Price":"1"`, `"quantity":5`, `"profile":{"averageCost":1}`,
			`"price":"0"`, `"price":"NaN"`, `"price":1e999`, `"price":{"raw":1}`, `"asOf":"yesterday"`, `"sourceUrl":"file:///etc/passwd"`,
			`"prices":[{"observedAt":"2026-08-13","close":-1}]`, `"news":[{` + story + `,"url":"javascript:alert(1)"}]`,
			`"facts":[{"metric":"mood","value":1}]`, `"facts":[{"metric":"trailingPE","value":[1]}]`, `"facts":[{"metric":"trailingPE","value":"high"}]`,
			`"facts":[{"metric":"trailingPE","value":1,"confidence":2}]`, `"facts":[{"metric":"pat","value":1}]`,
			`"facts":[{"metric":"pat","value":1,"periodType":"ANNUAL"}]`, `"facts":[{"metric":"pat","value":1,"periodType":"TTM","periodEnd":"2026-03-31"}]`,
			`"ownership":{"periodEnd":"2026-06-30","diiPercent":"100.1"}`,
		},
		acquisition.Forbidden: {
			`"createIdentity":true`, `"profile":{"provider_mappings":[]}`, `"facts":[{"Canonical-Identity":{}}]`, `"facts":[{"globalInstrumentId":"another"}]`,
		},
		acquisition.IdentityConflict: {
			`"globalInstrumentId":"another"`, `"symbol":"PUMPS.BO"`, `"exchange":"BSE"`, `"exchange":null`, `"currency":"USD"`, `"currency":null`,
			`"prices":[{"observedAt":"2026-08-13","close":1,"currency":"USD"}]`,
		},
		acquisition.Stale:      {`"asOf":"2026-08-14T09:54:00Z"`, `"asOf":"2026-08-14T10:06:00Z"`},
		acquisition.Incomplete: {`"asOf":null`, `"price":null`, `"price":null,"prices":[{"observedAt":"2026-08-13","close":1}]`},
	} {
		for _, fields := range faults {
			_, err := judge(acquisition.LatestPrice, fields)
			assert.Equal(t, code, replay.Code(err), "%s: %v", fields, err)
		}
	}
}

func TestEveryPeriodMetricIsOneOfOurs(t *testing.T) {
	for _, metrics := range []map[string]measure{flowMetrics, balanceMetrics} {
		for name := range metrics {
			_, ours := facts.MetricNamed(name)
			assert.True(t, ours, name)
		}
	}
}

func TestValuesAreScaledByTheirDeclaredUnit(t *testing.T) {
	const year = `"periodEnd":"2026-03-31T00:00:00+05:30","periodType":"ANNUAL"`
	e := accepted(t, acquisition.LatestPrice, `"facts":[
		{"metric":"total_revenue","value":"91.2","unit":"INR crores",`+year+`}, {"metric":"net_income","value":123456789012345678,"unit":"USD",`+year+`},
		{"metric":"capex","value":-5,"unit":"INR_lakh",`+year+`}, {"metric":"eps","value":26,"unit":"GBp/share",`+year+`},
		{"metric":"total_debt","value":7,"unit":"INR",`+year+`}, {"metric":"ebitda","value":9,`+year+`},
		{"metric":"roe","value":0.18,"unit":"ratio"}, {"metric":"profitMargin","value":0.4,"unit":"percent"},
		{"metric":"debtToEquity","value":41,"unit":"ratio"}, {"metric":"trailingEps","value":30}, {"metric":"sector","value":"Industrials"}]`).Evidence
	for metric, want := range map[facts.Metric]string{
		facts.Revenue: "912000000 INR", facts.PAT: "123456789012345678 USD", facts.Capex: "500000 INR", facts.EPS: "0.26 GBP", facts.EBITDA: "",
	} {
		assert.Equal(t, want, replay.Value(e, metric, facts.Annual, "2026-03-31"))
	}
	assert.Equal(t, "7 INR", replay.Value(e, facts.Debt, facts.AsAt, "2026-03-31"))
	assert.Equal(t, map[facts.SnapshotMetric]string{
		facts.TrailingROE: "18 percent", facts.TrailingProfitMargin: "0.4 percent", facts.DebtToEquity: "41 percent", facts.TrailingEPS: "30 INR",
	}, replay.Snapshots(e))
	assert.Equal(t, "Industrials", e.Profiles[0].Sector)
}

func TestPricesAreOneATradingDay(t *testing.T) {
	command := pumps
	command.Requirement, command.Exchange, command.Currency = acquisition.PriceHistory, "NYSE", "GBP"
	content := payload(`"exchange":"NYQ","currency":"GBp","price":null,"prices":[{"observedAt":"2026-08-11","close":100},
		{"observedAt":"2026-08-13T00:30:00Z","close":103},{"observedAt":"2026-08-12T14:00:00Z","close":102},{"observedAt":"2026-08-20","close":104}]`)
	answer, err := mapping{MinimumItems: new(2)}.answer(content, command, now)
	require.NoError(t, err)
	assert.Equal(t, "2026-08-11 1 2026-08-12 1.03\n", fmt.Sprintln(answer.Prices[0].Day, answer.Prices[0].Close, answer.Prices[1].Day, answer.Prices[1].Close))

	_, err = mapping{MinimumItems: new(3)}.answer(content, command, now)
	assert.Equal(t, acquisition.Incomplete, replay.Code(err))
}

func TestASourceAddressWithASecretIsNotKept(t *testing.T) {
	for address, want := range map[string]string{
		"https://data.example/q?s=PUMPS":     "https://data.example/q?s=PUMPS",
		"https://data.example/q?crumb=a":     "https://finance.yahoo.com/quote/PUMPS.NS",
		"https://data.example/q?api_token=a": "https://finance.yahoo.com/quote/PUMPS.NS",
	} {
		assert.Equal(t, want, accepted(t, acquisition.LatestPrice, `"sourceUrl":"`+address+`"`).Prices[0].Source.URL)
	}
}

func TestRequiredFields(t *testing.T) {
	content := payload(`"facts":[{"metric":"net_income","value":1,"unit":"INR","periodEnd":"2026-03-31","periodType":"ANNUAL"}]`)
	for field, want := range map[string]acquisition.Code{"latestPrice": "", "pat": "", "net_income": "", "marketCap": acquisition.Incomplete} {
		_, err := mapping{MinimumItems: new(1), RequiredFields: []string{field}}.answer(content, pumps, now)
		assert.Equal(t, want, replay.Code(err), field)
	}
}

func storyJSON(headline, day, more string) string {
	return fmt.Sprintf(`{"headline":%q,"url":"https://news.example/a","publishedAt":%q,%s}`, headline, day, more)
}

func TestNews(t *testing.T) {
	const ours = `"relatedSymbols":["PUMPS.NS"]`
	answer := accepted(t, acquisition.CurrentNews, `"news":[`+
		storyJSON("Bearer certificates called", "2026-08-10", ours)+","+storyJSON("BEARER CERTIFICATES CALLED", "2026-08-10T08:00:00Z", ours)+","+
		storyJSON("Leak: Bearer abc123def and eyJhbGci.eyJzdWIi.c2ln", "2026-08-12", `"issuerSymbol":"PUMPS.NS"`)+","+
		storyJSON("Old", "2026-07-01", ours)+","+storyJSON("Future", "2026-08-15", ours)+","+storyJSON("Other", "2026-08-13", `"issuerSymbol":"X"`)+`]`)
	require.Len(t, answer.News, 2)
	assert.Equal(t, "Leak: <redacted> and <redacted>", answer.News[0].Headline)
	assert.Equal(t, "Bearer certificates called", answer.News[1].Headline)

	assert.True(t, accepted(t, acquisition.CurrentNews, `"newsQuerySucceeded":true`).Empty)
	_, err := judge(acquisition.CurrentNews, `"news":[]`)
	assert.Equal(t, acquisition.Incomplete, replay.Code(err))
}

func TestCatalystsNeedAKnownType(t *testing.T) {
	events := func(kind string) string {
		return `"events":[` + storyJSON("An order", "2025-01-01", `"issuerSymbol":"PUMPS.NS","eventType":"`+kind+`"`) + `]`
	}
	assert.Len(t, accepted(t, acquisition.Catalysts, events("NEW_ORDER")).Events, 1)
	_, err := judge(acquisition.Catalysts, events("GOOD_NEWS"))
	assert.Equal(t, acquisition.Incomplete, replay.Code(err))
}

const exactOwnership = `"periodEnd":"2026-06-30","promoterHoldingPercent":51,"promoterPledgePercent":0,
	"promoterPledgeBasis":"PERCENT_OF_TOTAL_SHARES","fiiFpiPercent":9,"diiPercent":4`

func TestOwnershipMustBeExact(t *testing.T) {
	accepted(t, acquisition.Shareholding, `"ownership":{`+exactOwnership+`}`)
	for _, change := range []string{`"periodEnd":"2026-06-29"`, `"promoterPledgeBasis":" "`, `"diiPercent":null,"institutionalOwnershipPercent":13`} {
		_, err := judge(acquisition.Shareholding, `"ownership":{`+exactOwnership+","+change+`}`)
		assert.Equal(t, acquisition.Incomplete, replay.Code(err), change)
	}
}

func FuzzResult(f *testing.F) {
	f.Add(payload(`"ownership":{` + exactOwnership + `},"prices":[{"observedAt":"2026-08-11","close":100}]`))
	f.Add(payload(`"news":[` + storyJSON("h", "2026-08-10", `"issuerSymbol":"PUMPS.NS"`) + `]`))
	f.Add(payload(`"facts":[{"metric":"pat","value":1,"unit":"INR crore","periodEnd":"2026-03-31","periodType":"ANNUAL"}]`))
	f.Fuzz(func(t *testing.T, content []byte) {
		answer, err := mapping{MinimumItems: new(1)}.answer(content, pumps, now)
		require.False(t, replay.Code(err).IsRetryable(), "every refusal has a code of its own")
		replay.RequireSound(t, answer.Evidence)
	})
}
