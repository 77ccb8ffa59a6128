package mcp

import (
	"bytes"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/mark3labs/mcp-go/mcp"

	"agent-gateway/application/registry"
)

// splicer puts a result's encoded bytes into mcp-go's reply. Given the result itself, mcp-go scans it again at each
// level of nesting, which costs more than the rest of the request. So mcp-go encodes a one-character stand-in,
// and the splicer replaces that as the reply is written.
type splicer struct {
	http.ResponseWriter
	status int
	result atomic.Pointer[registry.Result]
}

type splicerKey struct{}

const standIn = "@"

// The marks hold unescaped quotation marks, so no JSON string that a caller sends can contain one.
var (
	textMark       = []byte(`"text":"` + standIn + `"`)
	structuredMark = []byte(`"structuredContent":"` + standIn + `"`)
)

var replies = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// standIn returns the small result that mcp-go encodes in the real one's place.
func (s *splicer) standIn(result *registry.Result) *mcp.CallToolResult {
	if _, err := result.Quoted(); err != nil {
		return failure(err)
	}
	s.result.Store(result)
	return mcp.NewToolResultStructured(standIn, standIn)
}

// WriteHeader waits for the body, so that a JSON reply can state its length.
func (s *splicer) WriteHeader(status int) { s.status = status }

func (s *splicer) sendHeader() {
	if s.status != 0 {
		s.ResponseWriter.WriteHeader(s.status)
		s.status = 0
	}
}

func (s *splicer) Flush() {
	s.sendHeader()
	_ = http.NewResponseController(s.ResponseWriter).Flush() // The next write reports a lost client.
}

// Write relies on mcp-go writing each message in one piece, which TestMCPGoStillWritesAsTheSplicerExpects checks.
func (s *splicer) Write(message []byte) (int, error) {
	result := s.result.Load()
	head, rest, hasText := bytes.Cut(message, textMark)
	middle, tail, hasStructured := bytes.Cut(rest, structuredMark)
	if result == nil || !hasText || !hasStructured {
		s.sendHeader()
		return s.ResponseWriter.Write(message)
	}
	// standIn has seen both succeed.
	quoted, _ := result.Quoted()
	structured, _ := result.JSON()
	reply := replies.Get().(*bytes.Buffer)
	defer replies.Put(reply)
	reply.Reset()
	reply.Write(head)
	reply.WriteString(`"text":`)
	reply.Write(quoted)
	reply.Write(middle)
	reply.WriteString(`"structuredContent":`)
	reply.Write(structured)
	reply.Write(tail)
	if strings.HasPrefix(s.Header().Get("Content-Type"), "application/json") {
		s.Header().Set("Content-Length", strconv.Itoa(reply.Len()))
	}
	s.sendHeader()
	_, err := s.ResponseWriter.Write(reply.Bytes())
	return len(message), err
}
