package replay

import (
	"net/http"
	"path"
	"strings"
	"testing"
)

// SECUserAgent declares a made-up operator, as EDGAR requires.
const SECUserAgent = "Agent Gateway tests@example.com"

// SEC stands in for EDGAR, which refuses a User-Agent without a contact address.
func SEC(t testing.TB) *Server {
	t.Helper()
	admit := func(_ *Server, w http.ResponseWriter, r *http.Request) bool {
		declared := strings.Contains(r.UserAgent(), "@")
		if !declared {
			sendPage(w, http.StatusForbidden, "Your Request Originates from an Undeclared Automated Tool")
		}
		return declared
	}
	return start(t, "sec", admit, func(s *Server, w http.ResponseWriter, r *http.Request) {
		folder, file := path.Split(r.URL.Path)
		switch folder {
		case "/files/":
		case "/api/xbrl/companyfacts/", "/submissions/":
			file = path.Base(folder) + "_" + file
		default:
			file = ""
		}
		s.sendOr(w, file, http.StatusNotFound, "error_404.xml")
	})
}
