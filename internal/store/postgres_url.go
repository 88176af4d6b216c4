package store

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
)

const connectLimit = 5 * time.Second

// A URL can have any option that psql takes. The driver does not know all of them, and would send the rest to the server,
// which refuses them. This file applies those, or says which one cannot be applied.

// ignoredOptions change nothing that Sabot or whoever runs it can depend on.
var ignoredOptions = []string{
	"client_encoding", "fallback_application_name", "gssdelegation", "gsslib", "load_balance_hosts", "sslcompression",
}

// unsupportedOptions would make a connection safer, so they must not be ignored. Each is listed with the values
// that are accepted, because they require nothing.
var unsupportedOptions = map[string][]string{
	"gssencmode": {"", "disable", "prefer"}, "requiressl": {"", "0"}, "requirepeer": {""}, "sslcrl": {""}, "sslcrldir": {""},
}

var tlsVersions = map[string]uint16{
	"": 0, "tlsv1": tls.VersionTLS10, "tlsv1.1": tls.VersionTLS11, "tlsv1.2": tls.VersionTLS12, "tlsv1.3": tls.VersionTLS13,
}

// clientOptions are the URL's options that the driver does not know. Any that is still in the map is sent to the server, so
// take deletes the option that it returns.
type clientOptions map[string]string

func (o clientOptions) take(name string) string {
	defer delete(o, name)
	return o[name]
}

// takeNumber returns the fallback for an option that is missing.
func (o clientOptions) takeNumber(name string, fallback int) (int, error) {
	text := o.take(name)
	if text == "" {
		return fallback, nil
	}
	number, err := strconv.ParseInt(text, 10, 32)
	if err != nil {
		return 0, fmt.Errorf("%s must be a whole number", name)
	}
	return int(number), nil
}

func parseURL(url string) (*pgx.ConnConfig, error) {
	settings, err := pgx.ParseConfig(url)
	if err != nil {
		// The library's message quotes the URL, and cannot always tell its password.
		return nil, errors.New("the database's URL cannot be read: it has the form postgres://user:password@host:5432/name")
	}
	if settings.ConnectTimeout == 0 {
		settings.ConnectTimeout = connectLimit
	}
	options := clientOptions(settings.RuntimeParams)
	for _, name := range ignoredOptions {
		options.take(name)
	}
	err = errors.Join(
		refuseUnsupported(options),
		applyKeepalives(settings, options),
		applyTLSVersions(settings, options),
		applyHostAddresses(settings, options),
	)
	if err != nil {
		return nil, fmt.Errorf("in the database's URL, %w", err)
	}
	return settings, nil
}

func refuseUnsupported(options clientOptions) error {
	for name, harmless := range unsupportedOptions {
		if !slices.Contains(harmless, options.take(name)) {
			return fmt.Errorf("%s asks for something that Sabot's driver cannot do: protect the connection with sslmode=verify-full", name)
		}
	}
	return nil
}

func applyKeepalives(settings *pgx.ConnConfig, options clientOptions) error {
	enabled, enabledErr := options.takeNumber("keepalives", 1)
	idle, idleErr := options.takeNumber("keepalives_idle", 0)
	interval, intervalErr := options.takeNumber("keepalives_interval", 0)
	count, countErr := options.takeNumber("keepalives_count", 0)
	dialer := &net.Dialer{Timeout: settings.ConnectTimeout}
	if enabled == 0 {
		dialer.KeepAlive = -1
	} else {
		// Zero means the default, here as for psql.
		dialer.KeepAliveConfig = net.KeepAliveConfig{
			Enable: true, Idle: time.Duration(idle) * time.Second, Interval: time.Duration(interval) * time.Second, Count: count,
		}
	}
	settings.DialFunc = dialer.DialContext
	return errors.Join(enabledErr, idleErr, intervalErr, countErr)
}

func applyTLSVersions(settings *pgx.ConnConfig, options clientOptions) error {
	least, knowsLeast := tlsVersions[strings.ToLower(options.take("ssl_min_protocol_version"))]
	most, knowsMost := tlsVersions[strings.ToLower(options.take("ssl_max_protocol_version"))]
	if !knowsLeast || !knowsMost {
		return errors.New("ssl_min_protocol_version and ssl_max_protocol_version take a version such as TLSv1.3")
	}
	configs := []*tls.Config{settings.TLSConfig}
	for _, fallback := range settings.Fallbacks {
		configs = append(configs, fallback.TLSConfig)
	}
	for _, config := range configs {
		if config != nil {
			config.MinVersion, config.MaxVersion = least, most
		}
	}
	return nil
}

// applyHostAddresses connects to the addresses in hostaddr. The names of the hosts then only serve to check their certificates.
func applyHostAddresses(settings *pgx.ConnConfig, options clientOptions) error {
	given := options.take("hostaddr")
	if given == "" {
		return nil
	}
	// With sslmode=prefer, the driver lists each host twice.
	hosts := []string{settings.Host}
	for _, fallback := range settings.Fallbacks {
		hosts = append(hosts, fallback.Host)
	}
	hosts = slices.Compact(hosts)
	addresses := strings.Split(given, ",")
	// A URL without a host gets the folder of a Unix socket from the driver.
	if len(addresses) != len(hosts) || strings.HasPrefix(settings.Host, "/") {
		return errors.New("hostaddr needs one address for each host name: name the hosts, or give the addresses in their place")
	}
	settings.LookupFunc = func(_ context.Context, host string) ([]string, error) {
		return []string{addresses[slices.Index(hosts, host)]}, nil
	}
	return nil
}
