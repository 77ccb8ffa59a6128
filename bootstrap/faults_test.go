package bootstrap_test

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/application/portfolio"
	"agent-gateway/bootstrap"
	"agent-gateway/internal/gatewaytest"
	"agent-gateway/internal/ledgertest"
	"agent-gateway/internal/testdb"
)

const asGateway = "TEST_RUN_AS_GATEWAY"

// TestMain lets the test binary stand in for the gateway's, so that a test has a real process to kill.
func TestMain(m *testing.M) {
	if os.Getenv(asGateway) != "" {
		os.Exit(bootstrap.Main())
	}
	os.Exit(m.Run())
}

// killed runs a command and kills it after a while, unless it ends first. It returns how long it ran.
func killed(t *testing.T, location string, after time.Duration, args ...string) time.Duration {
	command := exec.Command(os.Args[0], args...)
	command.Env = []string{asGateway + "=1", "AGENT_DATABASE_URL=" + location}
	began := time.Now()
	require.NoError(t, command.Start())
	defer time.AfterFunc(after, func() { _ = command.Process.Kill() }).Stop()
	_ = command.Wait() // Either end is fine.
	return time.Since(began)
}

func transactions(g *gatewaytest.Gateway) int {
	return gatewaytest.Decode[portfolio.Transactions](g, "call", "portfolio_get_transactions", `{"limit":1}`).Total
}

func TestAKilledMigrationImportOrUndoIsAllOrNothing(t *testing.T) {
	const rows = 20_000
	path := gatewaytest.New(t).File("funds.csv", ledgertest.Funds{Seed: 3, Funds: 20, Transactions: rows, From: 738_000, To: 739_000}.CSV())
	for name, create := range map[string]func(testing.TB) string{"sqlite": testdb.SQLite, "postgres": testdb.Postgres} {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 2))
			whole := killed(t, create(t), time.Minute, "import", path)
			for range 4 {
				location := create(t)
				g := gatewaytest.On(t, location)
				killed(t, location, time.Duration(random.Int64N(int64(whole))), "import", path)
				assert.Contains(t, []int{0, rows}, transactions(g))
				g.Run("import", path)
				g.Import("date,type,symbol,quantity,price\n2024-01-02,BUY,KEPT,1,1\n")
				killed(t, location, time.Duration(random.Int64N(int64(whole/3))), "imports", "undo", "1")
				assert.Contains(t, []int{1, rows + 1}, transactions(g))
			}
		})
	}
}

func TestReplicasNeverGiveAStaleOrMixedAnswerDuringWrites(t *testing.T) {
	testdb.Each(t, func(t *testing.T, location string) {
		g := gatewaytest.On(t, location)
		g.Env["AGENT_RATE_LIMIT_PER_SECOND"] = "0"
		var committed atomic.Int64
		var readers sync.WaitGroup
		const imports = 12
		for range 2 {
			replica := g.Serve()
			token := replica.Token("local")
			readers.Go(func() {
				for floor := int64(0); floor < imports; {
					floor = committed.Load()
					var held portfolio.Holdings
					assert.NoError(t, json.Unmarshal([]byte(replica.REST(token, "portfolio_get_holdings", "{}").Body), &held))
					// Each import buys one unit for a rupee in each of two accounts.
					cost, _ := held.Totals.Cost.Decimal().Int64()
					assert.Zero(t, cost%2, "half an import")
					assert.GreaterOrEqual(t, cost/2, floor, "an import that had finished is missing")
				}
			})
		}
		for i := range imports {
			g.Import(fmt.Sprintf("id,date,type,account,symbol,quantity,price\n%d,2024-01-02,BUY,a,A,1,1\n%[1]d,2024-01-02,BUY,b,B,1,1\n", i),
				"--further-events")
			committed.Add(1)
		}
		readers.Wait()
	})
}

func TestAServerRecoversWhenPostgresDropsItsConnections(t *testing.T) {
	location := testdb.Postgres(t)
	_, schema, _ := strings.Cut(location, "search_path=")
	name := schema[:strings.IndexAny(schema+"&", "&")]
	s := gatewaytest.On(t, location+"&application_name="+name).Serve()
	token := s.Token("local")
	require.Equal(t, http.StatusOK, s.MCP(token, "portfolio_get_holdings", "{}").Status)

	admin, err := sql.Open("pgx", location)
	require.NoError(t, err)
	defer admin.Close()
	var dropped int
	require.NoError(t, admin.QueryRow("SELECT count(pg_terminate_backend(pid, 5000)) FROM pg_stat_activity WHERE application_name = $1", name).Scan(&dropped))
	require.Positive(t, dropped)

	for tries := 0; ; tries++ {
		reply := s.MCP(token, "portfolio_get_holdings", "{}")
		if reply.Status == http.StatusOK {
			break
		}
		require.Equal(t, http.StatusServiceUnavailable, reply.Status, "never a 401, which would send the user to sign in again")
		require.Less(t, tries, 20)
	}
}
