package yahoomcp

import (
	"context"
	"crypto/subtle"
	"encoding/json"
	"io"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/hashicorp/golang-lru/v2/expirable"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"golang.org/x/sync/singleflight"

	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/ports"
)

// Yahoo is the adapter that the server answers from.
type Yahoo interface {
	ports.ResearchProvider
	ports.SymbolDirectory
}

// Server is our own Yahoo Finance MCP server. It stores nothing and knows no portfolio.
type Server struct {
	yahoo Yahoo
	mcp   *server.MCPServer
	// One ensure asks four times at once for the same financials.
	flights  singleflight.Group
	listings *expirable.LRU[string, instrument.Identity]
}

// NewServer returns a Server with the contract's eight tools.
func NewServer(yahoo Yahoo) *Server {
	s := &Server{
		yahoo: yahoo,
		mcp: server.NewMCPServer("agent-gateway-yahoo", schemaVersion, server.WithToolCapabilities(false),
			server.WithRecovery()),
		listings: expirable.NewLRU[string, instrument.Identity](4096, nil, time.Hour),
	}
	for _, t := range tools {
		definition := mcp.NewToolWithRawSchema(t.name, t.description, t.inputSchema())
		definition.RawOutputSchema = resultSchema
		definition.Annotations = mcp.ToolAnnotation{
			ReadOnlyHint:    new(true),
			DestructiveHint: new(false),
			IdempotentHint:  new(true),
			OpenWorldHint:   new(true),
		}
		s.mcp.AddTool(definition, s.handler(t))
	}
	return s
}

// ServeStdio answers on in and out until in ends.
func (s *Server) ServeStdio(ctx context.Context, in io.Reader, out io.Writer) error {
	stdio := server.NewStdioServer(s.mcp)
	stdio.SetErrorLogger(log.New(io.Discard, "", 0))
	if err := stdio.Listen(ctx, in, out); ctx.Err() == nil {
		return err
	}
	return nil
}

// Serve answers Streamable HTTP at /mcp until ctx ends. If token is set, callers must bear it.
func (s *Server) Serve(ctx context.Context, listener net.Listener, token string) error {
	web := &http.Server{Handler: s.overHTTP(token), ReadTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute}
	// A call that is cut off loses nothing: its client falls back.
	defer context.AfterFunc(ctx, func() { _ = web.Close() })()
	if err := web.Serve(listener); ctx.Err() == nil {
		return err
	}
	return nil
}

// overHTTP refuses web pages, which could otherwise reach a server on loopback.
func (s *Server) overHTTP(token string) http.Handler {
	options := []server.StreamableHTTPOption{
		server.WithStateLess(true), server.WithDisableStreaming(true), server.WithMaxRequestBodyBytes(64 << 10),
		server.WithDisableLocalhostProtection(token != ""), // a proxy in front sends its own Host
	}
	endpoint := server.NewStreamableHTTPServer(s.mcp, options...)
	mux := http.NewServeMux()
	mux.HandleFunc("/mcp", func(w http.ResponseWriter, r *http.Request) {
		offered := []byte(r.Header.Get("Authorization"))
		if token != "" && subtle.ConstantTimeCompare(offered, []byte("Bearer "+token)) != 1 {
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "a bearer token is required", http.StatusUnauthorized)
			return
		}
		endpoint.ServeHTTP(w, r)
	})
	return http.NewCrossOriginProtection().Handler(mux)
}

func (s *Server) handler(t tool) server.ToolHandlerFunc {
	bind := t.binder()
	return func(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		args, problem := bind(request.GetArguments())
		if problem != "" {
			return mcp.NewToolResultError(invalidArgument + ": " + problem), nil
		}
		r, err := s.call(ctx, t, args)
		if err != nil {
			failure := acquisition.FailureOf(err)
			return mcp.NewToolResultError(errorText(failure.Code) + ": " + failure.Message), nil
		}
		text, err := json.Marshal(r)
		return mcp.NewToolResultStructured(json.RawMessage(text), string(text)), err
	}
}

func errorText(code acquisition.Code) string {
	switch code {
	case acquisition.UnknownSymbol:
		code = acquisition.Incomplete
	case acquisition.QuotaSpent, acquisition.BudgetSpent:
		code = acquisition.RateLimited
	}
	for _, known := range toolErrors {
		if known.code == code {
			return known.text
		}
	}
	return errorText(acquisition.Unavailable)
}
