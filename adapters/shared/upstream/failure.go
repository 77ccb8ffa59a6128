package upstream

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"strconv"
	"time"

	"agent-gateway/domain/research/acquisition"
)

// statusError is the Failure that an HTTP status stands for.
type statusError struct {
	*acquisition.Failure
	status int
}

func (e statusError) Unwrap() error { return e.Failure }

// Status returns the HTTP status behind an error of Get, or 0 if no response came.
func Status(err error) int {
	answered, _ := errors.AsType[statusError](err)
	return answered.status
}

func refused(err error) bool {
	return Status(err) == http.StatusUnauthorized || Status(err) == http.StatusForbidden
}

func (c *Client) refusal(response *http.Response, body []byte) error {
	var failure *acquisition.Failure
	if c.site.Explain != nil {
		failure = c.site.Explain(response.StatusCode, body)
	}
	if failure == nil {
		failure = StatusFailure(c.site.Name, response.StatusCode)
	}
	failure.RetryAfter = cmp.Or(RetryAfter(response.Header), failure.RetryAfter)
	return statusError{failure, response.StatusCode}
}

// StatusFailure gives an HTTP status its usual meaning.
func StatusFailure(provider string, status int) *acquisition.Failure {
	switch {
	case status == http.StatusTooManyRequests:
		return acquisition.Fail(acquisition.RateLimited, "%s is limiting requests; try again later", provider)
	case status == http.StatusNotFound:
		return acquisition.Fail(acquisition.UnknownSymbol, "%s has no such symbol or file", provider)
	case status == http.StatusGatewayTimeout || status == http.StatusRequestTimeout:
		return acquisition.Fail(acquisition.Timeout, "%s did not answer in time", provider)
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return acquisition.Fail(acquisition.Unavailable,
			"%s refused this machine (HTTP %d); save its file in a browser and import that", provider, status)
	case status >= http.StatusInternalServerError:
		return acquisition.Fail(acquisition.Unavailable, "%s is failing (HTTP %d); try again later", provider, status)
	}
	return acquisition.Fail(acquisition.SchemaInvalid, "%s did not accept the request (HTTP %d)", provider, status)
}

// RetryAfter reads the header as seconds or as a date. A wait is at most a day.
func RetryAfter(header http.Header) time.Duration {
	const day = 24 * time.Hour
	text := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(text, 10, 32); err == nil {
		return min(time.Duration(seconds)*time.Second, day)
	}
	if until, err := http.ParseTime(text); err == nil {
		return min(max(time.Until(until), 0), day)
	}
	return 0
}

// unreachable names the kind of a transport fault. The error's own text holds the address, and so the token.
func (c *Client) unreachable(err error) error {
	if failure, ok := errors.AsType[*acquisition.Failure](err); ok {
		return failure
	}
	network, ok := errors.AsType[net.Error](err)
	if ok && network.Timeout() {
		return acquisition.Fail(acquisition.Timeout, "%s did not answer in time", c.site.Name)
	}
	cause := "the connection failed"
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		cause = "its name did not resolve"
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		cause = "its certificate is not trusted"
	}
	return acquisition.Fail(acquisition.Unavailable, "%s could not be reached: %s", c.site.Name, cause)
}

// Malformed is the failure for a response that is not what the provider is known to send.
func (c *Client) Malformed(why string) *acquisition.Failure {
	return acquisition.Fail(acquisition.SchemaInvalid, "%s's answer cannot be read: %s", c.site.Name, why)
}

// Unsupported is the failure for a dataset that the provider lacks.
func (c *Client) Unsupported(dataset acquisition.Dataset) *acquisition.Failure {
	return acquisition.Fail(acquisition.Unsupported, "%s does not provide %s", c.site.Name, dataset)
}

// Decode reads a JSON body. Providers send block and maintenance pages with a 200 too.
func (c *Client) Decode(body []byte, into any) error {
	if bytes.HasPrefix(bytes.TrimSpace(body), []byte("<")) {
		return acquisition.Fail(acquisition.Unavailable,
			"%s sent a web page instead of data; it may be blocking this machine", c.site.Name)
	}
	if err := json.Unmarshal(body, into); err != nil {
		return c.Malformed("it is not the expected JSON")
	}
	return nil
}
