// Package testdb gives each test an empty database of its own.
package testdb

import (
	"crypto/rand"
	"database/sql"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib" // the "pgx" driver
	"github.com/stretchr/testify/require"

	"agent-gateway/internal/samples"
)

// Each runs the test once on SQLite and once on Postgres. location is a value for AGENT_DATABASE_URL.
func Each(t *testing.T, test func(t *testing.T, location string)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, SQLite(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, Postgres(t)) })
}

// SQLite returns the path of a file that does not exist yet.
func SQLite(t testing.TB) string { return filepath.Join(t.TempDir(), "test.db") }

// PostgresServer returns AGENT_TEST_POSTGRES_URL. Without it the test is skipped, or fails under CI.
func PostgresServer(t testing.TB) string {
	t.Helper()
	server := os.Getenv("AGENT_TEST_POSTGRES_URL")
	if server == "" {
		samples.Missing(t, "set AGENT_TEST_POSTGRES_URL to run this on Postgres")
	}
	return server
}

// Postgres returns the URL of a new schema on the server that AGENT_TEST_POSTGRES_URL names.
func Postgres(t testing.TB) string {
	t.Helper()
	server := PostgresServer(t)
	admin, err := sql.Open("pgx", server)
	require.NoError(t, err)
	schema := "test_" + strings.ToLower(rand.Text())
	_, err = admin.Exec("CREATE SCHEMA " + schema)
	require.NoError(t, err)
	t.Cleanup(func() {
		_, err := admin.Exec("DROP SCHEMA " + schema + " CASCADE")
		require.NoError(t, err)
		require.NoError(t, admin.Close())
	})
	location, err := url.Parse(server)
	require.NoError(t, err)
	query := location.Query()
	query.Set("search_path", schema)
	location.RawQuery = query.Encode()
	return location.String()
}
