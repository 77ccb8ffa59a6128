//go:build e2e

// Package services starts real Postgres and real Keycloak for the end-to-end tests: in containers,
// or as processes when E2E_SERVICES is "processes". e2e/run.sh prepares either.
package services

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"syscall"
	"time"

	"github.com/testcontainers/testcontainers-go"
)

// startLimit is generous because the machine may be busy.
const startLimit = 8 * time.Minute

func asProcesses() bool { return os.Getenv("E2E_SERVICES") == "processes" }

// server is a running service, whichever way it was started.
type server struct {
	// address is where tests reach it, and peerAddress where other services do.
	address, peerAddress string
	running              func() bool
	log                  func() []byte
	stop                 func()
	// signal sends a process a signal that ends it, and waits.
	signal func(syscall.Signal)
}

// Stop ends the service and removes its data.
func (s server) Stop() { s.stop() }

// await polls until the probe passes. If it never does, it stops the service and reports its log.
func (s server) await(probe func() error) error {
	deadline := time.Now().Add(startLimit)
	for {
		err := probe()
		if err == nil {
			return nil
		}
		if !s.running() || time.Now().After(deadline) {
			defer s.stop()
			return fmt.Errorf("%w\n%s", err, s.log())
		}
		time.Sleep(200 * time.Millisecond)
	}
}

func startContainer(image, port string, env map[string]string, args ...string) (server, error) {
	ctx := context.Background()
	container, err := testcontainers.Run(ctx, image,
		testcontainers.WithExposedPorts(port+"/tcp"), testcontainers.WithEnv(env), testcontainers.WithCmd(args...))
	stop := func() { _ = testcontainers.TerminateContainer(container, testcontainers.StopTimeout(0)) }
	if err != nil {
		stop()
		return server{}, fmt.Errorf("start %s: %w", image, err)
	}
	address, addressErr := container.PortEndpoint(ctx, port+"/tcp", "")
	ip, ipErr := container.ContainerIP(ctx)
	if err := errors.Join(addressErr, ipErr); err != nil {
		stop()
		return server{}, err
	}
	return server{
		address: address, peerAddress: net.JoinHostPort(ip, port), stop: stop,
		running: func() bool {
			state, err := container.State(ctx)
			return err != nil || state.Running
		},
		log: func() []byte {
			var log bytes.Buffer
			if stream, err := container.Logs(ctx); err == nil {
				_, _ = io.Copy(&log, stream)
				stream.Close()
			}
			return log.Bytes()
		},
	}, nil
}

// startProcess runs a server that keeps its files in folder. It stops on the given signal.
func startProcess(command *exec.Cmd, address, folder string, quit syscall.Signal) (server, error) {
	log, err := os.CreateTemp(folder, "log")
	if err != nil {
		return server{}, err
	}
	defer log.Close()
	command.Stdout = log
	command.Stderr = log
	if err := command.Start(); err != nil {
		return server{}, err
	}
	exited, markExited := context.WithCancel(context.Background())
	go func() { _ = command.Wait(); markExited() }()
	signal := func(ending syscall.Signal) {
		_ = command.Process.Signal(ending)
		<-exited.Done()
	}
	return server{
		address: address, peerAddress: address, signal: signal,
		running: func() bool { return exited.Err() == nil },
		log:     func() []byte { content, _ := os.ReadFile(log.Name()); return content },
		stop: func() {
			signal(quit)
			_ = os.RemoveAll(folder)
		},
	}, nil
}

// FreePort returns a loopback port that nothing was using a moment ago.
func FreePort() string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		panic(err)
	}
	defer listener.Close()
	return fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)
}
