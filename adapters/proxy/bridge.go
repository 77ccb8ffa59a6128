package proxy

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"

	"agent-gateway/adapters/shared/discovery"
	"agent-gateway/domain/shared/fault"
)

const maxMessageBytes = 4 << 20

// bridge carries one client's messages to the gateway, and the gateway's back.
type bridge struct {
	gateway *transport.StreamableHTTP
	// negotiated is the revision that initialize agreed on. From 2026-07-28 each request names its own.
	negotiated atomic.Pointer[string]
	// cancels holds, by id, the function that abandons each request in flight.
	cancels sync.Map
	flights sync.WaitGroup

	writing sync.Mutex
	out     *json.Encoder
}

// Forward relays MCP messages, one a line, until the input ends and every request is answered, or ctx is done.
func (p *Proxy) Forward(ctx context.Context, in io.Reader, out io.Writer) error {
	client := &http.Client{Transport: bearer{p}, CheckRedirect: discovery.Client.CheckRedirect}
	gateway, err := transport.NewStreamableHTTP(p.endpoint, transport.WithHTTPBasicClient(client))
	if err != nil {
		return err
	}
	defer gateway.Close()
	b := &bridge{gateway: gateway, out: json.NewEncoder(out)}
	b.negotiated.Store(new(""))
	gateway.SetNotificationHandler(func(notification mcp.JSONRPCNotification) { b.write(notification) })

	finished := make(chan error, 1)
	go func() { finished <- b.read(ctx, in) }()
	select {
	case err := <-finished:
		return err
	case <-ctx.Done():
		return nil
	}
}

func (b *bridge) read(ctx context.Context, in io.Reader) error {
	defer b.flights.Wait()
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, maxMessageBytes)
	for lines.Scan() {
		if line := bytes.TrimSpace(lines.Bytes()); len(line) > 0 {
			b.dispatch(ctx, line)
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fault.New(fault.TooLarge, "the client sent a message of more than 4 MiB")
	}
	return lines.Err()
}

type message struct {
	ID     mcp.RequestId   `json:"id"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
}

func (b *bridge) dispatch(ctx context.Context, line []byte) {
	var m message
	err := json.Unmarshal(line, &m)
	switch {
	case err != nil:
		b.fail(mcp.RequestId{}, mcp.PARSE_ERROR, "each line must be one JSON-RPC message")
	case m.Method == "notifications/cancelled":
		b.cancel(m.Params)
	case m.Method != "" && !m.ID.IsNil():
		ctx, cancel := context.WithCancel(ctx)
		b.cancels.Store(m.ID.String(), cancel)
		b.flights.Go(func() {
			defer cancel()
			b.relay(ctx, m)
		})
	}
	// The gateway keeps no session and asks nothing of its clients, so their other notifications have no reader.
}

// cancel hangs up on the request that a notification names, which is how HTTP cancels one.
func (b *bridge) cancel(notification json.RawMessage) {
	var params struct{ RequestID mcp.RequestId }
	if json.Unmarshal(notification, &params) != nil {
		return
	}
	if cancel, found := b.cancels.Load(params.RequestID.String()); found {
		cancel.(context.CancelFunc)()
	}
}

func (b *bridge) relay(ctx context.Context, m message) {
	request := transport.JSONRPCRequest{JSONRPC: mcp.JSONRPC_VERSION, ID: m.ID, Method: m.Method, Header: b.headers(m)}
	if m.Params != nil {
		request.Params = m.Params
	}
	response, err := b.gateway.SendRequest(ctx, request)
	b.cancels.Delete(m.ID.String())
	known, isKnown := errors.AsType[*fault.Error](err)
	switch {
	case ctx.Err() != nil: // A cancelled request gets no reply.
	case isKnown:
		b.fail(m.ID, mcp.INTERNAL_ERROR, known.Message)
	case err != nil:
		b.fail(m.ID, mcp.INTERNAL_ERROR, err.Error())
	default:
		var result struct{ ProtocolVersion string }
		if m.Method == string(mcp.MethodInitialize) && json.Unmarshal(response.Result, &result) == nil {
			b.negotiated.Store(&result.ProtocolVersion)
		}
		response.ID = m.ID
		b.write(response)
	}
}

// headers gives the protocol revision, the method and the tool, which MCP over HTTP also wants in headers.
func (b *bridge) headers(m message) http.Header {
	var params struct {
		Meta map[string]any `json:"_meta"`
	}
	_ = json.Unmarshal(m.Params, &params) // the gateway judges malformed params
	named, _ := params.Meta[mcp.MetaKeyProtocolVersion].(string)
	revision := cmp.Or(named, *b.negotiated.Load())

	header := http.Header{}
	if revision != "" {
		header.Set(transport.HeaderKeyProtocolVersion, revision)
	}
	for name, value := range mcp.StandardHeaders(revision, mcp.MCPMethod(m.Method), m.Params) {
		header.Set(name, value)
	}
	return header
}

func (b *bridge) fail(id mcp.RequestId, code int, reason string) {
	b.write(transport.NewJSONRPCErrorResponse(id, code, reason, nil))
}

func (b *bridge) write(message any) {
	b.writing.Lock()
	defer b.writing.Unlock()
	_ = b.out.Encode(message) // a client that has gone closes the input too
}
