// Package watchdog is the server watching itself: it checks its own program and settings, and records its outages.
package watchdog

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/engine/catalogue"
	"github.com/sabot-games/sabot/internal/records/risk"
	"github.com/sabot-games/sabot/internal/store"
)

// CheckInterval is how often [SelfCheck.Run] should run, if the settings ask for it.
const CheckInterval = 24 * time.Hour

// CheckSubject is the subject of a self-check's line in the audit log.
const CheckSubject = "the program"

// SelfCheck finds out whether the program's file and the settings are still those that the server runs with. It cannot find a program
// that was changed to lie about itself.
type SelfCheck struct {
	Store  *store.Store
	Queue  risk.Queue
	Config *config.Config
	// ConfigPath is empty if the server has no settings file.
	ConfigPath string
	Log        *slog.Logger
	// Server names this process, because the nodes of a cluster share one audit log.
	Server string

	mu sync.Mutex
	// program is the hash that the first check has found.
	program string
	// reloaded is the settings in force, once the file has been read again.
	reloaded config.Written
}

// SelfCheckResult is what a self-check has found.
type SelfCheckResult struct {
	Program  string   `json:"program_sha256" doc:"Of the program's file."`
	Settings string   `json:"settings_sha256" doc:"Of the values that the settings in force have from their file."`
	Faults   []string `json:"faults" doc:"Empty if the check has passed."`
}

// Reloaded tells the check of settings that have been taken over since the start.
func (c *SelfCheck) Reloaded(inForce config.Written) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.reloaded = inForce
}

// Run makes a check, and writes its result into the audit log. A check that fails also raises an alert.
func (c *SelfCheck) Run(ctx context.Context, by string) (SelfCheckResult, error) {
	result, err := c.check(ctx)
	if err != nil {
		return result, err
	}
	detail := fmt.Sprintf("on %s, program %s, settings %s", c.Server, result.Program, result.Settings)
	entry := store.AuditEntry{Actor: by, Action: "pass-self-check", Subject: CheckSubject, Detail: detail}
	if len(result.Faults) == 0 {
		return result, c.Store.Write(ctx, func(tx *store.Tx) error { return tx.Log(entry) })
	}
	faults := strings.Join(result.Faults, " ")
	c.Log.Error("the self-check has failed", "faults", faults)
	entry.Action = "fail-self-check"
	entry.Detail += ". " + faults
	finding := risk.Finding{
		Kind: risk.SelfCheck, Subject: CheckSubject, At: store.Now(), Summary: faults, Evidence: []risk.Evidence{{Text: entry.Detail}},
	}
	return result, c.Store.Write(ctx, func(tx *store.Tx) error { return errors.Join(tx.Log(entry), c.Queue.Raise(tx, finding)) })
}

func (c *SelfCheck) check(ctx context.Context) (SelfCheckResult, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	inForce := c.reloaded
	if inForce == nil {
		inForce = c.Config.Written
	}
	// fmt prints a map in the order of its keys.
	result := SelfCheckResult{Settings: fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q", inForce))), Faults: []string{}}
	fault := func(format string, args ...any) { result.Faults = append(result.Faults, fmt.Sprintf(format, args...)) }

	var err error
	result.Program, err = ProgramHash()
	c.program = cmp.Or(c.program, strings.ToLower(c.Config.Compliance.ProgramSHA256), result.Program)
	if err != nil {
		fault("The program's file cannot be read: %v.", err)
	} else if result.Program != c.program {
		fault("The program's file has changed: its hash was %s.", c.program)
	}
	if file, err := config.Load(c.ConfigPath); err != nil {
		fault("The settings file cannot be used: %v.", err)
	} else if changes := file.Written.ChangesSince(inForce); len(changes) > 0 && c.ConfigPath != "" {
		fault("The settings file differs from the settings in force, first in %s.", changes[0][0])
	}
	entries, err := store.Get(ctx, c.Store, catalogue.Entries)
	for _, entry := range entries {
		if _, err := entry.Table(c.Config); err != nil && !entry.IsClosed() {
			fault("The stored settings of table %s are wrong: %v.", entry.ID, err)
		}
	}
	return result, err
}

// ProgramHash returns the SHA-256 of the file that this program was started from, as it is on the disk now.
func ProgramHash() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}

// AdmitProgram refuses to run as another program than the one that the settings name, if they name one.
func AdmitProgram(settings config.Compliance) error {
	if settings.ProgramSHA256 == "" {
		return nil
	}
	hash, err := ProgramHash()
	if err == nil && !strings.EqualFold(hash, settings.ProgramSHA256) {
		err = fmt.Errorf("this program's SHA-256 is %s, and compliance.program_sha256 asks for another", hash)
	}
	return err
}
