package llm

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"

	"agent-gateway/ports"
)

// OpenAI returns a model at OpenAI, or at any server with its chat completions API, such as llama.cpp or Ollama.
func OpenAI(settings Settings, log *slog.Logger) ports.Model {
	return &model{settings: settings, log: log, send: sendToOpenAI}
}

type openAIReply struct {
	Choices []struct {
		FinishReason string `json:"finish_reason"`
		Message      struct {
			Content string `json:"content"`
		} `json:"message"`
	} `json:"choices"`
}

func sendToOpenAI(ctx context.Context, settings Settings, prompt ports.Prompt) (string, error) {
	chat := endpoint{
		baseURL: cmp.Or(settings.BaseURL, "https://api.openai.com/v1"),
		path:    "chat/completions",
		header:  http.Header{},
	}
	if settings.APIKey != "" {
		chat.header.Set("Authorization", "Bearer "+settings.APIKey)
	}
	request := object{
		"model":                 settings.Name,
		"max_completion_tokens": settings.MaxTokens,
		"messages": []object{
			{"role": "system", "content": prompt.Instructions},
			{"role": "user", "content": string(prompt.Data)},
		},
	}
	if prompt.Shape != nil {
		request["response_format"] = object{
			"type":        "json_schema",
			"json_schema": object{"name": "reply", "schema": prompt.Shape},
		}
	}

	var reply openAIReply
	if err := chat.post(ctx, request, &reply); err != nil {
		return "", err
	}
	if len(reply.Choices) == 0 || reply.Choices[0].FinishReason != "stop" {
		return "", errCutShort
	}
	return reply.Choices[0].Message.Content, nil
}
