package rest

import (
	"context"
	"encoding/json"
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"agent-gateway/application/registry"
	"agent-gateway/application/research"
	"agent-gateway/application/users/authentication"
	"agent-gateway/domain/research/readiness"
	"agent-gateway/domain/research/scoring"
	"agent-gateway/domain/shared/access"
)

const researchPath = "/api/v1/research"

// InstrumentPath is embedded in the request of a route about one company.
type InstrumentPath struct {
	ID string `path:"id" doc:"The instrument's id, symbol, ISIN or name"`
}

type ensureRequest struct {
	InstrumentPath
	Body *struct {
		Requirements []string `json:"requirements,omitempty" doc:"Ids of requirements or areas; default all"`
	}
}

type analysisRequest struct {
	InstrumentPath
	Body *struct {
		AllowPartial bool `json:"allowPartial,omitempty"`
	}
}

// ResearchRoutes serves readiness, ensure and analysis, with their fields in camelCase.
func ResearchRoutes(tools *registry.Registry, ensurer *research.Ensurer) Routes {
	call := func(ctx context.Context, tool string, query any) (*camelReply, error) {
		caller, err := authentication.CallerOf(ctx)
		if err != nil {
			return nil, err
		}
		arguments, _ := json.Marshal(query) // strings and a bool
		result, err := tools.Call(ctx, caller, tool, arguments)
		if err != nil {
			return nil, err
		}
		return inCamelCase(result.Value)
	}
	return func(api huma.API) {
		huma.Register(api, camelOperation[readiness.Report](api, http.MethodGet, "/readiness/{id}", "get_readiness",
			"Whether the stored research is enough to analyse", access.ResearchRead,
		), func(ctx context.Context, request *InstrumentPath) (*camelReply, error) {
			return call(ctx, research.ReadinessToolName, research.Subject{Instrument: request.ID})
		})

		huma.Register(api,
			camelOperation[research.Ensured](api, http.MethodPost, "/readiness/{id}/ensure", "ensure_readiness",
				"Acquire what is missing or stale", access.ResearchRun,
			), func(ctx context.Context, request *ensureRequest) (*camelReply, error) {
				caller, err := authentication.CallerOf(ctx)
				if err != nil {
					return nil, err
				}
				var target research.Target
				if request.Body != nil {
					target.Requirements = request.Body.Requirements
				}
				ensured, err := ensurer.EnsureFor(ctx, caller, request.ID, target)
				if err != nil {
					return nil, err
				}
				return inCamelCase(ensured)
			})

		huma.Register(api, camelOperation[scoring.Analysis](api, http.MethodPost, "/analysis/{id}", "get_analysis",
			"Score a company from its stored research", access.ResearchRead,
		), func(ctx context.Context, request *analysisRequest) (*camelReply, error) {
			return call(ctx, research.AnalysisToolName, research.AnalysisQuery{
				Subject:      research.Subject{Instrument: request.ID},
				AllowPartial: request.Body != nil && request.Body.AllowPartial,
			})
		})
	}
}

func camelOperation[Result any](api huma.API, method, path, id, summary string, scope access.Scope) huma.Operation {
	return huma.Operation{
		OperationID: id, Method: method, Path: researchPath + path, Summary: summary, MaxBodyBytes: MaxBodyBytes,
		Security: []map[string][]string{{securityScheme: {string(scope)}}},
		Responses: map[string]*huma.Response{
			"200":     {Description: "The result", Content: camelBody(reflect.TypeFor[Result]())},
			"default": problemResponse(api),
		},
	}
}
