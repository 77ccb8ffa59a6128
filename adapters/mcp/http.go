package mcp

import (
	"context"
	"net/http"

	"github.com/mark3labs/mcp-go/server"

	"agent-gateway/application/registry"
	"agent-gateway/application/users/authentication"
)

// HTTPOptions are the operator's settings for Streamable HTTP.
type HTTPOptions struct {
	// PublicHost is accepted in the Host header, beside loopback names.
	PublicHost string
	// ProtocolVersions narrows the revisions offered. Empty is all.
	ProtocolVersions []string
	MaxBodyBytes     int64
}

// Handler is stateless Streamable HTTP. It must be mounted behind authentication.
type Handler struct{ transport *server.StreamableHTTPServer }

// NewHandler serves the tools to the caller in each request's context.
func NewHandler(tools *registry.Registry, version Version, options HTTPOptions) (*Handler, error) {
	s, err := newServer(tools, version, authentication.CallerOf)
	if err != nil {
		return nil, err
	}
	settings := []server.StreamableHTTPOption{
		server.WithStateLess(true),
		server.WithDisableStreaming(true),
		server.WithAllowedHosts(options.PublicHost),
		server.WithMaxRequestBodyBytes(options.MaxBodyBytes),
	}
	if len(options.ProtocolVersions) > 0 {
		settings = append(settings, server.WithStreamableHTTPProtocolVersions(options.ProtocolVersions...))
	}
	return &Handler{server.NewStreamableHTTPServer(s, settings...)}, nil
}

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Accel-Buffering", "no")
	writer := &splicer{ResponseWriter: w}
	h.transport.ServeHTTP(writer, r.WithContext(context.WithValue(r.Context(), splicerKey{}, writer)))
	writer.sendHeader()
}
