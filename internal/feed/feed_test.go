package feed

import "testing"

func TestASlowReaderIsDroppedAndHoldsNobodyUp(t *testing.T) {
	hub, slow, quick := NewHub(), NewReader("a"), NewReader("a")
	hub.Join(slow, 1)
	hub.Join(quick, 2)
	for range backlog + 1 {
		hub.Broadcast("a", []byte("news"))
		<-quick.Messages()
	}
	if !slow.isDropped() || quick.isDropped() {
		t.Errorf("dropped: the slow reader %t, the quick one %t", slow.isDropped(), quick.isDropped())
	}
	<-slow.Messages()
	if hub.Broadcast("a", []byte("after the gap")); len(slow.Messages()) != backlog-1 {
		t.Error("a reader that missed a message got a later one")
	}
}

func TestAPlayerCountsOncePerTable(t *testing.T) {
	hub := NewHub()
	phone, laptop, onlooker, elsewhere := NewReader("a"), NewReader("a"), NewReader("a"), NewReader("b")
	for _, step := range []struct {
		do   func()
		want int
	}{
		{func() { hub.Join(phone, 1); hub.Join(laptop, 1); hub.Join(elsewhere, 1); hub.Join(onlooker, 0) }, 1},
		{func() { hub.Join(onlooker, 2) }, 2},
		{func() { hub.Leave(phone); hub.Leave(phone) }, 2},
		{func() { hub.Leave(laptop) }, 1},
		{func() { hub.Join(laptop, 1) }, 1},
		{func() { hub.Leave(onlooker); hub.Leave(elsewhere) }, 0},
	} {
		if step.do(); hub.Players("a") != step.want {
			t.Fatalf("%d players, want %d", hub.Players("a"), step.want)
		}
	}
	if len(hub.byTable)+len(hub.byPlayer) > 0 {
		t.Error("the hub remembers readers that have left")
	}
}
