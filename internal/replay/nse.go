package replay

import (
	"encoding/json"
	"net/http"
	"path"
	"strings"
	"testing"
)

// nseFiling is a recorded XBRL file and the list row that names it.
type nseFiling struct{ file, periodEnd, filedAt, basis string }

// Reliance's result lists are recordings. The other companies' rows are made up around their recorded files.
var (
	nseLists = map[string]string{
		"integrated-filing-results/RELIANCE":    "integrated_list_RELIANCE.json",
		"corporates-financial-results/RELIANCE": "results_list_RELIANCE.json",
		"corporate-announcements/RELIANCE":      "announcements_RELIANCE.json",
		"corporates-corporateActions/RELIANCE":  "corporate_actions_RELIANCE.json",
		"option-chain-v3/RELIANCE":              "option_chain_v3_RELIANCE.json",
		"GetQuoteApi/ETERNAL":                   "quote_ETERNAL.json",
	}
	nseFiles = map[string]string{
		"INTEGRATED_FILING_INDAS_1658776_24042026105714_WEB.xml": "integrated_RELIANCE_2026-03_consolidated.xml",
		"INDAS_117298_1348254_16012025082021.xml":                "results_RELIANCE_2024-12_standalone.xml",
		"EQUITY_L.csv": "EQUITY_L.csv",
	}
	nseFilings = map[string][]nseFiling{
		"integrated-filing-results/HDFCBANK": {
			{"integrated_HDFCBANK_2026-03_consolidated.xml", "31-MAR-2026", "18-Apr-2026 16:00:00", "Consolidated"},
		},
		"integrated-filing-results/SBILIFE": {
			{"integrated_SBILIFE_2026-03_standalone.xml.gz", "31-MAR-2026", "22-Apr-2026 16:00:00", "Standalone"},
		},
		"corporates-financial-results/ASIANPAINT": {
			{"results_ASIANPAINT_2023-09_consolidated.xml", "30-Sep-2023", "26-Oct-2023 20:38:37", "Consolidated"},
		},
		"corporate-share-holdings-master/3MINDIA": {
			{"shp_3MINDIA_2026-06.xml", "30-JUN-2026", "15-JUL-2026 12:00:00", ""},
		},
		"corporate-share-holdings-master/INFY": {
			{"shp_INFY_2022-12.xml.gz", "31-DEC-2022", "19-JAN-2023 16:02:53", ""},
		},
		"corporate-share-holdings-master/JPPOWER": {
			{"shp_JPPOWER_2026-06.xml", "30-JUN-2026", "15-JUL-2026 12:00:00", ""},
			{"shp_JPPOWER_2025-03.xml", "31-MAR-2025", "15-APR-2025 12:00:00", ""},
		},
	}
)

// NSE replays both of the exchange's hosts. It wants a browser's headers, and under /api/ the cookie
// that /option-chain sets. A listed filing that was not recorded answers 404.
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
	symbol := r.URL.Query().Get("symbol")
	key := name + "/" + symbol
	switch {
	case r.URL.Path == "/option-chain":
		http.SetCookie(w, &http.Cookie{Name: "nsit", Value: s.session(), Path: "/"})
		sendPage(w, http.StatusOK, "Option Chain")
	case nseFiles[name] != "":
		s.send(w, http.StatusOK, nseFiles[name])
	case isRecordedFiling(name):
		s.send(w, http.StatusOK, name)
	case !strings.HasPrefix(r.URL.Path, "/api/"):
		sendPage(w, http.StatusNotFound, "Not Found")
	case nseLists[key] != "":
		s.send(w, http.StatusOK, nseLists[key])
	case key == "GetQuoteApi/HDFCBANK":
		sendJSON(w, http.StatusOK,
			`{"equityResponse":[`+string(Recording(s.t, s.provider, "quote_HDFCBANK_inner.json"))+`]}`)
	case name == "GetQuoteApi":
		sendJSON(w, http.StatusOK, `{"equityResponse":[]}`)
	case name == "integrated-filing-results":
		sendJSON(w, http.StatusOK, `{"data":`+listRows(symbol, nseFilings[key])+`}`)
	default:
		sendJSON(w, http.StatusOK, listRows(symbol, nseFilings[key]))
	}
}

func isRecordedFiling(name string) bool {
	for _, filings := range nseFilings {
		for _, filing := range filings {
			if filing.file == name {
				return true
			}
		}
	}
	return false
}

// listRows writes each row with the field names of all three lists.
func listRows(symbol string, filings []nseFiling) string {
	rows := []map[string]string{}
	for _, f := range filings {
		rows = append(rows, map[string]string{
			"symbol": symbol, "consolidated": f.basis, "type": "Integrated Filing- Financials",
			"xbrl": "https://nsearchives.nseindia.com/corporate/xbrl/" + f.file,
			"date": f.periodEnd, "toDate": f.periodEnd, "qe_Date": f.periodEnd,
			"broadcastDate": f.filedAt, "broadcast_Date": f.filedAt,
		})
	}
	text, _ := json.Marshal(rows)
	return string(text)
}
