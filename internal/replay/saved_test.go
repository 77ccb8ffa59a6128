package replay_test

import (
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/providers/eodhd"
	"agent-gateway/adapters/providers/nse"
	"agent-gateway/adapters/providers/sec"
	"agent-gateway/adapters/providers/yahoo"
	"agent-gateway/internal/replay"
	"agent-gateway/internal/replay/madeup"
	"agent-gateway/internal/samples"
	"agent-gateway/ports"
)

var readers = map[string]ports.SavedFileReader{
	"eodhd": eodhd.SavedFiles{},
	"nse":   nse.SavedFiles{},
	"sec":   sec.SavedFiles{},
	"yahoo": yahoo.SavedFiles{},
}

var importable = regexp.MustCompile(
	`^(fundamentals_|company|chart_|quote_|summary_|timeseries_|EQUITY_L|(shp|integrated|results)_.*\.xml)`)

func assertClaimedByItsOwnReaderOrNone(t *testing.T, provider, name string, content []byte) {
	for owner, reader := range readers {
		_, recognised, _ := reader.ReadSaved(content, replay.Now)
		want := owner == provider && importable.MatchString(name)
		assert.Equal(t, want, recognised, "%s reading %s/%s", owner, provider, name)
	}
}

func TestEachFileIsClaimedByItsOwnReaderOrNone(t *testing.T) {
	for _, provider := range []string{"eodhd", "googlenews", "nse", "sec", "yahoo"} {
		for name, content := range madeup.Files(provider) {
			assertClaimedByItsOwnReaderOrNone(t, provider, name, []byte(content))
		}
	}
}

func assertRespeltDatesAreRefused(t *testing.T, provider string, content []byte) {
	respelt := regexp.MustCompile(`(\d{4})-(\d\d)-(\d\d)`).ReplaceAll(content, []byte("$3/$2/$1"))
	_, _, err := readers[provider].ReadSaved(respelt, replay.Now)
	assert.ErrorContains(t, err, "YYYY-MM-DD", provider)
}

func TestRespeltDatesAreRefusedNotSkipped(t *testing.T) {
	assertRespeltDatesAreRefused(t, "yahoo", madeup.File(t, "yahoo", "timeseries_FJRD_annual.json"))
	assertRespeltDatesAreRefused(t, "sec", madeup.File(t, "sec", "companyfacts_CIK0009000002.json"))
	assertRespeltDatesAreRefused(t, "eodhd", madeup.File(t, "eodhd", "fundamentals_ALPW.SW.json"))
}

func TestRealSamples(t *testing.T) {
	for _, provider := range []string{"amfi", "eodhd", "googlenews", "nse", "sec", "yahoo"} {
		files, err := os.ReadDir(samples.Path(t, "providers", provider))
		require.NoError(t, err)
		for _, file := range files {
			assertClaimedByItsOwnReaderOrNone(t, provider, file.Name(), replay.Recording(t, provider, file.Name()))
		}
	}
	assertRespeltDatesAreRefused(t, "yahoo", replay.Recording(t, "yahoo", "timeseries_SAP_annual.json"))
	assertRespeltDatesAreRefused(t, "sec", replay.Recording(t, "sec", "companyfacts_LPA_ifrs.json"))
	assertRespeltDatesAreRefused(t, "eodhd", replay.Recording(t, "eodhd", "fundamentals_ABBN.SW.json"))
}
