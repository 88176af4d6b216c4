package api

import (
	"context"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/people/tokens"
)

// signInOrClose handles the first message of a stream that awaits its token. The handshake has already counted against the
// rate limit, so this message does not.
func (st *stream) signInOrClose(ctx context.Context, token string) {
	err := st.signIn(ctx, token)
	switch {
	case tokens.IsUnknown(err):
		st.closeForToken()
	case isUnknownTable(err):
		// A close would only make the client connect again.
		st.refuse(&envelope{}, err)
	case err != nil:
		st.shared.problems.logUnexpected(err)
		st.close()
	}
}

func isUnknownTable(err error) bool { return refusal.CodeOf(err) == "unknown_table" }

// signIn makes the holder of a token the stream's caller, and starts the protocol again for them.
func (st *stream) signIn(ctx context.Context, token string) error {
	if st.received > 1 {
		return refusal.Invalid("malformed", "Only a stream's first message can sign in.")
	}
	holder, err := tokens.Identify(ctx, st.shared.store, token)
	if err != nil {
		return err
	}
	signedIn := st.caller
	signedIn.Holder = holder
	signedIn.token = token
	release, err := st.shared.limits.takeCallerSocket(signedIn)
	if err != nil {
		return err
	}
	st.releaseCallerSocket()
	st.releaseCallerSocket = release
	st.caller = signedIn
	return st.start(ctx)
}
