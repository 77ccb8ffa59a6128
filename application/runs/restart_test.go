package runs_test

import (
	"database/sql"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/store"
	"agent-gateway/bootstrap"
	"agent-gateway/domain/shared/run"
	"agent-gateway/internal/gatewaytest"
	"agent-gateway/internal/testdb"
)

// asGateway makes this test binary the gateway, so that a test has a real process to kill.
const asGateway = "RUN_AS_GATEWAY"

func TestMain(m *testing.M) {
	if os.Getenv(asGateway) != "" {
		os.Exit(bootstrap.Main())
	}
	os.Exit(m.Run())
}

func database(t *testing.T, location string) *sql.DB {
	s, closeStore, err := store.Open(t.Context(), store.Location(location))
	require.NoError(t, err)
	t.Cleanup(closeStore)
	pool, _ := s.Pool()
	return pool
}

func execute(t *testing.T, db *sql.DB, statement string) {
	_, err := db.Exec(statement)
	require.NoError(t, err)
}

// stall makes a run hang after it has stored its decision and before it is marked as finished, until resume.
func stall(t *testing.T, db *sql.DB, location string) (resume func()) {
	if !store.Location(location).IsPostgres() {
		execute(t, db, `CREATE TRIGGER stall BEFORE UPDATE ON runs WHEN NEW.status = 'SUCCEEDED' BEGIN
			SELECT count(*) FROM (WITH RECURSIVE forever(n) AS (SELECT 1 UNION ALL SELECT 1 FROM forever) SELECT n FROM forever); END`)
		return func() { execute(t, db, "DROP TRIGGER stall") }
	}
	execute(t, db, `CREATE TABLE stalled AS SELECT 1 AS yes;
		CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN WHILE EXISTS (SELECT 1 FROM stalled) LOOP PERFORM pg_sleep(0.02); END LOOP; RETURN NEW; END';
		CREATE TRIGGER stall BEFORE UPDATE ON runs FOR EACH ROW WHEN (NEW.status = 'SUCCEEDED') EXECUTE FUNCTION stall()`)
	return func() { execute(t, db, "DELETE FROM stalled") }
}

func TestARunKilledMidwayFinishesOnceAfterARestart(t *testing.T) {
	t.Parallel()
	testdb.Each(t, func(t *testing.T, location string) {
		t.Parallel()
		g, db := gatewaytest.On(t, location).Offline(), database(t, location)
		resume := stall(t, db, location)

		doomed := exec.CommandContext(t.Context(), os.Args[0], "run", "options_run_council", `{"underlying":"NIFTY"}`)
		doomed.Env = []string{asGateway + "=1"}
		for name, value := range g.Env {
			doomed.Env = append(doomed.Env, name+"="+value)
		}
		require.NoError(t, doomed.Start())
		var id string
		require.Eventually(t, func() bool { return db.QueryRow("SELECT id FROM council_decisions").Scan(&id) == nil }, time.Minute, 10*time.Millisecond)
		require.NoError(t, doomed.Process.Kill())
		require.Error(t, doomed.Wait())
		resume()
		// River would hand on a dead server's job only after minutes. This is how that job looks meanwhile.
		execute(t, db, "UPDATE river_job SET state = 'running', attempted_at = scheduled_at")
		before := decisions(g)

		// Two replicas come back, and both try to take it.
		s := g.Serve()
		g.Serve()
		finished := await(t, s, s.Token("local"), id)
		assert.Equal(t, run.Succeeded, finished.Status)
		assert.Equal(t, 2, finished.Attempts)
		assert.Equal(t, before, decisions(g), "the first attempt's decision stands, and there is no second")
	})
}
