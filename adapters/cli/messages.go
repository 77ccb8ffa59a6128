package cli

import (
	"bytes"
	"io"

	"agent-gateway/domain/shared/fault"
)

const maxMessageBytes = 4 << 20

// forMessages limits the length of a line of input. An MCP server on the console holds each line in memory.
func (c *Console) forMessages() *Console {
	return &Console{In: &messages{in: c.In}, Out: c.Out, Err: c.Err}
}

type messages struct {
	in io.Reader
	// open is the length so far of the line that has not ended.
	open int
}

func (m *messages) Read(into []byte) (int, error) {
	if m.open > maxMessageBytes {
		return 0, fault.New(fault.TooLarge, "the client sent a message of more than %d MB", maxMessageBytes>>20)
	}
	count, err := m.in.Read(into)
	m.open += count
	if end := bytes.LastIndexByte(into[:count], '\n'); end >= 0 {
		m.open = count - end - 1
	}
	return count, err
}
