package rest

import (
	"encoding/json"
	"reflect"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"
	"github.com/google/jsonschema-go/jsonschema"

	"agent-gateway/domain/shared/fault"
	"agent-gateway/domain/shared/money"
)

const securityScheme = "keycloak"

func (s *Server) newAPI() huma.API {
	config := huma.DefaultConfig("Agent Gateway", s.config.Version)
	// The docs page loads outside scripts, and the hook adds $schema to every body.
	config.DocsPath = ""
	config.SchemasPath = ""
	config.CreateHooks = nil
	config.Info.Description = "Read-only access to an Indian investor's portfolio and tax position. " +
		"Amounts are exact decimals in strings; null is unknown."
	config.Servers = []*huma.Server{{URL: s.config.PublicURL}}
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		securityScheme: {Type: "http", Scheme: "bearer", BearerFormat: "JWT"},
	}
	config.Security = []map[string][]string{{securityScheme: {}}}
	for _, number := range []reflect.Type{reflect.TypeFor[money.Decimal](), reflect.TypeFor[money.Amount]()} {
		config.Components.Schemas.RegisterTypeAlias(number, reflect.TypeFor[string]())
	}
	api := humaecho.NewV4(s.Echo, config)
	api.UseMiddleware(func(ctx huma.Context, next func(huma.Context)) {
		c := humaecho.UnwrapV4(ctx)
		next(huma.WithValue(ctx, adviserKey{}, func(refusal *fault.Error) { s.advise(c, refusal) }))
	})
	return api
}

// jsonBody puts a schema of the registry into the OpenAPI document as it is.
func jsonBody(schema *jsonschema.Schema) (map[string]*huma.MediaType, error) {
	text, err := json.Marshal(schema)
	if err != nil {
		return nil, err
	}
	verbatim := &huma.Schema{}
	err = json.Unmarshal(text, &verbatim.Extensions)
	return map[string]*huma.MediaType{"application/json": {Schema: verbatim}}, err
}

func problemResponse(api huma.API) *huma.Response {
	schema := api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[Problem](), true, "")
	return &huma.Response{
		Description: "A refusal or an error",
		Content:     map[string]*huma.MediaType{problemJSON: {Schema: schema}},
	}
}
