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
	"agent-gateway/internal/samples"
	"agent-gateway/ports"
)

func TestEachRecordingIsClaimedByItsOwnReaderOrNone(t *testing.T) {
	readers := map[string]ports.SavedFileReader{"eodhd": eodhd.SavedFiles{}, "nse": nse.SavedFiles{}, "sec": sec.SavedFiles{}, "yahoo": yahoo.SavedFiles{}}
	importable := regexp.MustCompile(`^(fundamentals_|company|chart_|quote_|summary_|timeseries_|EQUITY_L|(shp|integrated|results)_.*\.xml)`)
	for _, provider := range []string{"amfi", "eodhd", "googlenews", "nse", "sec", "yahoo"} {
		files, err := os.ReadDir(samples.Path(t, "providers", provider))
		require.NoError(t, err)
		for _, file := range files {
			content := replay.Recording(t, provider, file.Name())
			for owner, reader := range readers {
				_, recognised, _ := reader.ReadSaved(content, replay.Now)
				assert.Equal(t, owner == provider && importable.MatchString(file.Name()), recognised, "%s reading %s/%s", owner, provider, file.Name())
			}
		}
	}
}

func TestRespeltDatesAreRefusedNotSkipped(t *testing.T) {
	for reader, content := range map[ports.SavedFileReader][]byte{
		yahoo.SavedFiles{}: replay.Recording(t, "yahoo", "timeseries_SAP_annual.json"),
		sec.SavedFiles{}:   replay.Recording(t, "sec", "companyfacts_LPA_ifrs.json"),
		eodhd.SavedFiles{}: replay.Recording(t, "eodhd", "fundamentals_ABBN.SW.json"),
	} {
		_, _, err := reader.ReadSaved(regexp.MustCompile(`(\d{4})-(\d\d)-(\d\d)`).ReplaceAll(content, []byte("$3/$2/$1")), replay.Now)
		assert.ErrorContains(t, err, "YYYY-MM-DD", "%T", reader)
	}
}
