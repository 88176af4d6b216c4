package throttle

import (
	"testing"
	"testing/synctest"
	"time"
)

func allowed(t *Throttle, key string) (n int) {
	for ; n < 100; n++ {
		if _, ok := t.Allow(key); !ok {
			break
		}
	}
	return n
}

func TestEachKeyHasItsOwnBucketWhichIsForgottenOnceFull(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pace := New(2, 5)
		if a, b := allowed(pace, "a"), allowed(pace, "b"); a != 5 || b != 5 {
			t.Errorf("bursts of %d and %d", a, b)
		}
		time.Sleep(time.Second) // on the test's own clock
		if n := allowed(pace, "a"); n != 2 {
			t.Errorf("%d more after a second", n)
		}
		time.Sleep(sweepInterval)
		pace.Allow("c")
		if len(pace.buckets) != 1 {
			t.Errorf("%d buckets are kept", len(pace.buckets))
		}
		if n := allowed(New(0, 0), "a"); n != 100 {
			t.Errorf("no limit allowed %d", n)
		}
	})
}

func TestARefusedKeyIsToldExactlyHowLongToWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pace := New(0.25, 1)
		pace.Allow("a")
		time.Sleep(time.Second) // on the test's own clock
		wait, _ := pace.Allow("a")
		time.Sleep(wait)
		if _, ok := pace.Allow("a"); wait != 3*time.Second || !ok {
			t.Errorf("the wait was %s, and then it was allowed: %t", wait, ok)
		}
	})
}

func TestAQuotaIsGivenBackOnce(t *testing.T) {
	var quota Quota
	release, _ := quota.Take("a", 2)
	quota.Take("a", 2)
	release()
	release()
	_, third := quota.Take("a", 2)
	_, fourth := quota.Take("a", 2)
	if !third || fourth {
		t.Errorf("the third was allowed: %t, the fourth: %t", third, fourth)
	}
}
