package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/sqlitedialect"
	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"agent-gateway/domain/shared/fault"
)

const (
	// Half may be the job queue's, waiting for the write lock.
	sqliteConnections = 16
	// keptLogBytes is what the write-ahead log shrinks to after a large import.
	keptLogBytes = 16 << 20
)

func openSQLite(ctx context.Context, path string) (*database, error) {
	if strings.Contains(path, "://") {
		return nil, errors.New("it must be a postgres:// URL or a file's path")
	}
	if err := createPrivate(path); err != nil {
		return nil, err
	}
	// Writers take their lock as they begin: upgrading a read lock fails at once instead of waiting.
	connector, err := sqlite.NewConnector(fmt.Sprintf(
		"file:%s?_txlock=immediate&_pragma=busy_timeout(%d)&_pragma=foreign_keys(1)&_pragma=journal_size_limit(%d)",
		(&url.URL{Path: filepath.ToSlash(path)}).EscapedPath(), lockWait.Milliseconds(), keptLogBytes))
	if err != nil {
		return nil, err
	}
	pool := sql.OpenDB(explained{keepsIndex{connector}, sqliteOutage})
	pool.SetMaxOpenConns(sqliteConnections)
	pool.SetMaxIdleConns(sqliteConnections)
	if err := useWAL(ctx, pool); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), pool.Close())
	}
	return newDatabase(bun.NewDB(pool, sqlitedialect.New()), 1), nil
}

// keepsIndex leaves the emptied log and its index beside the file. A reader needs the index,
// and on a full disk could not make it again.
type keepsIndex struct{ driver.Connector }

func (k keepsIndex) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := k.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	if _, err := conn.(sqlite.FileControl).FileControlPersistWAL("main", 1); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return conn, nil
}

func sqliteOutage(err error) error {
	cause, ok := errors.AsType[*sqlite.Error](err)
	switch {
	case !ok:
		return nil
	case cause.Code()&0xff == codes.SQLITE_BUSY:
		return fault.ErrDatabaseBusy
	// A quota, and some file systems when they are full, fail the write or the sync instead.
	case slices.Contains([]int{
		codes.SQLITE_FULL, codes.SQLITE_IOERR_WRITE, codes.SQLITE_IOERR_FSYNC, codes.SQLITE_IOERR_SHMSIZE,
	}, cause.Code()):
		return fault.ErrDiskFull
	}
	return nil
}

// createPrivate makes the file before SQLite does, which gives its journals the same mode.
// It leaves an existing one unopened: closing any descriptor would drop the process's locks on it.
func createPrivate(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, os.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

// useWAL lets readers run beside a writer. SQLite does not wait for this one lock,
// so processes that create the file together must try again.
func useWAL(ctx context.Context, pool *sql.DB) error {
	for deadline := time.Now().Add(lockWait); ; time.Sleep(10 * time.Millisecond) {
		_, err := pool.ExecContext(ctx, "PRAGMA journal_mode = WAL")
		if !errors.Is(err, fault.ErrDatabaseBusy) || time.Now().After(deadline) {
			return err
		}
	}
}
