// Package registry is the only way to call a capability. Scope, arguments, paging,
// caching, audit and errors are settled here, for MCP, REST and the CLI alike.
package registry

import (
	"context"
	"encoding/json"
	"reflect"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"

	"agent-gateway/domain/shared/access"
)

// Spec is what a capability says of itself.
type Spec struct {
	Name  string
	Title string
	// Description tells a model when to use it.
	Description string
	Scope       access.Scope
	// Run marks a capability that starts work. It is not a tool: MCP neither lists nor calls it.
	Run bool
	// Cacheable promises that the answer depends only on the arguments, the user's revision and today's date.
	// A cached answer must hold no pointer into a ledger, which would keep the whole ledger in memory.
	Cacheable bool
	// Choices lists the allowed values of some arguments, which match in any letter case.
	Choices map[string][]string
	// ChoiceDescriptions say what each of those values gives, where the values are different reports.
	ChoiceDescriptions map[string]string
	// Shapes are the result types of a capability that has more than one.
	Shapes []reflect.Type
}

// Capability is a Spec with its typed input, output and handler.
type Capability struct {
	Spec
	// InputSchema and OutputSchema are built on first use, to keep start-up quick. Do not change what they return.
	InputSchema, OutputSchema func() *jsonschema.Schema
	// Check refuses the arguments that a call would, as far as that shows without any data.
	Check func(arguments json.RawMessage) error

	handle func(ctx context.Context, caller access.Caller, arguments json.RawMessage) (any, error)
}

// Define makes a capability. In and Out are structs: their json tags name the fields,
// omitempty or omitzero makes one optional, and a jsonschema tag describes it.
// The handler must read only what caller.User owns, and what is common to all.
func Define[In, Out any](spec Spec, handler func(context.Context, access.Caller, In) (Out, error)) Capability {
	if spec.Shapes == nil {
		spec.Shapes = []reflect.Type{reflect.TypeFor[Out]()}
	}
	c := Capability{
		Spec: spec,
		InputSchema: sync.OnceValue(func() *jsonschema.Schema {
			return inputSchema(reflect.TypeFor[In](), spec.Choices)
		}),
		OutputSchema: sync.OnceValue(func() *jsonschema.Schema { return outputSchema(spec.Shapes) }),
	}
	c.Check = checker[In](c)
	c.handle = func(ctx context.Context, caller access.Caller, arguments json.RawMessage) (any, error) {
		var in In
		if err := bind(c.InputSchema(), arguments, &in); err != nil {
			return nil, err
		}
		return handler(ctx, caller, in)
	}
	return c
}
