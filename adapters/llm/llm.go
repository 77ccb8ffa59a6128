// Package llm asks a language model, with one HTTP request to its provider's API.
//
// Keys and addresses come only from Settings. The providers' own environment variables are never read,
// because the operator may have set them for another program.
package llm

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"agent-gateway/ports"
)

// Settings say which model to ask, and bound each request.
type Settings struct {
	// BaseURL is blank for the provider's own.
	BaseURL   string
	Name      string
	APIKey    string
	Timeout   time.Duration
	MaxTokens int64
}

const largestPrompt = 64 << 10

var errCutShort = errors.New("the reply was cut short or refused")

type model struct {
	settings Settings
	log      *slog.Logger
	send     func(context.Context, Settings, ports.Prompt) (string, error)
}

func (m *model) Name() string { return m.settings.Name }

func (m *model) Complete(ctx context.Context, prompt ports.Prompt) (string, error) {
	if len(prompt.Instructions)+len(prompt.Data) > largestPrompt {
		return "", fmt.Errorf("the prompt is over the limit of %d KB", largestPrompt>>10)
	}
	ctx, cancel := context.WithTimeout(ctx, m.settings.Timeout)
	defer cancel()
	reply, err := m.send(ctx, m.settings, prompt)
	if err != nil {
		reason := safeReason(ctx, err)
		m.log.WarnContext(ctx, "the language model was not used", "reason", reason.Error())
		return "", reason
	}
	return reply, nil
}

// safeReason says why a request failed without quoting the server, whose words may repeat the prompt.
func safeReason(ctx context.Context, err error) error {
	_, refused := errors.AsType[statusError](err)
	switch {
	case ctx.Err() != nil:
		return errors.New("it did not reply in time")
	case refused, errors.Is(err, errCutShort):
		return err
	default:
		return errors.New("it could not be reached, or its reply could not be read")
	}
}
