//go:build e2e && linux

package faults_test

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/internal/publishertest"
	"agent-gateway/internal/venv"
)

func TestNoRequestFromTheOpenAPIDocumentGetsA500(t *testing.T) {
	t.Parallel()
	program := filepath.Join(filepath.Dir(venv.Python(t, "faults")), "schemathesis")
	config, err := filepath.Abs("schemathesis.toml")
	require.NoError(t, err)
	// Postgres refuses text and numbers that SQLite takes.
	s := newSite(t, postgresDatabase(t))
	s.Import(publishertest.Book)
	s.Run("refresh")
	s.Research(time.Now())
	server := s.serve()

	command := exec.CommandContext(t.Context(), program, "--config-file", config, "run", s.URL+"/openapi.json", "--url", s.URL, "--header", "Authorization: Bearer "+s.token,
		"--checks", "not_a_server_error,response_schema_conformance", "--phases", "coverage,fuzzing", "--seed", "20180131", "--max-examples", cmp.Or(os.Getenv("E2E_EXAMPLES"), "15"),
		"--generation-database", "none", "--max-redirects", "0", "--suppress-health-check", "all", "--no-color")
	command.Dir = t.TempDir()
	output, err := command.CombinedOutput()
	require.NoError(t, err, "%s", output)
	t.Log(regexp.MustCompile(`Tested: \d+|\d+ generated`).FindAllString(string(output), -1))
	assert.Contains(t, server.Log.String(), "MCP_TOOL_SUCCEEDED", "the token was accepted")
	assert.NotContains(t, server.Log.String(), `"code":"INTERNAL"`, "nor inside a run or a stream")
}
