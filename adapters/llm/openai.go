package llm

import (
	"context"
	"log/slog"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/shared"

	"agent-gateway/ports"
)

// OpenAI returns a model at OpenAI, or at any server with its chat completions API, such as llama.cpp or Ollama.
func OpenAI(settings Settings, log *slog.Logger) ports.Model {
	options := []option.RequestOption{
		option.WithEnvironmentProduction(),
		option.WithHTTPClient(direct()),
		option.WithMiddleware(bounded),
		option.WithMaxRetries(0),
	}
	if settings.BaseURL != "" {
		options = append(options, option.WithBaseURL(settings.BaseURL))
	}
	if settings.APIKey != "" {
		options = append(options, option.WithAPIKey(settings.APIKey))
	}
	chat := openai.NewChatCompletionService(options...)
	return &model{settings, log, func(ctx context.Context, prompt ports.Prompt) (string, error) {
		request := openai.ChatCompletionNewParams{
			Model: settings.Name,
			Messages: []openai.ChatCompletionMessageParamUnion{
				openai.SystemMessage(prompt.Instructions), openai.UserMessage(string(prompt.Data)),
			},
			MaxCompletionTokens: openai.Int(settings.MaxTokens),
		}
		if prompt.Shape != nil {
			request.ResponseFormat.OfJSONSchema = &shared.ResponseFormatJSONSchemaParam{
				JSONSchema: shared.ResponseFormatJSONSchemaJSONSchemaParam{Name: "reply", Schema: prompt.Shape},
			}
		}
		reply, err := chat.New(ctx, request)
		if err != nil {
			return "", err
		}
		if reply == nil || len(reply.Choices) == 0 || reply.Choices[0].FinishReason != "stop" {
			return "", errCutShort
		}
		return reply.Choices[0].Message.Content, nil
	}}
}
