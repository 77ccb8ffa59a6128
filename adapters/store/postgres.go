package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"

	"agent-gateway/domain/shared/fault"
)

const (
	postgresConnections = 16
	postgresDialWait    = 10 * time.Second
)

func openPostgres(ctx context.Context, url string) (*database, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil {
		// The parser's message quotes the URL, and may not find the password to hide it.
		return nil, errors.New("the Postgres URL is malformed; write postgres://USER:PASSWORD@HOST:5432/DATABASE, " +
			"with special characters percent-encoded")
	}
	// bun writes values into the SQL, so preparing each statement would only cost a round trip.
	config.DefaultQueryExecMode = pgx.QueryExecModeExec
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = postgresDialWait
	}
	config.DialFunc = withDeadline(config.DialFunc, lockWait)
	pool := sql.OpenDB(explained{stdlib.GetConnector(*config), postgresOutage})
	pool.SetMaxOpenConns(postgresConnections)
	pool.SetMaxIdleConns(postgresConnections)
	if err := pool.PingContext(ctx); err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	return newDatabase(bun.NewDB(pool, pgdialect.New()), postgresConnections/2), nil
}

func postgresOutage(err error) error {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		code := refusal.Code
		switch {
		case code == "53100":
			return fault.ErrDiskFull
		// The connection is lost, the server is stopping or starting, or it has no connection to spare.
		case strings.HasPrefix(code, "08") || strings.HasPrefix(code, "57P") || code == "53300":
			return fault.ErrDatabaseDown
		}
		return nil
	}
	_, network := errors.AsType[net.Error](err)
	if network || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) ||
		errors.Is(err, driver.ErrBadConn) || errors.Is(err, pgconn.ErrConnClosed) {
		return fault.ErrDatabaseDown
	}
	return nil
}

// withDeadline gives up on a statement that gets no answer. To TCP, a frozen server is a healthy one.
func withDeadline(dial pgconn.DialFunc, wait time.Duration) pgconn.DialFunc {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dial(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return deadlineConn{conn, wait}, nil
	}
}

type deadlineConn struct {
	net.Conn
	wait time.Duration
}

func (c deadlineConn) Write(request []byte) (int, error) {
	if err := c.SetDeadline(time.Now().Add(c.wait)); err != nil {
		return 0, err
	}
	return c.Conn.Write(request)
}
