package fault

import (
	"errors"
	"slices"
)

// The outages: why the store or the log fails for a while. Each passes without a restart, and the same request then works.
var (
	ErrDatabaseDown = New(Unavailable, "the gateway's database does not answer; try again shortly")
	ErrDatabaseBusy = New(Unavailable,
		"another change has kept the database to itself for too long; try again when it has finished")
	ErrDiskFull = Coded(Unavailable, "DISK_FULL",
		"the database's disk is full or cannot be written; make room on it and try again")
	ErrAuditUnwritable = Coded(Unavailable, "AUDIT_UNAVAILABLE",
		"the gateway cannot write its audit log, so it takes no calls; make room for the log and try again")
)

// IsOutage reports whether err holds one of the outages.
func IsOutage(err error) bool {
	outages := []error{ErrDatabaseDown, ErrDatabaseBusy, ErrDiskFull, ErrAuditUnwritable}
	return slices.ContainsFunc(outages, func(outage error) bool { return errors.Is(err, outage) })
}

// IsOurs reports whether the gateway itself failed.
// Such an error says nothing about the request, and its cause belongs in the log.
func IsOurs(err error) bool { return Is(err, Internal) || IsOutage(err) }
