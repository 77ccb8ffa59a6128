package replay

import (
	"encoding/json"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"
)

var (
	yahooCharts = map[string]string{
		"RELIANCE.NS": "chart_RELIANCE.NS_1mo.json", "AAPL": "chart_AAPL_6mo.json", "OCDO.L": "chart_OCDO.L_GBp.json",
		"WSU.DE": "chart_WSU.DE.json", "VFINX": "chart_VFINX_max.json",
	}
	yahooQuotes = map[string]string{
		"AAPL":   "quote_AAPL.json",
		"OCDO.L": "quote_OCDO.L.json",
		"SPOT":   "quote_SPOT.json",
	}
	yahooSummaries = map[string]string{
		"AAPL":   "summary_AAPL.json",
		"OCDO.L": "summary_OCDO.L.json",
		"BMW.DE": "summary_BMW.DE.json",
	}
	yahooSearches = map[string]string{"AAPL": "search_AAPL.json", "OCDO.L": "search_OCDO.L.json"}
	yahooOptions  = map[string]string{"AAPL": "options_AAPL.json", "OCDO.L": "options_OCDO.L_none.json"}
	// Where two recordings hold one series, the first is served.
	yahooSeries = map[string][]string{
		"AAPL": {
			"timeseries_AAPL_quarterly_2025.json", "timeseries_AAPL_quarterly.json", "timeseries_AAPL_annual.json",
		},
		"SAP":    {"timeseries_SAP_annual.json"},
		"SPOT":   {"timeseries_SPOT_quarterly.json"},
		"OCDO.L": {"timeseries_OCDO.L_empty.json"},
	}
)

// Yahoo replays Yahoo Finance. It wants a browser's User-Agent, and a cookie with its crumb for quotes,
// summaries and options. A chart is served whole, whatever period is asked for.
func Yahoo(t testing.TB) *Server {
	t.Helper()
	return start(t, "yahoo", admitToYahoo, answerAsYahoo)
}

// The crumb holds characters that must be escaped, as real ones do.
func (s *Server) crumb() string { return "c/+" + s.session() }

func admitToYahoo(s *Server, w http.ResponseWriter, r *http.Request) bool {
	needsCrumb := strings.HasPrefix(r.URL.Path, "/v7/") || strings.HasPrefix(r.URL.Path, "/v10/")
	switch {
	case !fromBrowser(r):
		http.Error(w, "Too Many Requests", http.StatusTooManyRequests)
	case needsCrumb && (!s.hasSession(r, "A3") || r.URL.Query().Get("crumb") != s.crumb()):
		sendJSON(w, http.StatusUnauthorized,
			`{"finance":{"result":null,"error":{"code":"Unauthorized","description":"Invalid Crumb"}}}`)
	default:
		return true
	}
	return false
}

func answerAsYahoo(s *Server, w http.ResponseWriter, r *http.Request) {
	folder, last := path.Split(r.URL.Path)
	query := r.URL.Query()
	sendOr := func(file string, status int, otherwise string) {
		if file != "" {
			status = http.StatusOK
			otherwise = file
		}
		s.send(w, status, otherwise)
	}
	switch {
	case r.URL.Path == "/":
		http.SetCookie(w, &http.Cookie{Name: "A3", Value: s.session(), Path: "/"})
		sendPage(w, http.StatusNotFound, "Not Found")
	case r.URL.Path == "/v1/test/getcrumb" && s.hasSession(r, "A3"):
		_, _ = io.WriteString(w, s.crumb())
	case r.URL.Path == "/v1/test/getcrumb":
		sendJSON(w, http.StatusUnauthorized,
			`{"finance":{"result":null,"error":{"code":"Unauthorized","description":"Invalid Cookie"}}}`)
	case folder == "/v8/finance/chart/":
		sendOr(yahooCharts[last], http.StatusNotFound, "chart_error_not_found.json")
	case r.URL.Path == "/v7/finance/quote":
		sendOr(yahooQuotes[query.Get("symbols")], http.StatusOK, "quote_unknown.json")
	case folder == "/v10/finance/quoteSummary/":
		sendOr(yahooSummaries[last], http.StatusNotFound, "summary_error_404.json")
	case folder == "/v7/finance/options/" && yahooOptions[last] != "":
		s.send(w, http.StatusOK, yahooOptions[last])
	case r.URL.Path == "/v1/finance/search" && yahooSearches[query.Get("q")] != "":
		s.send(w, http.StatusOK, yahooSearches[query.Get("q")])
	case r.URL.Path == "/v1/finance/search":
		sendJSON(w, http.StatusOK, `{"count":0,"quotes":[],"news":[]}`)
	case folder == "/ws/fundamentals-timeseries/v1/finance/timeseries/":
		sendJSON(w, http.StatusOK, s.timeSeries(last, strings.Split(query.Get("type"), ",")))
	default:
		sendPage(w, http.StatusNotFound, "Not Found")
	}
}

// timeSeries returns only the series that were asked for.
func (s *Server) timeSeries(symbol string, types []string) string {
	var chosen []string
	for _, file := range yahooSeries[symbol] {
		var recorded struct {
			Timeseries struct{ Result []json.RawMessage }
		}
		if err := json.Unmarshal(Recording(s.t, s.provider, file), &recorded); err != nil {
			s.t.Error(err)
		}
		for _, series := range recorded.Timeseries.Result {
			var head struct{ Meta struct{ Type [1]string } }
			_ = json.Unmarshal(series, &head)
			if at := slices.Index(types, head.Meta.Type[0]); at >= 0 {
				chosen = append(chosen, string(series))
				types = slices.Delete(types, at, at+1)
			}
		}
	}
	return `{"timeseries":{"result":[` + strings.Join(chosen, ",") + `],"error":null}}`
}
