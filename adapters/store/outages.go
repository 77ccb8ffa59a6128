package store

import (
	"context"
	"database/sql/driver"
	"fmt"
	"io"
)

// outageOf returns the fault that a driver's error stands for, or nil.
type outageOf func(error) error

// explain keeps the driver's error inside, for database/sql's retries and for the log.
func (outage outageOf) explain(err error) error {
	if err == nil || err == io.EOF { //nolint:errorlint // the end of the rows is this very value
		return err
	}
	if known := outage(err); known != nil {
		return fmt.Errorf("%w (%w)", known, err)
	}
	return err
}

// explained is a driver whose errors name an outage, so that no query has to.
type explained struct {
	driver.Connector
	outageOf
}

// driverConn and driverStmt are what both drivers implement.
type (
	driverConn interface {
		driver.Conn
		driver.ConnBeginTx
		driver.ConnPrepareContext
		driver.ExecerContext
		driver.QueryerContext
		driver.Pinger
		driver.SessionResetter
	}
	driverStmt interface {
		driver.Stmt
		driver.StmtExecContext
		driver.StmtQueryContext
	}
)

func (e explained) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := e.Connector.Connect(ctx)
	if err != nil {
		return nil, e.explain(err)
	}
	return &explainedConn{conn.(driverConn), e.outageOf}, nil
}

type explainedConn struct {
	driverConn
	outageOf
}

func (c *explainedConn) IsValid() bool {
	validator, has := c.driverConn.(driver.Validator)
	return !has || validator.IsValid()
}

func (c *explainedConn) CheckNamedValue(value *driver.NamedValue) error {
	if checker, has := c.driverConn.(driver.NamedValueChecker); has {
		return checker.CheckNamedValue(value)
	}
	return driver.ErrSkip
}

func (c *explainedConn) BeginTx(ctx context.Context, options driver.TxOptions) (driver.Tx, error) {
	tx, err := c.driverConn.BeginTx(ctx, options)
	return explainedTx{tx, c.outageOf}, c.explain(err)
}

func (c *explainedConn) PrepareContext(ctx context.Context, query string) (driver.Stmt, error) {
	stmt, err := c.driverConn.PrepareContext(ctx, query)
	if err != nil {
		return nil, c.explain(err)
	}
	return explainedStmt{stmt.(driverStmt), c.outageOf}, nil
}

func (c *explainedConn) ExecContext(
	ctx context.Context, query string, args []driver.NamedValue,
) (driver.Result, error) {
	result, err := c.driverConn.ExecContext(ctx, query, args)
	return result, c.explain(err)
}

func (c *explainedConn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	rows, err := c.driverConn.QueryContext(ctx, query, args)
	return explainedRows{rows, c.outageOf}, c.explain(err)
}

type explainedStmt struct {
	driverStmt
	outageOf
}

func (s explainedStmt) ExecContext(ctx context.Context, args []driver.NamedValue) (driver.Result, error) {
	result, err := s.driverStmt.ExecContext(ctx, args)
	return result, s.explain(err)
}

func (s explainedStmt) QueryContext(ctx context.Context, args []driver.NamedValue) (driver.Rows, error) {
	rows, err := s.driverStmt.QueryContext(ctx, args)
	return explainedRows{rows, s.outageOf}, s.explain(err)
}

type explainedRows struct {
	driver.Rows
	outageOf
}

func (r explainedRows) Next(into []driver.Value) error { return r.explain(r.Rows.Next(into)) }

// Close is where SQLite commits a statement with RETURNING.
func (r explainedRows) Close() error { return r.explain(r.Rows.Close()) }

type explainedTx struct {
	driver.Tx
	outageOf
}

func (t explainedTx) Commit() error { return t.explain(t.Tx.Commit()) }
