package ask_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/internal/gatewaytest"
)

func TestABrokerIsKnownByItsAccountAlone(t *testing.T) {
	g := gatewaytest.New(t)
	g.Import("date,type,account,symbol,quantity,price\n2024-05-02,BUY,finzo-Q123,PUMPS,1,10\n2024-05-02,BUY,other,VALVES,1,10\n")
	assert.Contains(t, g.Run("ask", "what do I hold in finzo"), `{"account":"finzo-Q123"}`)
}
