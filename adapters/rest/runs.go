package rest

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"agent-gateway/application/registry"
	"agent-gateway/application/runs"
	"agent-gateway/application/users/authentication"
	"agent-gateway/domain/shared/run"
)

const runsPath = APIPath + "/runs"

// RunRequest asks for a run.
type RunRequest struct {
	Capability string          `json:"capability"`
	Arguments  json.RawMessage `json:"arguments,omitempty" doc:"One JSON object"`
	Mode       run.Mode        `json:"mode,omitzero" required:"false" enum:"OBSERVE_ONLY"`
}

type startRun struct {
	Key  string `header:"Idempotency-Key" doc:"Asking again with the same key gives the same run"`
	Body RunRequest
}

type runReply struct {
	Location string `header:"Location"`
	Body     run.Run
}

type runPath struct {
	ID string `path:"id"`
}

// RunRoutes starts runs and reports on them.
func RunRoutes(capabilities *registry.Registry, service *runs.Runs) Routes {
	return func(api huma.API) {
		huma.Register(api, huma.Operation{
			OperationID:   "start_run",
			Method:        http.MethodPost,
			Path:          runsPath,
			DefaultStatus: http.StatusAccepted,
			MaxBodyBytes:  MaxBodyBytes,
			Summary:       "Start a run, which can only observe",
			Description:   describeRuns(capabilities.Runs()),
		}, func(ctx context.Context, request *startRun) (*runReply, error) {
			caller, err := authentication.CallerOf(ctx)
			if err != nil {
				return nil, err
			}
			started, err := service.Start(ctx, caller, runs.Request{
				Capability: request.Body.Capability,
				Arguments:  request.Body.Arguments,
				Key:        request.Key,
			})
			return &runReply{Location: runsPath + "/" + started.ID, Body: started}, err
		})
		huma.Register(api, huma.Operation{
			OperationID: "get_run",
			Method:      http.MethodGet,
			Path:        runsPath + "/{id}",
			Summary:     "A run's progress and, once it has finished, its result",
		}, func(ctx context.Context, request *runPath) (*struct{ Body run.Run }, error) {
			caller, err := authentication.CallerOf(ctx)
			if err != nil {
				return nil, err
			}
			found, err := service.Get(ctx, caller, request.ID)
			return &struct{ Body run.Run }{found}, err
		})
	}
}

// describeRuns gives each capability a paragraph of Markdown.
func describeRuns(capabilities []*registry.Capability) string {
	paragraphs := make([]string, len(capabilities))
	for i, c := range capabilities {
		arguments := strings.Join(c.InputSchema().PropertyOrder, ", ")
		paragraphs[i] = fmt.Sprintf("`%s` (scope `%s`; arguments %s): %s", c.Name, c.Scope, arguments, c.Description)
	}
	return strings.Join(paragraphs, "\n\n")
}
