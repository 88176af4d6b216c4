package cluster

import "github.com/nats-io/nats.go"

// Broker says how to reach NATS. All but the URL are optional paths of files, which are read again at each reconnection.
type Broker struct {
	// URL has the addresses of NATS servers, with commas between them.
	URL string
	// Credentials is a .creds file, with a user's JWT and seed.
	Credentials string
	// Certificate and Key identify this node to a server that verifies its clients.
	Certificate, Key string
	// Authority has the certificates by which the server's own is checked, in place of the system's.
	Authority string
}

func (b Broker) accessOptions() (options []nats.Option) {
	if b.Credentials != "" {
		options = append(options, nats.UserCredentials(b.Credentials))
	}
	if b.Certificate != "" {
		options = append(options, nats.ClientCert(b.Certificate, b.Key))
	}
	if b.Authority != "" {
		options = append(options, nats.RootCAs(b.Authority))
	}
	return options
}
