package staff

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/pquerna/otp/hotp"
	"github.com/pquerna/otp/totp"
	"golang.org/x/text/unicode/norm"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/people/tokens"
	"github.com/sabot-games/sabot/internal/store"
)

// The second factor is a six-digit code from an authenticator app (TOTP, RFC 6238). Recovery codes stand in for a lost phone.
const (
	secondsPerCode     = 30
	recoveryCodes      = 10
	recoveryCodeLength = 12
	// mostWrongCodes in a row lock the app's codes, since a million could otherwise be tried in time. A recovery code unlocks them.
	mostWrongCodes = 10
)

var (
	errCodeNeeded   = refusal.UnknownSender("code_needed", "Enter the code from your authenticator app, or a recovery code.")
	errWrongCode    = refusal.UnknownSender("wrong_code", "The code is wrong, or has been used.")
	errCodesLocked  = refusal.UnknownSender("codes_locked", "Too many wrong codes. Use a recovery code, or ask an admin for a reset.")
	errFactorNeeded = refusal.Forbidden("second_factor_needed", "This server requires a second factor. Set one up first.")
)

// factor is a row of the table second_factors. It is the zero value for someone who has none.
type factor struct {
	secret string
	// isConfirmed is false until the first code has shown that the app has the secret.
	isConfirmed bool
	// lastStep is the number of the last code that was accepted. A code works only once.
	lastStep   int64
	wrongCodes int
	// recoveryHashes has the recovery codes that are still unused.
	recoveryHashes []string
}

func factorOf(tx *store.Tx, id int64) (f factor, _ error) {
	const query = `SELECT secret, is_confirmed, last_step, wrong_codes, recovery FROM second_factors WHERE staff_id = ?`
	err := tx.One(query, []any{id}, &f.secret, &f.isConfirmed, &f.lastStep, &f.wrongCodes, store.JSONColumn(&f.recoveryHashes))
	return f, store.IgnoreNotFound(err)
}

func (f *factor) save(tx *store.Tx, id int64) error {
	const query = `INSERT INTO second_factors (staff_id, secret, is_confirmed, last_step, wrong_codes, recovery) VALUES (?, ?, ?, ?, ?, ?)`
	recovery, err := json.Marshal(f.recoveryHashes)
	return errors.Join(err, deleteFactor(tx, id), tx.Exec(query, id, f.secret, f.isConfirmed, f.lastStep, f.wrongCodes, string(recovery)))
}

func deleteFactor(tx *store.Tx, id int64) error {
	// The command line also works on a database of format 1, which has no second factors.
	if isOutdated, err := tx.IsOutdated(); err != nil || isOutdated {
		return err
	}
	return tx.Exec(`DELETE FROM second_factors WHERE staff_id = ?`, id)
}

// plainCode returns a code without the spaces, dashes and full-width digits that people type.
func plainCode(typed string) string {
	return strings.ToUpper(strings.Join(strings.Fields(strings.ReplaceAll(norm.NFKC.String(typed), "-", " ")), ""))
}

// hashOfCode reads 0 and 1 as O and I. A recovery code has neither digit, and they are easily mistaken for those letters.
func hashOfCode(code string) string {
	return hex.EncodeToString(tokens.Hash(strings.NewReplacer("0", "O", "1", "I").Replace(code)))
}

// use accepts a code from the app, which may be one step early or late, or a recovery code. Either way it notes the attempt.
func (f *factor) use(code string) (isRecovery bool, refused error) {
	if i := slices.Index(f.recoveryHashes, hashOfCode(code)); i >= 0 {
		f.recoveryHashes = slices.Delete(f.recoveryHashes, i, i+1)
		f.wrongCodes = 0
		return true, nil
	}
	if f.wrongCodes >= mostWrongCodes {
		return false, errCodesLocked
	}
	now := store.Now().Unix() / secondsPerCode
	for step := max(now-1, f.lastStep+1); step <= now+1; step++ {
		if hotp.Validate(code, uint64(step), f.secret) {
			f.lastStep = step
			f.wrongCodes = 0
			return false, nil
		}
	}
	f.wrongCodes++
	return false, errWrongCode
}

// confirm puts a new factor in force, and returns its recovery codes.
func (f *factor) confirm() (codes []string) {
	f.isConfirmed = true
	for range recoveryCodes {
		code := tokens.New()[:recoveryCodeLength]
		f.recoveryHashes = append(f.recoveryHashes, hashOfCode(code))
		codes = append(codes, code[:4]+"-"+code[4:8]+"-"+code[8:])
	}
	return codes
}

// factorCheck is what became of the second factor in a sign-in whose password was right.
type factorCheck struct {
	// refused is nil if the sign-in can go on.
	refused error
	// newRecoveryCodes is set if the code has confirmed a new factor.
	newRecoveryCodes []string
}

// checkFactor stores and logs the attempt, so its transaction must be committed even if the sign-in is refused.
func checkFactor(tx *store.Tx, member account, attempt Attempt, isRequired bool) (check factorCheck, _ error) {
	f, err := factorOf(tx, member.id)
	code := plainCode(attempt.Code)
	switch {
	case err != nil:
		return check, err
	case f.isConfirmed && code == "":
		return factorCheck{refused: errCodeNeeded}, nil
	case f.secret == "" || code == "":
		if isRequired {
			check.refused = errFactorNeeded
		}
		return check, nil
	}
	entry := store.AuditEntry{Actor: member.name, Subject: logSubject(member.name), Detail: "from " + attempt.Address}
	isRecovery, refused := f.use(code)
	switch {
	case refused != nil:
		check.refused = refused
		entry.Action = "wrong-code"
	case isRecovery:
		entry.Action = "use-recovery-code"
	case !f.isConfirmed:
		check.newRecoveryCodes = f.confirm()
		entry.Action = "set-second-factor"
		err = endSignIns(tx, member.id)
	}
	if entry.Action != "" {
		err = errors.Join(err, tx.Log(entry))
	}
	return check, errors.Join(err, f.save(tx, member.id))
}

// Enrolment is a new secret for an authenticator app. It counts once a sign-in has brought a code made from it.
type Enrolment struct{ Secret, URI string }

// beginFactor replaces a secret that was never confirmed. A password alone must not replace one that was.
func beginFactor(tx *store.Tx, member account) (Enrolment, error) {
	old, err := factorOf(tx, member.id)
	if err != nil {
		return Enrolment{}, err
	}
	if old.isConfirmed {
		return Enrolment{}, refusal.Conflict("second_factor_set", "You have a second factor already. An admin can reset it.")
	}
	key, err := totp.Generate(totp.GenerateOpts{Issuer: "Sabot", AccountName: member.name, Period: secondsPerCode})
	if err != nil {
		return Enrolment{}, err
	}
	f := factor{secret: key.Secret()}
	return Enrolment{Secret: key.Secret(), URI: key.URL()}, f.save(tx, member.id)
}

// ResetFactor deletes the second factor of a member of staff, and signs them out.
func ResetFactor(ctx context.Context, db *store.Store, by, name string) error {
	entry := store.AuditEntry{Actor: by, Action: "reset-second-factor"}
	return change(ctx, db, name, entry, func(tx *store.Tx, id int64) error { return errors.Join(deleteFactor(tx, id), endSignIns(tx, id)) })
}

// EndSignInsWithoutFactor signs out everyone who has no second factor. A server that requires one calls it when it starts.
func EndSignInsWithoutFactor(tx *store.Tx) error {
	return tx.Exec(`
		DELETE FROM tokens WHERE staff_id IS NOT NULL AND expires_at IS NOT NULL
		AND staff_id NOT IN (SELECT staff_id FROM second_factors WHERE is_confirmed = 1)`)
}
