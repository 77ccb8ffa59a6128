package llm

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"strings"

	"agent-gateway/ports"
)

// Anthropic returns a model at Anthropic, or at any server with its Messages API.
func Anthropic(settings Settings, log *slog.Logger) ports.Model {
	return &model{settings: settings, log: log, send: sendToAnthropic}
}

type anthropicReply struct {
	StopReason string `json:"stop_reason"`
	Content    []struct {
		Text string `json:"text"`
	} `json:"content"`
}

func sendToAnthropic(ctx context.Context, settings Settings, prompt ports.Prompt) (string, error) {
	messages := endpoint{
		baseURL: cmp.Or(settings.BaseURL, "https://api.anthropic.com"),
		path:    "v1/messages",
		header:  http.Header{"Anthropic-Version": {"2023-06-01"}},
	}
	if settings.APIKey != "" {
		messages.header.Set("X-Api-Key", settings.APIKey)
	}
	request := object{
		"model":      settings.Name,
		"max_tokens": settings.MaxTokens,
		"system":     textBlocks(prompt.Instructions),
		"messages":   []object{{"role": "user", "content": textBlocks(string(prompt.Data))}},
	}
	if prompt.Shape != nil {
		request["output_config"] = object{"format": object{"type": "json_schema", "schema": prompt.Shape}}
	}

	var reply anthropicReply
	if err := messages.post(ctx, request, &reply); err != nil {
		return "", err
	}
	if reply.StopReason != "end_turn" {
		return "", errCutShort
	}
	var text strings.Builder
	for _, block := range reply.Content {
		text.WriteString(block.Text)
	}
	return text.String(), nil
}

func textBlocks(text string) []object { return []object{{"type": "text", "text": text}} }
