package ports

import "context"

// Model is a language model. It is optional: where none is set up, which is the default, a use case is given nil.
// What it writes is never to be trusted; application/narration checks prose before anyone reads it.
type Model interface {
	// Name is the provider's name for the model, to store beside what it wrote.
	Name() string
	// Complete sends the prompt, which may leave this machine, and returns the whole reply.
	// It has no tools, and gives up at the operator's limits of time and tokens.
	// A reply that was cut short is an error.
	// No error holds any part of the prompt or the reply.
	Complete(ctx context.Context, prompt Prompt) (string, error)
}

// Prompt keeps what we tell a model apart from what others wrote.
type Prompt struct {
	// Instructions are the project's own fixed words.
	Instructions string
	// Data is JSON: a question, tool results, facts.
	Data []byte
	// Shape, if given, is the JSON Schema of the reply. Not every server keeps to it.
	Shape map[string]any
}
