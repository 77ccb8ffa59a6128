//go:build wireinject

package bootstrap

import (
	"github.com/google/wire"

	"agent-gateway/application/acquiring"
	"agent-gateway/application/instruments"
	"agent-gateway/application/research"
	"agent-gateway/ports"
)

// researchSet is research's part of the Wire graph.
var researchSet = wire.NewSet(
	researchSettings, trafficPolicy, acquiring.NewGate, wire.Bind(new(ports.ProviderGate), new(*acquiring.Gate)),
	openProviders, yahooClient, nseClient, symbolDirectories, savedFileReaders,
	acquiring.NewGrants, acquiring.NewGateway, acquiring.NewMonitor, acquirer, acquireHandler,
	interests, instruments.NewCatalog, research.NewLibrary, ensurePolicy, research.NewEnsurer, research.NewSavedFiles,
)
