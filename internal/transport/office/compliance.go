package office

import (
	"path/filepath"
	"time"

	"github.com/sabot-games/sabot/internal/engine/watchdog"
	"github.com/sabot-games/sabot/internal/records/checkpoint"
	"github.com/sabot-games/sabot/internal/records/risk"
	"github.com/sabot-games/sabot/internal/store"
)

const (
	compliancePath  = Path + "/compliance"
	selfChecksShown = 10
)

type compliancePage struct {
	Version    string
	HasSeedKey bool
	Register   string
	SelfChecks []store.AuditEntry
	// Alerts has the open alerts about the server itself. They stay when another node's self-check passes.
	Alerts []risk.Alert
	// Signer is empty unless the server writes checkpoints. IsLate is true if it has missed one.
	Signer       checkpoint.Signer
	Checkpoint   string
	CheckpointAt time.Time
	IsLate       bool
}

func (o *Office) compliance(v visit) (answer, error) {
	page := compliancePage{Version: o.Version, HasSeedKey: o.Store.HasSeedKey()}
	if o.Protection.Register != nil {
		page.Register = o.Protection.Register.Path
	}
	if keeper := o.Checkpoints; keeper != nil {
		page.Signer = checkpoint.SignerOf(keeper.Key)
		page.Checkpoint, page.CheckpointAt = keeper.Latest()
		page.Checkpoint = filepath.Base(page.Checkpoint)
		page.IsLate = time.Since(page.CheckpointAt) > 2*keeper.Interval+time.Minute
	}
	err := o.Store.Read(v.Context(), page.read)
	return show("compliance", "Compliance", page), err
}

func (p *compliancePage) read(tx *store.Tx) error {
	for _, kind := range []risk.Kind{risk.SelfCheck, risk.LostRegister} {
		open, err := risk.Alerts(tx, risk.Filter{Kind: kind, OnlyOpen: true}, 0, pageLength)
		if err != nil {
			return err
		}
		p.Alerts = append(p.Alerts, open...)
	}
	checks, err := tx.AuditEntriesAfter(0, watchdog.CheckSubject)
	p.SelfChecks = checks[:min(len(checks), selfChecksShown)]
	return err
}

func (o *Office) checkSelf(v visit) (answer, error) {
	_, err := o.SelfCheck.Run(v.Context(), v.who.Name)
	return answer{goTo: compliancePath}, err
}
