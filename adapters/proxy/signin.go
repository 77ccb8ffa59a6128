package proxy

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"runtime"
	"time"

	"github.com/pkg/browser"
	"golang.org/x/oauth2"

	"agent-gateway/domain/shared/fault"
)

func headless() bool {
	hasDesktop := runtime.GOOS == "darwin" || runtime.GOOS == "windows" ||
		os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") != ""
	return !hasDesktop || os.Getenv("SSH_CONNECTION") != ""
}

func (p *Proxy) signIn(ctx context.Context, config oauth2.Config) (*oauth2.Token, error) {
	defer p.pending.Store(nil)
	flow := p.signInByBrowser
	if p.device {
		flow = p.signInByCode
	}
	token, err := flow(ctx, config, oauth2.GenerateVerifier())
	if err != nil {
		return nil, fault.New(fault.Unauthenticated,
			"the sign-in did not finish (%v); run `agent-gateway proxy --login %s` in a terminal", err, p.endpoint)
	}
	return token, nil
}

func (p *Proxy) instruct(format string, args ...any) {
	instruction := fmt.Sprintf(format, args...)
	p.pending.Store(&instruction)
	fmt.Fprintln(p.notices, instruction)
}

func (p *Proxy) signInByCode(ctx context.Context, config oauth2.Config, verifier string) (*oauth2.Token, error) {
	code, err := config.DeviceAuth(ctx, oauth2.S256ChallengeOption(verifier))
	if err != nil {
		return nil, err
	}
	p.instruct("To sign in, open %s on any device. The code is %s.",
		cmp.Or(code.VerificationURIComplete, code.VerificationURI), code.UserCode)
	return config.DeviceAccessToken(ctx, code, oauth2.VerifierOption(verifier))
}

func (p *Proxy) signInByBrowser(ctx context.Context, config oauth2.Config, verifier string) (*oauth2.Token, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	state := rand.Text()
	replies := make(chan url.Values, 1)
	server := &http.Server{Handler: callback(state, replies), ReadHeaderTimeout: 10 * time.Second}
	go server.Serve(listener) //nolint:errcheck // it ends when closed
	defer server.Close()

	config.RedirectURL = "http://" + listener.Addr().String() + "/callback"
	link := config.AuthCodeURL(state, oauth2.S256ChallengeOption(verifier),
		oauth2.SetAuthURLParam("resource", p.endpoint))
	p.instruct("To sign in, open %s if your browser has not.", link)
	// The browser's own output would corrupt the MCP stream.
	browser.Stdout = io.Discard
	browser.Stderr = io.Discard
	go browser.OpenURL(link) //nolint:errcheck // the link is printed as well

	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case reply := <-replies:
		if !reply.Has("code") {
			return nil, fmt.Errorf("it was refused with %q", reply.Get("error"))
		}
		return config.Exchange(ctx, reply.Get("code"), oauth2.VerifierOption(verifier))
	}
}

// callback passes on the first reply that belongs to this sign-in.
func callback(state string, replies chan<- url.Values) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		reply := r.URL.Query()
		if reply.Get("state") != state {
			http.Error(w, "This is not the sign-in that Agent Gateway is waiting for.", http.StatusBadRequest)
			return
		}
		page := "You are signed in to Agent Gateway, and can close this tab.\n"
		if !reply.Has("code") {
			page = "The sign-in was refused. You can close this tab.\n"
		}
		// The page is sent whole before the reply is passed on, because the server closes then.
		w.Header().Set("Content-Length", fmt.Sprint(len(page)))
		fmt.Fprint(w, page)
		_ = http.NewResponseController(w).Flush()
		select {
		case replies <- reply:
		default:
		}
	}
}
