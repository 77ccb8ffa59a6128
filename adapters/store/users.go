package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"

	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/ports"
)

const (
	userSQL = "SELECT u.id, u.name, u.revision, c.revision FROM users u CROSS JOIN common_revision c "
	// Every authenticated request runs this one, so it is prepared.
	userBySubjectSQL = userSQL + "WHERE u.id = (SELECT user_id FROM subjects WHERE subject = $1)"
)

// UserNamed implements ports.UserFinder.
func (s *Store) UserNamed(ctx context.Context, name string) (access.User, error) {
	return s.findUser(ctx, func(ctx context.Context) *sql.Row {
		return s.db.QueryRowContext(ctx, userSQL+"WHERE u.name = ?", name)
	})
}

// UserWithSubject implements ports.UserFinder.
func (s *Store) UserWithSubject(ctx context.Context, subject string) (access.User, error) {
	return s.findUser(ctx, func(ctx context.Context) *sql.Row { return s.userBySubject.QueryRowContext(ctx, subject) })
}

// findUser runs first in every request and waits for no lock, so a short timeout here finds a dead server early.
func (s *Store) findUser(ctx context.Context, query func(context.Context) *sql.Row) (user access.User, err error) {
	if s.isPostgres() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, postgresDialWait)
		defer cancel()
	} else {
		// Watching for cancellation takes two goroutines, which cost more than a local read that never waits.
		ctx = context.WithoutCancel(ctx)
	}
	err = query(ctx).Scan(&user.ID, &user.Name, &user.Revision.Own, &user.Revision.Common)
	if errors.Is(err, sql.ErrNoRows) {
		return user, fault.New(fault.NotFound, "no such user")
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return user, fault.ErrDatabaseDown
	}
	return user, err
}

// AddUser implements ports.UserDirectory.
func (s *Store) AddUser(ctx context.Context, name string) (access.User, error) {
	added, err := affected(s.db.ExecContext(ctx,
		"INSERT INTO users (id, name, revision) VALUES (?, ?, 0) ON CONFLICT (name) DO NOTHING", rand.Int64(), name))
	if err != nil {
		return access.User{}, fmt.Errorf("adding a user: %w", err)
	}
	if added == 0 {
		return access.User{}, fault.New(fault.Conflict, "the user %s already exists", name)
	}
	return s.UserNamed(ctx, name)
}

// Link implements ports.UserDirectory.
func (s *Store) Link(ctx context.Context, user access.UserID, subject string) error {
	if _, err := s.db.ExecContext(ctx, "INSERT INTO subjects (subject, user_id) VALUES (?, ?) ON CONFLICT DO NOTHING",
		subject, user); err != nil {
		return fmt.Errorf("linking a subject: %w", err)
	}
	holder, err := s.UserWithSubject(ctx, subject)
	if err == nil && holder.ID != user {
		return fault.New(fault.Conflict, "that subject belongs to the user %s; unlink it there first", holder.Name)
	}
	return err
}

// Unlink implements ports.UserDirectory.
func (s *Store) Unlink(ctx context.Context, user access.UserID, subject string) (int, error) {
	return affected(s.db.ExecContext(ctx, "DELETE FROM subjects WHERE user_id = ?0 AND (?1 = '' OR subject = ?1)",
		user, subject))
}

// Users implements ports.UserDirectory.
func (s *Store) Users(ctx context.Context) (users []ports.LinkedUser, err error) {
	var links []struct{ Name, Subject string }
	if err := s.db.NewRaw("SELECT name, subject FROM users LEFT JOIN subjects ON user_id = id ORDER BY name, subject").
		Scan(ctx, &links); err != nil {
		return nil, fmt.Errorf("listing users: %w", err)
	}
	for _, link := range links {
		if len(users) == 0 || users[len(users)-1].Name != link.Name {
			users = append(users, ports.LinkedUser{Name: link.Name})
		}
		last := &users[len(users)-1]
		if link.Subject != "" {
			last.Subjects = append(last.Subjects, link.Subject)
		}
	}
	return users, nil
}
