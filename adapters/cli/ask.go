package cli

import (
	"context"
	"encoding/json"
	"strings"

	"agent-gateway/application/ask"
)

type askCommand struct {
	Question []string `arg:"" help:"In your own words, such as: what if I sold 100 INFY"`
	JSON     bool     `help:"Print the tool's result."`
	AsUser
}

func (c *askCommand) Run(ctx context.Context, console *Console, services *Services) error {
	arguments, err := json.Marshal(ask.Question{Question: strings.Join(c.Question, " ")})
	if err != nil {
		return err
	}
	result, err := c.callTool(ctx, console, services, ask.ToolName, arguments)
	if err != nil {
		return err
	}
	if c.JSON {
		return console.printJSON(result.Value)
	}
	answer := result.Value.(ask.Answer)
	console.printf("%s\n", answer.Answer)
	label := "Source"
	if answer.Status == ask.NeedsInput {
		label = "Would call"
	}
	for _, source := range answer.Sources {
		arguments, err := json.Marshal(source.Arguments)
		if err != nil {
			return err
		}
		console.printf("  %s: %s %s\n", label, source.Tool, string(arguments))
	}
	if answer.WordedBy != "" {
		console.printf("  Worded by: %s\n", answer.WordedBy)
	}
	return nil
}
