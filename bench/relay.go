package main

import (
	"context"
	"net"
	"slices"
	"time"
)

// startRelay returns an address that leads to a server and back in the given time, until ctx ends.
func startRelay(ctx context.Context, server string, roundTrip time.Duration) (string, error) {
	listener, err := net.Listen("tcp", loopback+":0")
	if err != nil {
		return "", err
	}
	context.AfterFunc(ctx, func() { listener.Close() })
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			upstream, err := net.Dial("tcp", server)
			if err != nil {
				client.Close()
				continue
			}
			go carry(client, upstream, roundTrip/2)
			go carry(upstream, client, roundTrip/2)
		}
	}()
	return listener.Addr().String(), nil
}

// carry delays each packet without holding up those behind it.
func carry(from, to net.Conn, delay time.Duration) {
	type packet struct {
		data []byte
		due  time.Time
	}
	underWay := make(chan packet, 256)
	defer close(underWay)
	go func() {
		defer to.Close()
		for p := range underWay {
			time.Sleep(time.Until(p.due))
			_, _ = to.Write(p.data) // the other direction notices a closed connection
		}
	}()
	for buffer := make([]byte, 64<<10); ; {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		underWay <- packet{slices.Clone(buffer[:n]), time.Now().Add(delay)}
	}
}
