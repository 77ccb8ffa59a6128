package prose_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/application/ask/prose"
	"agent-gateway/application/note"
)

func TestANoteIsWrittenAsItsSentence(t *testing.T) {
	result := struct {
		Notes note.List `json:"notes"`
	}{note.List{{Code: note.EmptyLedger, Text: "Nothing is stored."}}}
	assert.Equal(t, "Nothing is stored.", prose.Of(result).Fill("{notes.0}"))
}
