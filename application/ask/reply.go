package ask

import (
	"context"

	"agent-gateway/application/ask/language"
	"agent-gateway/application/ask/prose"
	"agent-gateway/application/fixes"
	"agent-gateway/application/note"
	"agent-gateway/application/registry"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/fault"
)

// reply is the part of an answer that one call gives.
type reply struct {
	*call
	prose.Text
	lexicon *language.Lexicon
	status  Status
	sources []Source
	raw     any
	result  prose.Value
	caveats prose.Text
	partial bool
	// verbatim stops a model from rewording the reply, since it quotes others or records a decision.
	verbatim bool
}

// replyTo calls the tool as the caller, and words its result.
// A refusal that the user can act on becomes the reply. Any other failure is an error.
func (a *Asker) replyTo(ctx context.Context, caller access.Caller, c *call) (*reply, error) {
	r := &reply{call: c, lexicon: a.vocabulary().lexicon, status: c.topic.status}
	if c.topic.tool == nil {
		r.Add(c.topic.means)
		return r, nil
	}
	err := r.fetch(ctx, a.tools, caller)
	if err == nil {
		return r, nil
	}
	refusal := fault.From(err)
	switch refusal.Kind {
	case fault.Forbidden:
		r.status = Refused
		r.sources = nil
		r.Add("This token may not read that: " + refusal.Message)
	case fault.Invalid, fault.NotFound:
		r.status = NeedsInput
		r.Add("I need more to go on: " + refusal.Message)
	default:
		return nil, err
	}
	return r, nil
}

func (r *reply) fetch(ctx context.Context, tools *registry.Registry, caller access.Caller) error {
	name := r.topic.tool.Name
	if r.doubt == "" && r.percent.IsPos() {
		if err := r.sizeSale(ctx, tools, caller); err != nil {
			return err
		}
	}
	if r.doubt == "" && r.topic.has("strategy") && r.instrument == "" && anyIs(r.terms, "strategy") {
		if err := r.findPosition(ctx, tools, caller); err != nil {
			return err
		}
	}
	r.sources = append(r.sources, Source{Tool: name, Arguments: r.arguments})
	if r.doubt != "" {
		if _, err := tools.Authorize(ctx, caller, name); err != nil {
			return err
		}
		r.status = NeedsInput
		r.Add(r.doubt)
		return nil
	}
	result, err := tools.Call(ctx, caller, name, encoded(r.arguments))
	if err != nil {
		return err
	}
	if err := r.leadWithDue(ctx, tools, caller, result.Value); err != nil {
		return err
	}
	r.word(result.Value)
	return nil
}

func (r *reply) word(result any) {
	const mostNotes = 4
	r.status = Answered
	r.raw = result
	r.result = prose.Of(result)
	r.follow(r.topic.wording)
	r.partial = r.partial || r.result.Text("status") == "PARTIAL"
	if r.partial {
		r.Add("This result is PARTIAL")
		r.listUnresolved()
	}
	r.caveats.Add(r.remark)
	all, _ := r.result.At("notes").Interface().(note.List)
	notes := all.Without(note.MorePages)
	for _, n := range notes[:min(len(notes), mostNotes)] {
		r.caveats.Add(n.Text)
	}
	if len(notes) > mostNotes {
		r.caveats.Add("The full result has more notes")
	}
}

// listUnresolved names the first few gaps. It ends at one that has rows to fill in, since the result itself has those.
func (r *reply) listUnresolved() {
	const most = 3
	type item struct {
		Symbol string `json:"symbol"`
		Reason string `json:"reason"`
		Fix    string `json:"fix"`
	}
	var items prose.Rows
	for i, row := range r.result.Rows("unresolved") {
		next := item{Symbol: row.Text("symbol"), Reason: row.Text("reason"), Fix: row.Text("fix")}
		explained, hasDetails := row.Interface().(fixes.Explained)
		if i < most && hasDetails && len(explained.GapDetails().Rows) > 0 {
			next.Fix = explained.GapDetails().Advice.String()
			items = append(items, prose.Of(next))
			break
		}
		items = append(items, prose.Of(next))
	}
	r.caveats.List("Unresolved:", items, most, "[{symbol}, ]{reason}[: {fix}]")
}
