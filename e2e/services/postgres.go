//go:build e2e

package services

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/jackc/pgx/v5"
)

const postgresPassword = "throwaway"

// Nobody is the user that a process runs as when the tests are root's.
const Nobody = 65534

// Postgres is a running server.
type Postgres struct {
	server
	// process starts the server on its folder. It is nil for a container.
	process func() (server, error)
}

var postgresOptions = []string{"-c", "fsync=off", "-c", "max_connections=300"}

// StartPostgres returns once the server answers queries.
func StartPostgres() (*Postgres, error) {
	if asProcesses() {
		return StartPostgresProcess()
	}
	container, err := startContainer(cmp.Or(os.Getenv("E2E_POSTGRES_IMAGE"), "postgres:17"), "5432",
		map[string]string{"POSTGRES_PASSWORD": postgresPassword}, append([]string{"postgres"}, postgresOptions...)...)
	if err != nil {
		return nil, err
	}
	p := &Postgres{server: container}
	return p, p.awaitQueries()
}

func (p *Postgres) awaitQueries() error {
	return p.await(func() error { return p.Execute("SELECT 1") })
}

// StartPostgresProcess starts a server that can be halted and resumed, from the programs in E2E_POSTGRES_BIN.
func StartPostgresProcess() (*Postgres, error) {
	folder, err := os.MkdirTemp("", "postgres")
	if err != nil {
		return nil, err
	}
	command := func(name string, args ...string) *exec.Cmd {
		cmd := exec.Command(filepath.Join(os.Getenv("E2E_POSTGRES_BIN"), name),
			append(args, "-D", filepath.Join(folder, "data"))...)
		cmd.Dir = folder
		return cmd
	}
	port := FreePort()
	initdb := command("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
	if os.Geteuid() == 0 {
		// Postgres refuses to run as root.
		initdb.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: Nobody, Gid: Nobody}}
		if err := os.Chown(folder, Nobody, Nobody); err != nil {
			return nil, err
		}
	}
	if output, err := initdb.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("initdb: %w\n%s", err, output)
	}
	p := &Postgres{process: func() (server, error) {
		postgres := command("postgres",
			slices.Concat(postgresOptions, []string{"-h", "127.0.0.1", "-p", port, "-k", folder})...)
		postgres.SysProcAttr = initdb.SysProcAttr
		return startProcess(postgres, "127.0.0.1:"+port, folder, syscall.SIGINT)
	}}
	return p, p.Resume()
}

// Halt ends the process as a crash would, and keeps its data.
func (p *Postgres) Halt() { p.signal(syscall.SIGQUIT) }

// Resume starts the process on the same data and port.
func (p *Postgres) Resume() (err error) {
	if p.server, err = p.process(); err != nil {
		return err
	}
	return p.awaitQueries()
}

// NewDatabase creates an empty database and returns its URL.
func (p *Postgres) NewDatabase() (string, error) {
	name := "test_" + strings.ToLower(rand.Text())
	return p.url(name), p.Execute("CREATE DATABASE " + name)
}

func (p *Postgres) url(database string) string {
	return fmt.Sprintf("postgres://postgres:%s@%s/%s?sslmode=disable&connect_timeout=60", postgresPassword,
		p.address, database)
}

// Execute runs a statement as the administrator.
func (p *Postgres) Execute(statement string) error {
	ctx := context.Background()
	connection, err := pgx.Connect(ctx, p.url("postgres"))
	if err != nil {
		return err
	}
	defer connection.Close(ctx)
	_, err = connection.Exec(ctx, statement)
	return err
}
