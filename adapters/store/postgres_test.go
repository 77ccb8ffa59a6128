package store

import (
	"net"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/shared/fault"
	"agent-gateway/internal/testdb"
)

func TestAStatementThatGetsNoAnswerIsAnOutageAndAnIdleConnectionIsNot(t *testing.T) {
	const wait = time.Second
	config, err := pgx.ParseConfig(testdb.Postgres(t))
	require.NoError(t, err)
	config.DialFunc = withDeadline(new(net.Dialer).DialContext, wait)
	conn, err := pgx.ConnectConfig(t.Context(), config)
	require.NoError(t, err)
	defer conn.Close(t.Context())

	time.Sleep(wait + wait/10)
	_, err = conn.Exec(t.Context(), "SELECT 1/0")
	assert.ErrorContains(t, err, "division by zero")
	assert.NoError(t, postgresOutage(err))
	_, err = conn.Exec(t.Context(), "SELECT pg_sleep(30)")
	assert.Equal(t, fault.ErrDatabaseDown, postgresOutage(err))
}
