package llm

import (
	"context"
	"log/slog"
	"strings"

	"github.com/anthropics/anthropic-sdk-go"
	"github.com/anthropics/anthropic-sdk-go/option"

	"agent-gateway/ports"
)

// Anthropic returns a model at Anthropic, or at any server with its Messages API.
func Anthropic(settings Settings, log *slog.Logger) ports.Model {
	options := []option.RequestOption{
		option.WithEnvironmentProduction(),
		option.WithHTTPClient(direct()),
		option.WithMiddleware(bounded),
		option.WithMaxRetries(0),
		option.WithRequestTimeout(settings.Timeout),
	}
	if settings.BaseURL != "" {
		options = append(options, option.WithBaseURL(settings.BaseURL))
	}
	if settings.APIKey != "" {
		options = append(options, option.WithAPIKey(settings.APIKey))
	}
	messages := anthropic.NewMessageService(options...)
	return &model{settings, log, func(ctx context.Context, prompt ports.Prompt) (string, error) {
		request := anthropic.MessageNewParams{
			Model:     settings.Name,
			System:    []anthropic.TextBlockParam{{Text: prompt.Instructions}},
			Messages:  []anthropic.MessageParam{anthropic.NewUserMessage(anthropic.NewTextBlock(string(prompt.Data)))},
			MaxTokens: settings.MaxTokens,
		}
		if prompt.Shape != nil {
			request.OutputConfig.Format = anthropic.JSONOutputFormatParam{Schema: prompt.Shape}
		}
		reply, err := messages.New(ctx, request)
		if err != nil {
			return "", err
		}
		if reply == nil || reply.StopReason != anthropic.StopReasonEndTurn {
			return "", errCutShort
		}
		var text strings.Builder
		for _, block := range reply.Content {
			text.WriteString(block.Text)
		}
		return text.String(), nil
	}}
}
