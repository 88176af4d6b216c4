package staff

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

// withHashingHeld runs a test while another password is being hashed, which lasts until the test calls release.
// Each call of tryPassword starts a sign-in with a wrong password, and returns once that has ended or is waiting.
func withHashingHeld(t *testing.T, test func(t *testing.T, tryPassword func(context.Context, bool) chan error, release func())) {
	usual := hashing
	defer func() { hashing = usual }()
	synctest.Test(t, func(t *testing.T) {
		db, err := store.Open(t.Context(), store.Where{Folder: t.TempDir()}, store.ToPrepare)
		gametest.Must(t, err)
		defer db.Close()
		hashing = newHashQueue()
		hashing.turn <- struct{}{}
		tryPassword := func(ctx context.Context, fromKnownBrowser bool) chan error {
			result := make(chan error, 1)
			go func() {
				result <- withPassword(ctx, db, Attempt{Name: "Ana", Password: "a guess"}, fromKnownBrowser, nil)
			}()
			synctest.Wait()
			return result
		}
		test(t, tryPassword, func() { <-hashing.turn })
	})
}

func TestAnAbandonedSignInLeavesTheQueueWithoutBeingHashed(t *testing.T) {
	withHashingHeld(t, func(t *testing.T, tryPassword func(context.Context, bool) chan error, release func()) {
		for range 2 * longestHashQueue {
			ctx, abandon := context.WithCancel(t.Context())
			result := tryPassword(ctx, false)
			abandon()
			if err := <-result; !errors.Is(err, context.Canceled) {
				t.Fatalf("an abandoned sign-in got %v", err)
			}
		}
		patient := tryPassword(t.Context(), false)
		release()
		if err := <-patient; refusal.CodeOf(err) != "wrong_password" {
			t.Errorf("the sign-in that waited got %v", err)
		}
	})
}

func TestAFullQueueRefusesStrangersAtOnceAndTakesAKnownBrowser(t *testing.T) {
	withHashingHeld(t, func(t *testing.T, tryPassword func(context.Context, bool) chan error, release func()) {
		flood, endFlood := context.WithCancel(t.Context())
		defer endFlood()
		for range longestHashQueue {
			tryPassword(flood, false)
		}
		if err := <-tryPassword(flood, false); refusal.CodeOf(err) != "busy" {
			t.Errorf("a stranger got %v", err)
		}
		known := tryPassword(t.Context(), true)
		endFlood()
		release()
		if err := <-known; refusal.CodeOf(err) != "wrong_password" {
			t.Errorf("the known browser got %v", err)
		}
	})
}
