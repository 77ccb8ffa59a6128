package zerodha

import (
	"regexp"
	"strings"

	"agent-gateway/adapters/shared/table"
	"agent-gateway/domain/portfolio/ledger"
)

// Console names the segment in a title: "Tradebook for Equity from …", "Mutual Funds Holdings Statement as on …".
var titleSegment = regexp.MustCompile(`^(?:tradebook for (.+) from |(.+) holdings statement)`)

var segmentsByTitle = map[string][]ledger.Segment{
	"equity":       {ledger.Shares},
	"mutual funds": {ledger.FundUnits},
	"combined":     {ledger.Shares, ledger.FundUnits},
	"f&o":          {ledger.Derivatives},
	"currency":     {ledger.Derivatives},
	"commodity":    {ledger.Derivatives},
}

// segmentsInTitle returns none for a CSV file, which has no title. There, the rows show the segment.
func segmentsInTitle(t *table.Table) []ledger.Segment {
	for _, title := range t.Titles() {
		named := titleSegment.FindStringSubmatch(strings.ToLower(title))
		if named != nil {
			return segmentsByTitle[named[1]+named[2]]
		}
	}
	return nil
}

// segmentsByCode reads a tradebook's segment column.
var segmentsByCode = map[string]ledger.Segment{
	"EQ":  ledger.Shares,
	"MF":  ledger.FundUnits,
	"FO":  ledger.Derivatives,
	"NFO": ledger.Derivatives,
	"BFO": ledger.Derivatives,
	"COM": ledger.Derivatives,
	"MCX": ledger.Derivatives,
	"CDS": ledger.Derivatives,
	"BCD": ledger.Derivatives,
}

// segmentInKey spells a segment as the keys of stored trades do.
var segmentInKey = map[ledger.Segment]string{ledger.Shares: "EQ", ledger.FundUnits: "MF", ledger.Derivatives: "FO"}
