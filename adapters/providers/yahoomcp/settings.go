package yahoomcp

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/shared/fault"
)

// Settings are the variables that begin AIP_MCP_YAHOO_. An empty text takes its default.
type Settings struct {
	Enabled bool `env:"ENABLED"`
	// Transport is streamable-http, which needs Endpoint, or stdio, which needs StdioCommand.
	Transport        string `env:"TRANSPORT"`
	Endpoint         string `env:"ENDPOINT"`
	StdioCommand     string `env:"STDIO_COMMAND"`
	StdioArgsJSON    string `env:"STDIO_ARGS_JSON"`
	CapabilitiesJSON string `env:"CAPABILITIES_JSON"`
	// AuthType is NONE, BEARER, HEADER, or WORKLOAD_IDENTITY where the platform authenticates the connection.
	AuthType       string `env:"AUTH_TYPE"`
	AuthToken      string `env:"AUTH_TOKEN"`
	AuthHeaderName string `env:"AUTH_HEADER_NAME"`
	// StdioTokenEnvName is the variable in which a child process gets AuthToken.
	StdioTokenEnvName string `env:"STDIO_TOKEN_ENV_NAME"`
	// TimeoutSeconds bounds one attempt. The wait before retry n is BackoffSeconds × 2ⁿ.
	TimeoutSeconds float64 `env:"TIMEOUT_SECONDS" envDefault:"8"`
	BackoffSeconds float64 `env:"RETRY_BACKOFF_SECONDS" envDefault:"0.2"`
	MaxRetries     int     `env:"MAX_RETRIES" envDefault:"1"`
	MaxConcurrency int     `env:"MAX_CONCURRENCY" envDefault:"4"`
}

const (
	overHTTP  = "streamable-http"
	overStdio = "stdio"
)

var (
	headerName   = regexp.MustCompile(`^[A-Za-z0-9-]+$`)
	variableName = regexp.MustCompile(`^[A-Za-z_]\w*$`)
)

func (s Settings) withDefaults() Settings {
	s.Transport = cmp.Or(strings.ToLower(s.Transport), overHTTP)
	s.AuthType = cmp.Or(strings.ToUpper(s.AuthType), "NONE")
	s.StdioArgsJSON = cmp.Or(s.StdioArgsJSON, "[]")
	s.AuthHeaderName = cmp.Or(s.AuthHeaderName, "Authorization")
	return s
}

func (s Settings) stdioArgs() (args []string, ok bool) {
	err := json.Unmarshal([]byte(s.StdioArgsJSON), &args)
	return args, err == nil
}

func (s Settings) validate() error {
	must := func(setting, rule string) error {
		return fault.New(fault.Invalid, "AIP_MCP_YAHOO_%s must %s", setting, rule)
	}
	_, argsOK := s.stdioArgs()
	timeoutOK := s.TimeoutSeconds > 0 && s.TimeoutSeconds <= 120
	backoffOK := s.BackoffSeconds >= 0 && s.BackoffSeconds <= 10
	switch {
	case s.Transport != overHTTP && s.Transport != overStdio:
		return must("TRANSPORT", "be streamable-http or stdio")
	case s.Transport == overHTTP && !upstream.IsWebLink(s.Endpoint):
		return must("ENDPOINT", "be the server's http or https address")
	case s.Transport == overStdio && s.StdioCommand == "":
		return must("STDIO_COMMAND", "name the server's program")
	case !argsOK:
		return must("STDIO_ARGS_JSON", "be a JSON array of strings")
	case !s.sendsToken() && s.AuthType != "NONE" && s.AuthType != "WORKLOAD_IDENTITY":
		return must("AUTH_TYPE", "be NONE, BEARER, HEADER or WORKLOAD_IDENTITY")
	case s.sendsToken() != (s.AuthToken != ""):
		return must("AUTH_TOKEN", "be set if, and only if, AUTH_TYPE is BEARER or HEADER")
	case !headerName.MatchString(s.AuthHeaderName):
		return must("AUTH_HEADER_NAME", "be a header's name")
	case !s.tokenVariableOK():
		return must("STDIO_TOKEN_ENV_NAME", "name a variable for the token that the child does not otherwise get")
	case !timeoutOK:
		return must("TIMEOUT_SECONDS", "be above 0 and at most 120")
	case s.MaxRetries < 0 || s.MaxRetries > 3:
		return must("MAX_RETRIES", "be from 0 to 3")
	case !backoffOK:
		return must("RETRY_BACKOFF_SECONDS", "be from 0 to 10")
	case s.MaxConcurrency < 1 || s.MaxConcurrency > 32:
		return must("MAX_CONCURRENCY", "be from 1 to 32")
	}
	return nil
}

func (s Settings) sendsToken() bool { return s.AuthType == "BEARER" || s.AuthType == "HEADER" }

// tokenVariableOK wants a name only if a child process gets a token, and never one that the child has already.
func (s Settings) tokenVariableOK() bool {
	name := s.StdioTokenEnvName
	if name == "" {
		return s.Transport != overStdio || !s.sendsToken()
	}
	taken := slices.Concat(inherited, []string{requestIDVariable, correlationIDVariable})
	return variableName.MatchString(name) && !slices.Contains(taken, strings.ToUpper(name))
}
