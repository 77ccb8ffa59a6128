package store

import "database/sql"

// Pool lends the connections to the job queue, so that a job can join one of the store's transactions.
func (s *Store) Pool() (pool *sql.DB, postgres bool) { return s.db.DB.DB, s.isPostgres() }
