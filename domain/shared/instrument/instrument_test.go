package instrument_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/domain/shared/instrument"
)

func TestAnISINSettlesOnlyWhatItsSecurityTypeSays(t *testing.T) {
	for isin, want := range map[instrument.ISIN]instrument.Class{
		"INE002A01018": instrument.ListedEquity,  // Reliance
		"IN9397D01014": instrument.ListedEquity,  // Airtel, partly paid
		"INE041025011": instrument.BusinessTrust, // Embassy REIT
		"INE219X23014": instrument.BusinessTrust, // IndiGrid InvIT
		"INE906B07CB9": instrument.ListedBond,    // NHAI
		"INF204KB17I5": instrument.Unclassified,  // a gold ETF
		"INF879O01027": instrument.Unclassified,  // an equity fund, with "01" where shares have it
		"US0378331005": instrument.Unclassified,
		"":             instrument.Unclassified,
	} {
		assert.Equal(t, want, isin.Class(), isin)
	}
}

func TestLineageFollowsAShareThroughASplit(t *testing.T) {
	lineage := instrument.ISIN.Lineage
	assert.Equal(t, lineage("INE081A01012"), lineage("INE081A01020"))
	assert.NotEqual(t, lineage("INF879O01027"), lineage("INF879O01019"), "two plans of one fund house")
	assert.NotEqual(t, lineage("INE155A01022"), lineage("IN9155A01020"), "a share and its DVR")
}

func TestGenericLabelsNameNoClass(t *testing.T) {
	assert.Equal(t, instrument.EquityFund, instrument.ClassOf("Equity fund"))
	for _, label := range []string{"Mutual Fund", "Bond", "Fixed Income", "Equity"} {
		assert.Equal(t, instrument.Unclassified, instrument.ClassOf(label), label)
	}
}

func TestAnISINsShape(t *testing.T) {
	for isin, want := range map[instrument.ISIN]bool{
		"INE002A01018": true, "US0378331005": true, "": false, "INE002A0101": false, "INE002A010188": false,
		"1NE002A01018": false, "INE002A0101X": false, "ine002a01018": false, "INE002-01018": false,
	} {
		assert.Equal(t, want, isin.WellFormed(), isin)
	}
}
