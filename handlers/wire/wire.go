// Package wire is what every family of routes shares: reading a request, and writing an answer or an error.
package wire

import "time"

// TransferTimeout is how long the owner's file may take to go up or come down.
const TransferTimeout = 10 * time.Minute

// The most bytes in a request.
const (
	MaxHeader    = 64 << 10
	MaxBody      = 16 << 10
	MaxBatchBody = 512 << 10 // 100 of the longest Chinese paths, percent-encoded
)
