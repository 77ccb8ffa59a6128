package replay

import (
	"bytes"
	"compress/gzip"
	"io"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"agent-gateway/internal/replay/madeup"
	"agent-gateway/internal/samples"
)

// servedAs gives the name that a server looks for, where a recording is kept under another.
var servedAs = map[string]string{
	"chart_RELIANCE.NS_1mo.json":                   "chart_RELIANCE.NS.json",
	"chart_AAPL_6mo.json":                          "chart_AAPL.json",
	"chart_OCDO.L_GBp.json":                        "chart_OCDO.L.json",
	"chart_VFINX_max.json":                         "chart_VFINX.json",
	"options_OCDO.L_none.json":                     "options_OCDO.L.json",
	"fundamentals_BEZVA.PR_sparse.json":            "fundamentals_BEZVA.PR.json",
	"companyfacts_AAPL.json":                       "companyfacts_CIK0000320193.json",
	"companyfacts_GOOGL.json":                      "companyfacts_CIK0001652044.json",
	"companyfacts_LPA_ifrs.json":                   "companyfacts_CIK0001997711.json",
	"submissions_AAPL.json":                        "submissions_CIK0000320193.json",
	"search_bears_ears.xml":                        "search.xml",
	"integrated_RELIANCE_2026-03_consolidated.xml": "INTEGRATED_FILING_INDAS_1658776_24042026105714_WEB.xml",
	"results_RELIANCE_2024-12_standalone.xml":      "INDAS_117298_1348254_16012025082021.xml",
}

// unlistedFilings are the recorded filings that no recorded list names.
const unlistedFilings = `
integrated HDFCBANK 2026-03-31 2026-04-18 Consolidated integrated_HDFCBANK_2026-03_consolidated.xml
integrated SBILIFE 2026-03-31 2026-04-22 Standalone integrated_SBILIFE_2026-03_standalone.xml
results ASIANPAINT 2023-09-30 2023-10-26 Consolidated results_ASIANPAINT_2023-09_consolidated.xml
shareholding 3MINDIA 2026-06-30 2026-07-15 - shp_3MINDIA_2026-06.xml
shareholding INFY 2022-12-31 2023-01-19 - shp_INFY_2022-12.xml
shareholding JPPOWER 2026-06-30 2026-07-15 - shp_JPPOWER_2026-06.xml
shareholding JPPOWER 2025-03-31 2025-04-15 - shp_JPPOWER_2025-03.xml
`

// Recorded makes the server answer with the real samples alone. Without them the test ends, as samples.Path says.
// A file that is kept gzipped is served unpacked, and its name loses the ".gz".
func (s *Server) Recorded() *Server {
	s.t.Helper()
	entries, err := os.ReadDir(samples.Path(s.t, "providers", s.provider))
	require.NoError(s.t, err)
	files := map[string]string{}
	for _, entry := range entries {
		name := strings.TrimSuffix(entry.Name(), ".gz")
		files[name] = string(Recording(s.t, s.provider, entry.Name()))
		if servedAs[name] != "" {
			files[servedAs[name]] = files[name]
		}
	}
	if s.provider == "nse" {
		maps.Copy(files, madeup.NSELists(unlistedFilings))
		files["quote_HDFCBANK.json"] = `{"equityResponse":[` + files["quote_HDFCBANK_inner.json"] + `]}`
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	s.files = files
	return s
}

// Recording returns a recorded response as the provider sent it, unpacked if it is kept gzipped.
func Recording(t testing.TB, provider, file string) []byte {
	t.Helper()
	content := samples.Read(t, "providers", provider, file)
	if !strings.HasSuffix(file, ".gz") {
		return content
	}
	unpacked, err := gzip.NewReader(bytes.NewReader(content))
	require.NoError(t, err)
	content, err = io.ReadAll(unpacked)
	require.NoError(t, err)
	return content
}
