package replay

import (
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"
)

// Yahoo stands in for Yahoo Finance. It wants a browser's User-Agent, and a cookie with its crumb for quotes,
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
	search := "search_" + query.Get("q") + ".json"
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
		s.sendOr(w, "chart_"+last+".json", http.StatusNotFound, "chart_error_not_found.json")
	case r.URL.Path == "/v7/finance/quote":
		s.sendOr(w, "quote_"+query.Get("symbols")+".json", http.StatusOK, "quote_unknown.json")
	case folder == "/v10/finance/quoteSummary/":
		s.sendOr(w, "summary_"+last+".json", http.StatusNotFound, "summary_error_404.json")
	case folder == "/v7/finance/options/" && s.has("options_"+last+".json"):
		s.send(w, http.StatusOK, "options_"+last+".json")
	case r.URL.Path == "/v1/finance/search" && s.has(search):
		s.send(w, http.StatusOK, search)
	case r.URL.Path == "/v1/finance/search":
		sendJSON(w, http.StatusOK, `{"count":0,"quotes":[],"news":[]}`)
	case folder == "/ws/fundamentals-timeseries/v1/finance/timeseries/":
		sendJSON(w, http.StatusOK, s.timeSeries(last, strings.Split(query.Get("type"), ",")))
	default:
		sendPage(w, http.StatusNotFound, "Not Found")
	}
}

// timeSeries returns only the series that were asked for.
// Where two files hold one series, the later by name is served.
func (s *Server) timeSeries(symbol string, types []string) string {
	var chosen []string
	files := s.allFiles()
	names := slices.Sorted(maps.Keys(files))
	for _, name := range slices.Backward(names) {
		if !strings.HasPrefix(name, "timeseries_"+symbol+"_") {
			continue
		}
		var whole struct {
			Timeseries struct{ Result []json.RawMessage }
		}
		err := json.Unmarshal([]byte(files[name]), &whole)
		if err != nil {
			s.t.Error(err)
		}
		for _, series := range whole.Timeseries.Result {
			var head struct{ Meta struct{ Type [1]string } }
			_ = json.Unmarshal(series, &head)
			at := slices.Index(types, head.Meta.Type[0])
			if at >= 0 {
				chosen = append(chosen, string(series))
				types = slices.Delete(types, at, at+1)
			}
		}
	}
	return `{"timeseries":{"result":[` + strings.Join(chosen, ",") + `],"error":null}}`
}
