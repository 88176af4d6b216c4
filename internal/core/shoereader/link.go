package shoereader

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
)

// Link is how a shoe is connected. The zero value means that a table has no such shoe.
type Link struct {
	// Address is the host and port of a serial-to-TCP box. It is empty for a serial port.
	Address string
	// Port is the name of a serial port, and Baud is its speed.
	Port string
	Baud int
}

var (
	hostAndPort = regexp.MustCompile(`^(?:[0-9A-Za-z._-]{1,253}|\[[0-9A-Fa-f:.]{2,45}\]):([0-9]+)$`)
	serialPort  = regexp.MustCompile(`^(/[0-9A-Za-z./:_+-]{1,200}|COM[0-9]{1,3})$`)
)

// ParseLink reads "tcp://host:port", or "serial://" and a port's name. Its error completes a sentence that starts with the
// name of the setting.
func ParseLink(text string, baud int) (Link, error) {
	scheme, rest, _ := strings.Cut(text, "://")
	switch {
	case scheme == "serial" && serialPort.MatchString(rest):
		return Link{Port: rest, Baud: baud}, nil
	case scheme == "tcp" && isHostAndPort(rest):
		return Link{Address: rest}, nil
	}
	return Link{}, errors.New("must be written like tcp://192.168.1.20:4001 with a port up to 65535, serial:///dev/ttyUSB0 or serial://COM3")
}

func isHostAndPort(address string) bool {
	parts := hostAndPort.FindStringSubmatch(address)
	if parts == nil {
		return false
	}
	port, err := strconv.ParseUint(parts[1], 10, 16)
	return err == nil && port > 0
}

// String returns the link as the setting has it.
func (l Link) String() string {
	if l.Port != "" {
		return "serial://" + l.Port
	}
	return "tcp://" + l.Address
}
