package api

import (
	"testing"
	"testing/synctest"
)

func TestALaneKeepsItsOrderAndHoldsUpNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var stuck, free lane
		gate := make(chan struct{})
		done := make(chan int, longestLane)
		stuck.add(func() { <-gate })
		accepted := 0
		for i := range longestLane + 5 {
			if stuck.add(func() { done <- i }) {
				accepted++
			}
		}
		free.add(func() { done <- -1 })
		synctest.Wait()
		if len(done) != 1 || <-done != -1 || accepted != longestLane-1 {
			t.Fatalf("the stuck lane took %d jobs, and let some pass", accepted)
		}
		close(gate)
		for want := range accepted {
			if got := <-done; got != want {
				t.Fatalf("job %d ran in the place of job %d", got, want)
			}
		}
	})
}
