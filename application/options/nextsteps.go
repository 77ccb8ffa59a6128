package options

import (
	"fmt"

	"agent-gateway/domain/options/council"
)

// wordNextStep is the council.Wording of every interface. Decisions store these sentences, and a replay
// compares them, so a change here must raise council.RulesVersion.
func wordNextStep(next council.NextStep) string {
	switch next.Action {
	case council.GetChain:
		return "Import an F&O bhavcopy or run refresh, which now follows it, and ask again."
	case council.GetFreshChain:
		return fmt.Sprintf("Run refresh, or pass as_of %s to judge that day.", next.Day)
	case council.GetCloses:
		return "Run refresh, or import the daily F&O bhavcopies."
	case council.GetCorporateActions:
		return "For a run on today's data, run refresh first."
	case council.GetLotSize:
		return "Import the F&O bhavcopy."
	case council.GetEntryPrices:
		return "Run refresh, or import the next day's F&O bhavcopy."
	case council.GetExitPrices:
		return "Import that day's F&O bhavcopy."
	}
	return ""
}
