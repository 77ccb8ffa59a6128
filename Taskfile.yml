# Run as: go tool -modfile=tools/task/go.mod task NAME
version: "3"

tasks:
  default:
    silent: true
    cmds: ["{{.TASK_EXE}} --list"]

  build:
    desc: Build bin/agent-gateway
    env: { CGO_ENABLED: "0" }
    cmds: [go build -o bin/ .]

  release:
    desc: Write archives, .deb packages and Claude Desktop extensions to dist/; needs Node, GoReleaser and Syft
    cmds: ["bash tools/release/release.sh {{.CLI_ARGS}}"]

  test:
    desc: Run the tests that need only Go, and Postgres's too if AGENT_TEST_POSTGRES_URL is set
    cmds: [go test ./...]

  lint:
    desc: Vet and lint all code, and check that generated code is current
    cmds: [bash .ci/lint]

  generate:
    desc: Rewrite the Wire graph, the tools' schema snapshots, docs/tools.md and what agent_ask has learnt
    cmds:
      - go tool wire ./bootstrap
      - go test ./bootstrap -run TestToolSchemas -update
      - go test ./application/ask -run TestTheClassifierIsOfTheExamples -update

  e2e:
    desc: Run the built binary against real services and real clients
    cmds: ["bash e2e/run.sh {{.CLI_ARGS}}"]

  bench:
    desc: Time the gateway beside its peers; needs wrk and ../shared/bench
    cmds: ["go test -tags bench -run '^$' -bench '{{.CLI_ARGS | default \".\"}}' -benchtime 1x -timeout 60m ./bench"]

  soak:
    desc: Ten minutes of mixed load on each database, under the race detector; needs a C compiler
    env: { CGO_ENABLED: "1" }
    cmds: [go test -race -v -timeout 40m ./bootstrap -run TestMixedLoad -soak 10m]
