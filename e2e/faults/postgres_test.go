//go:build e2e && linux

package faults_test

import (
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/e2e/services"
	"agent-gateway/internal/publishertest"
	"agent-gateway/internal/samples"
)

const databaseDown = "database does not answer"

// shared serves the tests that do not stop it.
var shared struct {
	sync.Once
	*services.Postgres
	err error
}

func TestMain(m *testing.M) {
	code := m.Run()
	if shared.Postgres != nil {
		shared.Stop()
	}
	os.Exit(code)
}

func needPostgres(t testing.TB) {
	if os.Getenv("E2E_POSTGRES_BIN") == "" {
		samples.Missing(t, "set E2E_POSTGRES_BIN to the folder of Postgres's programs")
	}
}

func postgresDatabase(t testing.TB) string {
	needPostgres(t)
	shared.Do(func() { shared.Postgres, shared.err = services.StartPostgresProcess() })
	require.NoError(t, shared.err)
	location, err := shared.NewDatabase()
	require.NoError(t, err)
	return location
}

func ownPostgres(t *testing.T) (*services.Postgres, string) {
	needPostgres(t)
	postgres, err := services.StartPostgresProcess()
	require.NoError(t, err)
	t.Cleanup(func() { postgres.Stop() })
	location, err := postgres.NewDatabase()
	require.NoError(t, err)
	return postgres, location
}

func TestServeOutlastsARestartOfPostgres(t *testing.T) {
	t.Parallel()
	postgres, location := ownPostgres(t)
	s := newSite(t, location)
	s.Import(oneTrade)
	recordings := s.listing()
	s.serve()
	browser := session(t, s.Run("ui", "--link"))

	// The server stops while a run is waiting for a provider.
	asked, halted := make(chan struct{}), make(chan struct{})
	tell := sync.OnceFunc(func() { close(asked) })
	s.answer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { tell(); <-halted; recordings.ServeHTTP(w, r) }))
	research := s.start(dossier)
	<-asked
	postgres.Halt()
	close(halted)

	answers(t, s.REST(s.token, holdings, "{}"), http.StatusServiceUnavailable, databaseDown)
	answers(t, s.MCP(s.token, holdings, "{}"), http.StatusServiceUnavailable, databaseDown)
	answers(t, s.Send(http.MethodGet, browser.home+"/holdings", "", "", "Cookie", browser.cookie), http.StatusServiceUnavailable, databaseDown)
	answers(t, s.Send(http.MethodGet, "/health/ready", "", ""), http.StatusServiceUnavailable, databaseDown)
	answers(t, s.Send(http.MethodGet, "/health/live", "", ""), http.StatusOK, "UP")
	refuses(t, s.command("call", holdings), databaseDown)
	refuses(t, s.command("serve"), databaseDown)

	require.NoError(t, postgres.Resume())
	assert.Contains(t, string(s.succeeds(research).Result), appleRevenue)
	s.succeeds(s.start(council))
	answers(t, s.MCP(s.token, holdings, "{}"), http.StatusOK, "KEPT")
	answers(t, s.Send(http.MethodGet, browser.home+"/holdings", "", "", "Cookie", browser.cookie), http.StatusOK, "KEPT")
}

func TestScheduledRefreshGoesOnAfterARestartOfPostgres(t *testing.T) {
	t.Parallel()
	postgres, location := ownPostgres(t)
	s, publishers := newSite(t, location), publishertest.New()
	s.answer(publishers)
	s.Env["AGENT_REFRESH_INTERVAL"] = "1s"
	server := s.serve()
	postgres.Halt()
	server.Await(`(` + databaseDown + `)`)
	require.NoError(t, postgres.Resume())
	s.Import(oneTrade)
	await(t, "a refresh", func() bool { return publishers.Asked("EQUITY_L") > 0 })
}

// relay stands before a server, and passes nothing on while it is locked.
func relay(t *testing.T, server string) (address string, gate *sync.RWMutex) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	gate = &sync.RWMutex{}
	pass := func(to, from net.Conn) {
		defer to.Close()
		_, _ = io.Copy(gated{to, gate}, from)
	}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			if behind, err := net.Dial("tcp", server); err == nil {
				go pass(client, behind)
				go pass(behind, client)
			}
		}
	}()
	return listener.Addr().String(), gate
}

type gated struct {
	to   io.Writer
	gate *sync.RWMutex
}

func (g gated) Write(p []byte) (int, error) {
	g.gate.RLock()
	defer g.gate.RUnlock()
	return g.to.Write(p)
}

func TestAPostgresThatNeverAnswersIsGivenUpOn(t *testing.T) {
	t.Parallel()
	location, err := url.Parse(postgresDatabase(t))
	require.NoError(t, err)
	var frozen *sync.RWMutex
	location.Host, frozen = relay(t, location.Host)
	location.RawQuery = "sslmode=disable"
	s := newSite(t, location.String())
	s.Import(oneTrade)
	s.serve()
	answers(t, s.REST(s.token, holdings, "{}"), http.StatusOK, "KEPT")

	frozen.Lock()
	var callers sync.WaitGroup
	callers.Go(func() { refuses(t, s.command("call", holdings), databaseDown) })
	callers.Go(func() {
		answers(t, s.Send(http.MethodGet, "/health/ready", "", ""), http.StatusServiceUnavailable, databaseDown)
	})
	// These are more than the pool has connections.
	for range 20 {
		callers.Go(func() { answers(t, s.REST(s.token, holdings, "{}"), http.StatusServiceUnavailable, databaseDown) })
	}
	callers.Wait()
	frozen.Unlock()

	answers(t, s.REST(s.token, holdings, "{}"), http.StatusOK, "KEPT")
	s.succeeds(s.start(council))
}
