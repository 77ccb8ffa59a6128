package replay

import (
	"cmp"
	"net/http"
	"strings"
	"testing"
)

// EODHDToken is the only token that the EODHD server accepts.
const EODHDToken = "made-up.token-5f3a"

// EODHD stands in for eodhd.com, which wants its token in the address and answers in CSV unless asked for JSON.
func EODHD(t testing.TB) *Server {
	t.Helper()
	admit := func(s *Server, w http.ResponseWriter, r *http.Request) bool {
		known := r.URL.Query().Get("api_token") == EODHDToken
		if !known {
			s.send(w, http.StatusUnauthorized, "error_401.txt")
		}
		return known
	}
	return start(t, "eodhd", admit, func(s *Server, w http.ResponseWriter, r *http.Request) {
		kind, symbol, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/api/"), "/")
		file := kind + "_" + cmp.Or(symbol, r.URL.Query().Get("s")) + ".json"
		switch {
		case r.URL.Query().Get("fmt") != "json":
			http.Error(w, "Date,Open,High,Low,Close,Adjusted_close,Volume", http.StatusOK)
		case s.has(file):
			s.send(w, http.StatusOK, file)
		case r.URL.Path == "/api/news":
			sendJSON(w, http.StatusOK, "[]")
		default:
			http.Error(w, "Ticker Not Found.", http.StatusNotFound)
		}
	})
}
