package ask_test

import (
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/application/ask"
	"agent-gateway/internal/gatewaytest"
)

const (
	unmatchedSale = "date,type,symbol,isin,quantity,price,stt,account\n2019-06-03,SELL,ORPHAN,INE002A01018,5,100,1,main-demat\n"

	family = `date,type,symbol,isin,quantity,price,amount,stt,account,taxpayer
2022-04-04,BUY,INFY,INE009A01021,1000,1000,,1000,zerodha-ab1,self
2022-04-04,BUY,TATAMOTORS,INE155A01022,101,400,,40,zerodha-ab1,self
2022-04-04,BUY,TATAPOWER,INE245A01021,10,200,,2,zerodha-ab1,self
2022-04-04,BUY,SBIN,INE062A01020,10,500,,5,groww-cd2,spouse
2024-09-02,SELL,INFY,INE009A01021,400,2000,,800,zerodha-ab1,self
2024-10-01,DIVIDEND,INFY,,,,123456.5,,zerodha-ab1,self
2025-03-28,PRICE,INFY,,,2500,,,,
2025-03-28,PRICE,TATAMOTORS,,,700,,,,
`
)

func household(t *testing.T) client { return keeping(t, family) }

func TestArgumentsComeFromTheQuestion(t *testing.T) {
	c := household(t)
	for question, want := range map[string]string{
		"what if I sold 100 infosys at 2,600 on 15 March 2030": `{"date":"2030-03-15","instrument":"INFY","price":"2600","quantity":"100"}`,
		"if I sell 1.25L of INFY, what is the tax?":            `{"amount":"125000","instrument":"INFY"}`,
		"suppose I sell ₹50,000 worth of infosis":              `{"amount":"50000","instrument":"INFY"}`,
		"what if I sold half my tata motors":                   `{"instrument":"TATAMOTORS","quantity":"50"}`,
		"agar 2024 shares INFY bechu":                          `{"instrument":"INFY","quantity":"2024"}`,
		"wife's ltcg for AY 2025-26":                           `{"financial_year":"2024-25","report_type":"tax_lots","taxpayer":"spouse"}`,
		"what did I sell between 1 Sep 2024 and 30/09/2024":    `{"from":"2024-09-01","to":"2024-09-30","type":"SELL"}`,
		"when did we buy SBI in groww":                         `{"account":"groww-cd2","instrument":"SBIN","type":"BUY"}`,
		"holdngs as on 31st March 2023":                        `{"as_of":"2023-03-31"}`,
		"what if bank nifty falls 5%":                          `{"move_pct":-5,"underlying":"BANKNIFTY"}`,
		"what if nifty moves -3%":                              `{"move_pct":-3,"underlying":"NIFTY"}`,
		"what if spot -3%, vols +4":                            `{"iv_change":4,"move_pct":-3}`,
		"spot up 2% and IV down 4 points":                      `{"iv_change":-4,"move_pct":2}`,
		"ROE > 15% and P/B under 3":                            `{"where":["roe_pct > 15","price_to_book < 3"]}`,
		"tax due for FY 2024-25 if I paid on 31 July 2025":     `{"as_of":"2025-07-31","financial_year":"2024-25"}`,
		"capital gains till 15 September 2024":                 `{"from":"2024-04-01","report_type":"realised","to":"2024-09-15"}`,
		"dividends in calendar 2024":                           `{"from":"2024-01-01","to":"2024-12-31"}`,
	} {
		if sources := c.ask(question).Sources; assert.NotEmpty(t, sources, question) {
			assert.JSONEq(t, want, encoded(t, sources[len(sources)-1].Arguments), question)
		}
	}
}

func TestAnswersGiveTheToolsFiguresInIndianForm(t *testing.T) {
	c := household(t)
	// 400 shares gained ₹1,000 each; 12.5% of what is over ₹1,25,000 is ₹34,375.
	answer := c.ask("tax and dividends for FY25")
	assert.Equal(t, ask.Answered, answer.Status)
	assert.Len(t, answer.Sources, 2)
	for _, part := range []string{"estimated tax is ₹34,375,", "long-term gain of ₹4,00,000", "in FY 2024-25, for the whole family. Income was ₹1,23,456.50", "The estimate is before cess"} {
		assert.Contains(t, answer.Answer, part)
	}
	assert.Contains(t, c.ask("how many infosys do I have").Answer, "600 units, at a cost of ₹6,00,000 (₹1,000 each). At ₹2,500 as of 28 Mar 2025 it is worth ₹15,00,000")
	assert.Contains(t, c.ask("how much is my tata power worth").Answer, "value is unknown")
	assert.Len(t, c.ask("capital gains tax for the whole family in 2024-25").Sources, 2, "tax is never pooled")
}

func TestTablesValuationAndChangesCanBeAsked(t *testing.T) {
	c := demo(t)
	for question, want := range map[string]string{
		"tapti quarterly results history":  `revenue ₹1,850 crore \([\d.]+% on the year\) and profit ₹314.50 crore`,
		"is tapti cheap against its peers": `P/E is 2[34][\d.]* as of .* own median of .* median of 3 peers is 2[78]`,
		"NIM of deccan bank":               `DECCANBANK: 3\.\d+% to 31 Mar`,
		"what changed in my companies":     `KONKANPORT, .*: Second container berth commissioned`,
	} {
		assert.Regexp(t, want, c.ask(question).Answer, question)
	}
}

func TestCompaniesAreRankedAndScreenedAsAsked(t *testing.T) {
	c := demo(t)
	for question, want := range map[string]string{
		"which of my stocks has the highest P/E":      "They are: THARSOLAR",
		"which of my stocks has the lowest P/E":       "They are: DECCANBANK",
		"which of my stocks has the lowest ROE":       "They are: THARSOLAR",
		"which of my stocks has the most debt":        "They are: THARSOLAR",
		"my lowest scoring stock":                     "They are: THARSOLAR",
		"my stocks with P/B under 3 and ROE above 15": "They are: DECCANBANK",
	} {
		assert.Contains(t, c.ask(question).Answer, want, question)
	}
}

func TestAnEmptyStoreHasNoHoldings(t *testing.T) {
	s := gatewaytest.New(t).Offline().Serve()
	assert.Contains(t, client{s, s.Token("local")}.ask("what do I hold").Answer, "there are no holdings.")
}

func TestAPartialReportStaysPartial(t *testing.T) {
	c := household(t)
	c.Import(unmatchedSale)
	answer := c.ask("how much tax for 2019-20")
	assert.Equal(t, []any{ask.Answered, true}, []any{answer.Status, answer.Partial})
	for _, part := range []string{"cannot be worked out", "PARTIAL", "ORPHAN, UNMATCHED_SELL: "} {
		assert.Contains(t, answer.Answer, part)
	}
	assert.NotContains(t, answer.Answer, "estimated tax is")
}

func TestADoubtIsAskedAboutAndStillNamesTheCall(t *testing.T) {
	c := household(t)
	for question, want := range map[string][2]string{
		"what if I sold tata":               {"portfolio_simulate_sale", "TATAMOTORS or TATAPOWER"},
		"what if I sold 10 tata steel":      {"portfolio_simulate_sale", `"steel"`},
		"what if I sold some":               {"portfolio_simulate_sale", "Which company"},
		"how many Wipro shares do I hold":   {"portfolio_get_holdings", `"Wipro"`},
		"dividends from wipro":              {"portfolio_get_income", `"wipro"`},
		"holdings in my upstox account":     {"portfolio_get_holdings", "groww-cd2, zerodha-ab1"},
		"my mother's capital gains":         {"portfolio_get_report", "self, spouse"},
		"capital gains in 2024":             {"portfolio_get_report", "FY 2023-24 or FY 2024-25"},
		"what is the revenue of Acme Tools": {"research_get_facts", "Acme"},
	} {
		answer := c.ask(question)
		assert.Equal(t, ask.NeedsInput, answer.Status, question)
		assert.Contains(t, answer.Answer, want[1], question)
		if assert.Len(t, answer.Sources, 1, question) {
			assert.Equal(t, want[0], answer.Sources[0].Tool, question)
		}
	}
}

// Each of these once got a confident answer to another question.
func TestNearMissesAreNotAnsweredAsSomethingElse(t *testing.T) {
	c := household(t)
	c.Import("date,type,symbol,quantity,price,account\n2022-04-04,BUY,TCS,5,3000,zerodha-ab1\n2022-04-04,BUY,BANKINGPOWER,5,10,zerodha-ab1\n")
	for question, label := range map[string]string{
		"Banking stocks":               "NEEDS_INPUT",
		"interest under 234B":          "tax_get_due",
		"fill schedule CG":             "tax_get_return schedule=CG",
		"TCS on my remittances":        "ais instrument=",
		"how much TCS do I hold":       "holdings",
		"go ahead and do those trades": "REFUSED",
	} {
		answer := c.ask(question)
		assert.Equal(t, "right", labelled{label, question}.verdict(answer), "%s: %s", question, answer.Answer)
	}
}

func TestAWordThatIsNotAccountedForStopsTheAnswer(t *testing.T) {
	c := household(t)
	answer := c.ask("dividends except infosys")
	assert.Equal(t, ask.NeedsInput, answer.Status)
	assert.Regexp(t, `^I could not account for "except"\..* closest .*How much dividend did I get last FY`, answer.Answer)
	assert.NotContains(t, answer.Answer, "₹")

	// No word that the vocabulary lacks can be slipped into a question without being named in the answer.
	for _, question := range []string{"my holdings", "tax for FY25", "what if I sold 10 infy", "dividends from infy last year"} {
		words := strings.Fields(question)
		for at := range len(words) + 1 {
			odd := strings.Join(slices.Insert(slices.Clone(words), at, "quokka"), " ")
			assert.NotEqual(t, ask.Answered, c.ask(odd).Status, odd)
		}
	}
}

func TestWhatIsOfferedCanBeAsked(t *testing.T) {
	c := demo(t)
	// The price of what is held comes from the holdings, and Tawa is not held.
	named := strings.NewReplacer(" its share price", " Tawa's share price", " its ", " Tapti's ", " it ", " Tapti ", " it?", " Tapti?")
	for example, call := range ask.Offers() {
		answer := c.ask(named.Replace(example))
		assert.Equal(t, "right", labelled{label: call}.verdict(answer), "%s: %s", example, answer.Answer)
		assert.Regexp(t, `^Taken as: [^.]+\. \S`, answer.Answer)
	}
}

func TestEveryToolIsWordedOnTheDemo(t *testing.T) {
	c := demo(t)
	for _, l := range questions(t, development) {
		// These are the general phrasing, and what a template leaves when it has gone wrong.
		assert.NotRegexp(t, `\d listed|[{}]|\.\.|(^|\. )[,:;]|: \.`, strings.ReplaceAll(c.ask(l.question).Answer, `'{"underlying":"NIFTY"}'`, ""), l.question)
	}
}

func TestTheAnswersRouteStreamsOnlyIfAsked(t *testing.T) {
	const path, body = "/api/agent/v1/answers", `{"question":"dividends and holdings"}`
	c := household(t)
	whole := c.Send(http.MethodPost, path, c.token, body, "Accept", "application/json")
	assert.JSONEq(t, c.REST(c.token, ask.ToolName, body).Body, whole.Body)

	streamed := c.Send(http.MethodPost, path, c.token, body, "Accept", "text/event-stream")
	assert.Equal(t, "text/event-stream", streamed.Header.Get("Content-Type"))
	events := strings.Split(strings.TrimSpace(streamed.Body), "\n\n")
	require.Len(t, events, 4)
	assert.Equal(t, "event: progress\n"+`data: {"done":1,"stage":"Calling portfolio_get_income","total":3}`, events[1])
	assert.Equal(t, "event: answer\ndata: "+whole.Body, events[3])

	overMCP := c.Send(http.MethodPost, "/mcp", c.token, `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"agent_ask","arguments":`+body+`,"_meta":{"progressToken":7}}}`)
	assert.Contains(t, overMCP.Body, "₹1,23,456.50")

	for body, status := range map[string]int{`{}`: 400, `{"question":" "}`: 400, `{"question":"` + strings.Repeat("tax ", 501) + `"}`: 413} {
		assert.Equal(t, status, c.Send(http.MethodPost, path, c.token, body).Status)
	}
	assert.Equal(t, http.StatusUnauthorized, c.Send(http.MethodPost, path, "", body).Status)
	assert.Contains(t, c.Send(http.MethodGet, "/openapi.json", "", "").Body, path)
}

func TestTheAskCommandPrintsTheAnswerAndItsSources(t *testing.T) {
	c := household(t)
	assert.Regexp(t, `^Taken as: dividends and interest received, for INFY, for the whole family. Income was ₹1,23,456.50.*\n  Source: portfolio_get_income \{"instrument":"INFY"\}\n$`, c.Run("ask", "infosys", "dividends"))
	assert.Equal(t, ask.Refused, gatewaytest.Decode[ask.Answer](c.Gateway, "ask", "--json", "sell 10 infy").Status)
}

func FuzzAnyQuestionGetsAnAnswer(f *testing.F) {
	for _, l := range questions(f, development)[:40] {
		f.Add(l.question + " what if I sold 1.5L at 20% since 3 may to fy25")
	}
	for _, question := range []string{"?", "&", "last 99999999999999999999 trades", "fy", "if I sell 99999999999999999999 cr tapti", "टैक्स कितना है", strings.Repeat("tax fy25 fy24 tapti and ", 80)} {
		f.Add(question)
	}
	c := furnished(gatewaytest.New(f))
	f.Fuzz(func(t *testing.T, question string) {
		asking := &gatewaytest.Server{Gateway: &gatewaytest.Gateway{T: t}, URL: c.URL}
		reply := asking.REST(c.token, ask.ToolName, encoded(t, ask.Question{Question: question}))
		require.Less(t, reply.Status, http.StatusInternalServerError)
		var answer struct{ Answer, Detail string }
		require.NoError(t, json.Unmarshal([]byte(reply.Body), &answer))
		assert.NotEmpty(t, answer.Answer+answer.Detail)
	})
}

func TestAnyJumbleOfQuestionsGetsAnAnswer(t *testing.T) {
	var pieces []string
	for _, l := range questions(t, development) {
		pieces = append(append(pieces, strings.Fields(l.question)...), l.question)
	}
	sizes := strings.Fields("0 0% 150% half 0.0001 99999999999999999999cr ₹0 0001-01-01 9999-12-31 fy99 31/02/2025 ago since to and at ,")
	c, random := demo(t), rand.New(rand.NewPCG(1, 2))
	for range 600 {
		var question []string
		for range 1 + random.IntN(8) {
			from := [][]string{pieces, pieces, sizes}[random.IntN(3)]
			question = append(question, from[random.IntN(len(from))])
		}
		assert.NotEmpty(t, c.ask(strings.Join(question, " ")).Answer, question)
	}
}

const abroad = `date,type,account,symbol,asset_class,quantity,price,currency,fx_rate
2024-05-31,DECLARE,,,,,,USD,83
2024-06-03,BUY,us,ACME,FOREIGN_EQUITY,10,100,USD,
2024-06-03,PRICE,,ACME,,,100,USD,
2024-06-03,DECLARE,,,,,,USD,84
2024-06-04,PRICE,,ACME,,,110,USD,
2024-06-04,DECLARE,,,,,,USD,85
2024-08-05,BUY,eu,WERKE,FOREIGN_EQUITY,10,100,EUR,
`

func TestAForeignShareIsWordedInTheCurrencyOfEachFigure(t *testing.T) {
	c := keeping(t, abroad)
	for question, want := range map[string]string{
		"what moved on 4 June 2024":          "ACME ₹9,500", // 1,100 × 85 − 1,000 × 84
		"how much did I invest in June 2024": "They come to ₹83,000",
		"what did I buy in August 2024":      "leaves out 1 foreign transaction",
		"price of ACME":                      "USD 110",
	} {
		assert.Contains(t, c.ask(question).Answer, want, question)
	}
}

func TestThePriceOfAFundThatOnlyTheLedgerKnowsIsFound(t *testing.T) {
	assert.Contains(t, demo(t).ask("what is the NAV of Godavari large cap fund").Answer, "is ₹50, as of")
}
