//go:build e2e

package services

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"golang.org/x/oauth2"
)

// The administrator of Keycloak's master realm.
const (
	AdminUsername = "admin"
	AdminPassword = "throwaway"
)

// Keycloak is a server in production mode. It takes its name from each request,
// so a test may put it behind an address of its own.
type Keycloak struct{ server }

// StartKeycloak returns once the administrator can sign in.
func StartKeycloak(database *Postgres) (*Keycloak, error) {
	if err := database.Execute("CREATE DATABASE keycloak"); err != nil {
		return nil, err
	}
	env := map[string]string{
		"KC_DB": "postgres", "KC_DB_URL": "jdbc:postgresql://" + database.peerAddress + "/keycloak",
		"KC_DB_USERNAME": "postgres", "KC_DB_PASSWORD": postgresPassword,
		"KC_BOOTSTRAP_ADMIN_USERNAME": AdminUsername, "KC_BOOTSTRAP_ADMIN_PASSWORD": AdminPassword,
		"KC_HTTP_ENABLED": "true", "KC_HOSTNAME_STRICT": "false", "KC_CACHE": "local", "KC_HEALTH_ENABLED": "true",
		// The optimising compiler costs more than it saves in so short a run.
		"JAVA_OPTS_APPEND": "-XX:TieredStopAtLevel=1",
	}
	var k Keycloak
	var err error
	if asProcesses() {
		k.server, err = keycloakProcess(env)
	} else {
		k.server, err = startContainer(cmp.Or(os.Getenv("E2E_KEYCLOAK_IMAGE"), "quay.io/keycloak/keycloak:26.7.3"),
			"8080", env, "start")
	}
	if err != nil {
		return nil, err
	}
	return &k, k.await(func() error { _, err := k.Admin(); return err })
}

func keycloakProcess(env map[string]string) (server, error) {
	folder, err := os.MkdirTemp("", "keycloak")
	if err != nil {
		return server{}, err
	}
	port := FreePort()
	command := exec.Command(filepath.Join(os.Getenv("E2E_KEYCLOAK_HOME"), "bin", "kc.sh"), "start", "--optimized",
		"--http-host=127.0.0.1", "--http-port="+port, "--http-management-port="+FreePort())
	command.Env = os.Environ()
	for name, value := range env {
		command.Env = append(command.Env, name+"="+value)
	}
	return startProcess(command, "127.0.0.1:"+port, folder, syscall.SIGTERM)
}

// URL is the server's address, without a closing slash.
func (k *Keycloak) URL() string { return "http://" + k.address }

// OwnURL is where the server reaches itself.
func (k *Keycloak) OwnURL() string {
	_, port, _ := net.SplitHostPort(k.peerAddress)
	return "http://127.0.0.1:" + port
}

// Admin returns a client for the admin API.
func (k *Keycloak) Admin() (*http.Client, error) {
	config := oauth2.Config{ClientID: "admin-cli", Endpoint: oauth2.Endpoint{
		TokenURL: k.URL() + "/realms/master/protocol/openid-connect/token", AuthStyle: oauth2.AuthStyleInParams,
	}}
	ctx := context.WithValue(context.Background(), oauth2.HTTPClient, &http.Client{Timeout: 2 * time.Minute})
	token, err := config.PasswordCredentialsToken(ctx, AdminUsername, AdminPassword)
	if err != nil {
		return nil, err
	}
	return config.Client(ctx, token), nil
}
