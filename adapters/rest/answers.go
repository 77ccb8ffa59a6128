package rest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"agent-gateway/application/ask"
	"agent-gateway/ports"
)

const (
	answersPath = APIPath + "/answers"
	eventStream = "text/event-stream"
)

func (s *Server) routeAnswers(api huma.API) error {
	tool := s.parts.Tools.Tool(ask.ToolName)
	if tool == nil {
		return nil
	}
	s.POST(answersPath, s.answer)
	operation, err := operationOf(api, tool)
	operation.OperationID = "answer"
	operation.Path = answersPath
	operation.Responses["200"].Description = "The answer. A client that accepts " + eventStream +
		" gets progress events, then one answer or error event"
	operation.Responses["200"].Content[eventStream] = &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeString}}
	api.OpenAPI().AddOperation(operation)
	return err
}

func (s *Server) answer(c echo.Context) error {
	if !strings.Contains(c.Request().Header.Get(echo.HeaderAccept), eventStream) {
		return s.sendResult(c, ask.ToolName)
	}
	stream := &events{response: c.Response()}
	ctx := ports.WithProgress(c.Request().Context(), func(stage string, done, total int) {
		stream.send("progress", map[string]any{"stage": stage, "done": done, "total": total})
	})
	body, err := s.call(ctx, c, ask.ToolName)
	switch {
	case err == nil:
		stream.send("answer", json.RawMessage(body))
	case c.Response().Committed:
		stream.send("error", problemOf(err, ports.RequestIDsOf(ctx).Request))
	default: // A refusal before any progress keeps its status code.
		return err
	}
	return nil
}

// events writes server-sent events.
type events struct {
	mu       sync.Mutex
	response *echo.Response
}

func (e *events) send(name string, data any) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if !e.response.Committed {
		e.response.Header().Set(echo.HeaderContentType, eventStream)
		e.response.Header().Set("X-Accel-Buffering", "no")
		e.response.WriteHeader(http.StatusOK)
	}
	text, _ := json.Marshal(data) // Our own types, on one line.
	fmt.Fprintf(e.response, "event: %s\ndata: %s\n\n", name, text)
	e.response.Flush()
}
