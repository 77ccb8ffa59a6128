package yahoo

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"agent-gateway/adapters/shared/figures"
	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/source"
)

// statementLines are asked for twice: with "annual" and with "quarterly" before the name.
var statementLines = []struct {
	name    string
	metric  facts.Metric
	balance bool
}{
	{"TotalRevenue", facts.Revenue, false},
	{"GrossProfit", facts.GrossProfit, false},
	{"OperatingIncome", facts.OperatingProfit, false},
	{"EBIT", facts.EBIT, false},
	{"EBITDA", facts.EBITDA, false},
	{"InterestExpense", facts.FinanceCost, false},
	{"PretaxIncome", facts.PBT, false},
	{"TaxProvision", facts.Tax, false},
	{"NetIncome", facts.PAT, false},
	{"DilutedEPS", facts.EPS, false},
	{"BasicEPS", facts.BasicEPS, false},
	{"OperatingCashFlow", facts.OperatingCashFlow, false},
	{"InvestingCashFlow", facts.InvestingCashFlow, false},
	{"FinancingCashFlow", facts.FinancingCashFlow, false},
	{"FreeCashFlow", facts.FreeCashFlow, false},
	{"CapitalExpenditure", facts.Capex, false},
	{"CashAndCashEquivalents", facts.Cash, true},
	{"TotalDebt", facts.Debt, true},
	{"StockholdersEquity", facts.Equity, true},
	{"TotalAssets", facts.TotalAssets, true},
	{"TotalLiabilitiesNetMinorityInterest", facts.TotalLiabilities, true},
	{"CurrentAssets", facts.CurrentAssets, true},
	{"CurrentLiabilities", facts.CurrentLiabilities, true},
	{"AccountsReceivable", facts.Receivables, true},
	{"Inventory", facts.Inventory, true},
}

var periodTypes = map[string]facts.PeriodType{"3M": facts.Quarterly, "6M": facts.HalfYearly, "12M": facts.Annual}

type timeSeriesResponse struct {
	Timeseries struct{ Result []series }
}

type series struct {
	symbol, name string
	points       []struct {
		AsOfDate      calendar.Date
		PeriodType    string
		CurrencyCode  figures.Currency
		ReportedValue figures.Number
	}
}

// UnmarshalJSON finds the points under the key that the series' own head names.
func (s *series) UnmarshalJSON(data []byte) error {
	var fields map[string]json.RawMessage
	var meta struct{ Symbol, Type [1]string }
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	if err := json.Unmarshal(fields["meta"], &meta); err != nil {
		return err
	}
	s.symbol = meta.Symbol[0]
	s.name = meta.Type[0]
	if points := fields[s.name]; points != nil {
		return json.Unmarshal(points, &s.points)
	}
	return nil
}

func timeSeriesURL(symbol string) string {
	return host + "/ws/fundamentals-timeseries/v1/finance/timeseries/" + url.PathEscape(symbol)
}

func (c *Client) statements(ctx context.Context, request acquisition.Request) (acquisition.Evidence, error) {
	var names []string
	for _, line := range statementLines {
		names = append(names, "annual"+line.name, "quarterly"+line.name)
	}
	// Yahoo keeps about four years, however early the period starts.
	address := timeSeriesURL(request.Symbol)
	query := fmt.Sprintf("?period1=%d&period2=%d&type=%s", request.Now.AddDate(-10, 0, 0).Unix(), request.Now.Unix(),
		strings.Join(names, ","))
	var response timeSeriesResponse
	err := c.web.GetJSON(ctx, upstream.Request{URL: address + query}, &response)
	if upstream.Status(err) == http.StatusUnauthorized {
		err = c.session.GetJSON(ctx, address+query, &response)
	}
	if err != nil {
		return acquisition.Evidence{}, err
	}
	if response.Timeseries.Result == nil {
		return acquisition.Evidence{}, c.web.Malformed("it has no list of series")
	}
	for _, s := range response.Timeseries.Result {
		if err := c.web.Confirm(request, instrument.Identity{Symbol: s.symbol}); err != nil {
			return acquisition.Evidence{}, err
		}
	}
	from := source.Yahoo.Provenance(request.Symbol, address, request.Now)
	return acquisition.Evidence{Facts: response.facts(from)}, nil
}

func (r timeSeriesResponse) facts(from source.Provenance) (all []facts.Fact) {
	byName := map[string]series{}
	for _, s := range r.Timeseries.Result {
		byName[s.name] = s
	}
	for _, line := range statementLines {
		seen := map[string]bool{} // a year's closing balance is in both series
		for _, s := range []series{byName["annual"+line.name], byName["quarterly"+line.name]} {
			for _, point := range s.points {
				sheet := figures.Sheet{
					End: point.AsOfDate, Period: periodTypes[point.PeriodType],
					Basis: facts.UnknownBasis, Currency: point.CurrencyCode.ISO(), Source: from,
				}
				if line.balance {
					sheet.Period = facts.AsAt
				}
				value := point.CurrencyCode.Whole(point.ReportedValue)
				key := point.AsOfDate.String() + string(sheet.Period)
				if !value.Known || seen[key] || sheet.End.IsZero() || sheet.Period == "" || sheet.Currency == "" {
					continue
				}
				if line.metric == facts.Capex {
					value = value.Abs()
				}
				seen[key] = true
				value.Field = s.name
				sheet.Add(line.metric, value)
				all = append(all, sheet.Facts...)
			}
		}
	}
	return all
}
