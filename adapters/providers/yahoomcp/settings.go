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
	_, argsOK := s.stdioArgs()
	sendsToken := s.AuthType == "BEARER" || s.AuthType == "HEADER"
	ownName := variableName.MatchString(s.StdioTokenEnvName) &&
		!slices.Contains(append(inherited, requestIDVariable, correlationIDVariable),
			strings.ToUpper(s.StdioTokenEnvName))
	for _, rule := range []struct {
		kept          bool
		setting, must string
	}{
		{s.Transport == overHTTP || s.Transport == overStdio, "TRANSPORT", "be streamable-http or stdio"},
		{
			s.Transport != overHTTP || upstream.IsWebLink(s.Endpoint),
			"ENDPOINT",
			"be the server's http or https address",
		},
		{s.Transport != overStdio || s.StdioCommand != "", "STDIO_COMMAND", "name the server's program"},
		{argsOK, "STDIO_ARGS_JSON", "be a JSON array of strings"},
		{
			sendsToken || s.AuthType == "NONE" || s.AuthType == "WORKLOAD_IDENTITY",
			"AUTH_TYPE",
			"be NONE, BEARER, HEADER or WORKLOAD_IDENTITY",
		},
		{sendsToken == (s.AuthToken != ""), "AUTH_TOKEN", "be set if, and only if, AUTH_TYPE is BEARER or HEADER"},
		{headerName.MatchString(s.AuthHeaderName), "AUTH_HEADER_NAME", "be a header's name"},
		{
			ownName || s.StdioTokenEnvName == "" && (s.Transport != overStdio || !sendsToken),
			"STDIO_TOKEN_ENV_NAME",
			"name a variable for the token that the child does not otherwise get",
		},
		{s.TimeoutSeconds > 0 && s.TimeoutSeconds <= 120, "TIMEOUT_SECONDS", "be above 0 and at most 120"},
		{s.MaxRetries >= 0 && s.MaxRetries <= 3, "MAX_RETRIES", "be from 0 to 3"},
		{s.BackoffSeconds >= 0 && s.BackoffSeconds <= 10, "RETRY_BACKOFF_SECONDS", "be from 0 to 10"},
		{s.MaxConcurrency >= 1 && s.MaxConcurrency <= 32, "MAX_CONCURRENCY", "be from 1 to 32"},
	} {
		if !rule.kept {
			return fault.New(fault.Invalid, "AIP_MCP_YAHOO_%s must %s", rule.setting, rule.must)
		}
	}
	return nil
}
