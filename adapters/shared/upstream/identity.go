package upstream

import (
	"strings"

	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/instrument"
)

// Confirm checks that what a provider said of its answer's subject is what was asked for, by the rule
// that verified the mapping. An exchange or currency counts only where both sides know it.
func (c *Client) Confirm(request acquisition.Request, said instrument.Identity) error {
	want := request.Instrument
	want.Exchange = instrument.ExchangeFamily(want.Exchange)
	if want.Exchange == "" && want.Region == "" {
		said.Exchange = ""
	}
	if want.Currency == "" {
		said.Currency = ""
	}
	why := want.Contradicts(said)
	if !strings.EqualFold(said.Symbol, request.Symbol) {
		why = "its symbol is " + said.Symbol
	}
	if why == "" {
		return nil
	}
	return acquisition.Fail(acquisition.IdentityConflict,
		"%s answered for another security than %s: %s; run instrument verify", c.site.Name, request.Symbol,
		Text(why, MaxName))
}
