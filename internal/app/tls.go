package app

import (
	"cmp"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"sync"
	"time"

	"github.com/sabot-games/sabot/internal/base/textfile"
	"github.com/sabot-games/sabot/internal/config"
)

// renewalCheck is how often the certificate is read again, so that a renewed one needs no restart.
const renewalCheck = time.Minute

const largestPEM = 1 << 20

func readCertificate(settings config.Network) (tls.Certificate, error) {
	chain, chainErr := textfile.Read(settings.TLSCertificate, largestPEM)
	key, keyErr := textfile.Read(settings.TLSKey, largestPEM)
	if err := cmp.Or(chainErr, keyErr); err != nil {
		return tls.Certificate{}, err
	}
	return tls.X509KeyPair(chain, key)
}

// withTLS wraps a listener in TLS, with the certificate and key that the settings name.
func withTLS(listener net.Listener, settings config.Network, log *slog.Logger) (net.Listener, error) {
	certificate, err := readCertificate(settings)
	if err != nil {
		return nil, fmt.Errorf("cannot use network.tls_certificate and tls_key: %w", err)
	}
	var mu sync.Mutex
	current := &certificate
	readAt := time.Now()
	latest := func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
		mu.Lock()
		defer mu.Unlock()
		if time.Since(readAt) > renewalCheck {
			readAt = time.Now()
			if renewed, err := readCertificate(settings); err != nil {
				log.Error("the certificate cannot be read again, so the old one stays", "error", err)
			} else {
				current = &renewed
			}
		}
		return current, nil
	}
	return tls.NewListener(listener, &tls.Config{GetCertificate: latest, MinVersion: tls.VersionTLS12}), nil
}
