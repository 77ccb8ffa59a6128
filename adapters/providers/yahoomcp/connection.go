package yahoomcp

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"os"
	"os/exec"
	"sync/atomic"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"
	"go.opentelemetry.io/otel/propagation"

	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
)

const (
	serverName            = "the Yahoo MCP server"
	requestIDVariable     = "AIP_REQUEST_ID"
	correlationIDVariable = "AIP_CORRELATION_ID"
)

// inherited is all that a child process gets of our environment.
var inherited = []string{"PATH", "HOME", "TMPDIR", "TEMP", "TMP", "SYSTEMROOT", "WINDIR"}

// converse opens a connection, lists the tools and hands both to talk. Each attempt has a connection
// of its own, since a child process gets the request's ids as it starts.
func (c *Client) converse(
	ctx context.Context, command acquisition.Command, talk func(context.Context, *client.Client, []mcp.Tool) error,
) error {
	ctx, cancel := context.WithTimeout(ctx, upstream.Seconds(c.settings.TimeoutSeconds))
	defer cancel()
	watcher := &statusWatcher{next: c.pool}
	err := func() error {
		link, err := c.transport(ctx, command, watcher)
		if err != nil {
			return err
		}
		session := client.NewClient(link)
		defer func() { go session.Close() }() // a stuck server must not hold up the fallback
		if err := session.Start(ctx); err != nil {
			return err
		}
		hello := mcp.InitializeRequest{
			Params: mcp.InitializeParams{
				ClientInfo: mcp.Implementation{Name: "agent-gateway", Version: adapterVersion},
			},
		}
		if _, err := session.Initialize(ctx, hello); err != nil {
			return err
		}
		listed, err := session.ListTools(ctx, mcp.ListToolsRequest{})
		if err != nil {
			return err
		}
		return talk(ctx, session, listed.Tools)
	}()
	_, judged := errors.AsType[*acquisition.Failure](err)
	switch {
	case err == nil || judged:
		return err
	case watcher.refusal.Load() != nil:
		return watcher.refusal.Load()
	case ctx.Err() != nil:
		return acquisition.Fail(acquisition.Timeout, "%s did not answer in time", serverName)
	case errors.Is(err, mcp.ErrInvalidParams):
		return acquisition.Fail(acquisition.SchemaInvalid, "%s refused the arguments; check toolArguments", serverName)
	case errors.Is(err, mcp.ErrMethodNotFound):
		return acquisition.Fail(acquisition.Unsupported, "%s has no tools", serverName)
	}
	return acquisition.Fail(acquisition.Unavailable, "%s could not be reached, or does not speak MCP", serverName)
}

func (c *Client) transport(
	ctx context.Context, command acquisition.Command, watcher *statusWatcher,
) (transport.Interface, error) {
	silent := slog.New(slog.DiscardHandler) // the library's log lines can quote a result
	if c.settings.Transport == overStdio {
		args, _ := c.settings.stdioArgs()
		// The library's own way of starting a child adds the whole of our environment.
		start := func(ctx context.Context, program string, env, args []string) (*exec.Cmd, error) {
			child := exec.CommandContext(ctx, program, args...)
			child.Env = env
			return child, nil
		}
		return transport.NewStdioWithOptions(c.settings.StdioCommand, c.environment(command), args,
			transport.WithCommandFunc(start), transport.WithCommandLogger(silent)), nil
	}
	headers := map[string]string{"X-Request-ID": command.RequestID, "X-Correlation-ID": command.CorrelationID}
	propagation.TraceContext{}.Inject(ctx, propagation.MapCarrier(headers))
	switch c.settings.AuthType {
	case "BEARER":
		headers[c.settings.AuthHeaderName] = "Bearer " + c.settings.AuthToken
	case "HEADER":
		headers[c.settings.AuthHeaderName] = c.settings.AuthToken
	}
	return transport.NewStreamableHTTP(c.settings.Endpoint, transport.WithHTTPHeaders(headers),
		transport.WithHTTPLogger(silent),
		transport.WithHTTPBasicClient(&http.Client{Transport: watcher, CheckRedirect: sameOrigin}))
}

func (c *Client) environment(command acquisition.Command) []string {
	env := []string{requestIDVariable + "=" + command.RequestID, correlationIDVariable + "=" + command.CorrelationID}
	for _, name := range inherited {
		if value, set := os.LookupEnv(name); set {
			env = append(env, name+"="+value)
		}
	}
	if c.settings.AuthToken != "" {
		env = append(env, c.settings.StdioTokenEnvName+"="+c.settings.AuthToken)
	}
	return env
}

// sameOrigin keeps the token from following a redirect to another server.
func sameOrigin(request *http.Request, via []*http.Request) error {
	first := via[0].URL
	if len(via) > 3 || request.URL.Scheme != first.Scheme || request.URL.Host != first.Host {
		return http.ErrUseLastResponse
	}
	return nil
}

// statusWatcher remembers a refusal, which the library reports only as text, and sends nothing
// after one: the library would try again at once with an older handshake.
type statusWatcher struct {
	next    http.RoundTripper
	refusal atomic.Pointer[acquisition.Failure]
}

func (w *statusWatcher) RoundTrip(request *http.Request) (*http.Response, error) {
	if refusal := w.refusal.Load(); refusal != nil {
		return nil, refusal
	}
	response, err := w.next.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	status := response.StatusCode
	switch {
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		w.refusal.Store(acquisition.Fail(acquisition.Unavailable,
			"%s refused us (HTTP %d); check AIP_MCP_YAHOO_AUTH_TOKEN", serverName, status))
	case status == http.StatusTooManyRequests || status >= http.StatusBadGateway:
		failure := upstream.StatusFailure(serverName, status)
		failure.RetryAfter = upstream.RetryAfter(response.Header)
		w.refusal.Store(failure)
	}
	return response, nil
}
