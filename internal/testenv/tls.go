package testenv

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

// StartRedisWithTLS starts a server that wants TLS and a password. Trust it with Roots or CertificateFile.
func StartRedisWithTLS(t testing.TB) *Redis {
	t.Helper()
	file := CertificateFile(t)
	return startServer(t, []string{Program(t, "redis-server")}, url.URL{Scheme: "rediss", User: url.UserPassword("", password)},
		"--tls-cert-file", file, "--tls-key-file", file, "--tls-auth-clients", "no", "--requirepass", password)
}

// CertificateFile is the value for SSL_CERT_FILE.
func CertificateFile(t testing.TB) string {
	t.Helper()
	return writeFile(t, "loopback.pem", certificate())
}

// Roots trusts the servers that StartRedisWithTLS starts.
func Roots() *x509.CertPool {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(certificate())
	return roots
}

// certificate is a self-signed one for 127.0.0.1, followed by its key.
var certificate = sync.OnceValue(func() []byte {
	key := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	template := &x509.Certificate{
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotBefore:   time.Now().Add(-time.Hour),
		NotAfter:    time.Now().Add(24 * time.Hour),
	}
	return append(
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(key))})...,
	)
})

func writeFile(t testing.TB, name string, content []byte) (path string) {
	path = filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
