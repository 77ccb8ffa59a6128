// Package truth holds only tests. They make up an investor's history, give the gateway less than all of it,
// and require that every result is true or PARTIAL, and that truthful answers to its gaps lead to the true figures.
//
// To try more histories than CI does:
//
//	go test ./application/fixes/truth -histories 20
package truth
