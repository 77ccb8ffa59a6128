package replay

import (
	"cmp"
	"net/http"
	"path"
	"strings"
	"testing"
)

// nseAnswers gives, for each address under /api/, how its files' names begin and its answer for an unknown symbol.
var nseAnswers = map[string]struct{ prefix, empty string }{
	"integrated-filing-results":       {"integrated_list_", `{"data":[]}`},
	"corporates-financial-results":    {"results_list_", `[]`},
	"corporate-share-holdings-master": {"shareholding_list_", `[]`},
	"corporate-announcements":         {"announcements_", `[]`},
	"corporates-corporateActions":     {"corporate_actions_", `[]`},
	"option-chain-v3":                 {"option_chain_v3_", `[]`},
	"GetQuoteApi":                     {"quote_", `{"equityResponse":[]}`},
}

// NSE stands in for both of the exchange's hosts. It wants a browser's headers, and under /api/ the cookie
// that /option-chain sets. A listed filing that the server lacks answers 404.
func NSE(t testing.TB) *Server {
	t.Helper()
	return start(t, "nse", admitToNSE, answerAsNSE)
}

func admitToNSE(s *Server, w http.ResponseWriter, r *http.Request) bool {
	browser := fromBrowser(r) && r.Header.Get("Accept-Language") != "" && strings.Contains(r.Referer(), "nseindia.com")
	if !browser || strings.HasPrefix(r.URL.Path, "/api/") && !s.hasSession(r, "nsit") {
		sendPage(w, http.StatusForbidden, "Access Denied")
		return false
	}
	return true
}

func answerAsNSE(s *Server, w http.ResponseWriter, r *http.Request) {
	name := path.Base(r.URL.Path)
	answers := nseAnswers[name]
	forSymbol := answers.prefix + r.URL.Query().Get("symbol") + ".json"
	switch {
	case r.URL.Path == "/option-chain":
		http.SetCookie(w, &http.Cookie{Name: "nsit", Value: s.session(), Path: "/"})
		sendPage(w, http.StatusOK, "Option Chain")
	case s.has(name):
		s.send(w, http.StatusOK, name)
	case !strings.HasPrefix(r.URL.Path, "/api/"):
		sendPage(w, http.StatusNotFound, "Not Found")
	case s.has(forSymbol):
		s.send(w, http.StatusOK, forSymbol)
	default:
		sendJSON(w, http.StatusOK, cmp.Or(answers.empty, "[]"))
	}
}
