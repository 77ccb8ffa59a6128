package replay

import (
	"net/http"
	"testing"
)

// EODHDToken is the only token that the EODHD server accepts.
const EODHDToken = "made-up.token-5f3a"

var eodhdFiles = map[string]string{
	"/api/fundamentals/MSFT.US":  "fundamentals_MSFT.US.json.gz",
	"/api/fundamentals/AAPL.US":  "fundamentals_AAPL.US.json.gz",
	"/api/fundamentals/ABBN.SW":  "fundamentals_ABBN.SW.json",
	"/api/fundamentals/BEZVA.PR": "fundamentals_BEZVA.PR_sparse.json",
	"/api/eod/CEZ.PR":            "eod_CEZ.PR.json",
	"/api/eod/MCD.US":            "eod_MCD.US.json",
	"/api/div/MCD.US":            "div_MCD.US.json",
	"/api/splits/AAPL.US":        "splits_AAPL.US.json",
	"/api/newsAAPL.US":           "news_AAPL.US.json",
}

// EODHD replays eodhd.com, which wants its token in the address and answers in CSV unless asked for JSON.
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
		file := eodhdFiles[r.URL.Path+r.URL.Query().Get("s")]
		switch {
		case r.URL.Query().Get("fmt") != "json":
			http.Error(w, "Date,Open,High,Low,Close,Adjusted_close,Volume", http.StatusOK)
		case file != "":
			s.send(w, http.StatusOK, file)
		case r.URL.Path == "/api/news":
			sendJSON(w, http.StatusOK, "[]")
		default:
			http.Error(w, "Ticker Not Found.", http.StatusNotFound)
		}
	})
}
