// Package nextstep words the steps that close a gap in research. Tools, the CLI and the dashboard all show these words.
package nextstep

import (
	"fmt"

	"agent-gateway/domain/research/remedy"
)

var commands = map[remedy.Action]string{
	remedy.FetchEvidence: "run `agent-gateway research ensure %s`",
	remedy.VerifySymbol:  "run `agent-gateway instrument verify %s`",
	remedy.RecordClaim:   "add one with `agent-gateway thesis add %s \"ROCE stays above 18%%\"`",
}

// After returns the reason, followed by the command for the step if there is one.
func After(reason string, step remedy.Step) string {
	if step.Action == "" {
		return reason
	}
	return reason + "; " + fmt.Sprintf(commands[step.Action], step.Listing)
}
