package replay

import (
	"net/http"
	"testing"
)

// News stands in for Google News. Every search gets the same feed.
func News(t testing.TB) *Server {
	t.Helper()
	admit := func(_ *Server, w http.ResponseWriter, r *http.Request) bool {
		search := r.URL.Path == "/rss/search" && r.URL.Query().Get("q") != ""
		if !search {
			sendPage(w, http.StatusNotFound, "Not Found")
		}
		return search
	}
	return start(t, "googlenews", admit, func(s *Server, w http.ResponseWriter, _ *http.Request) {
		s.send(w, http.StatusOK, "search.xml")
	})
}
