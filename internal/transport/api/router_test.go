package api

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/news/wire"
)

func TestAnOperatorsRouteCannotBeAddedWithoutItsScope(t *testing.T) {
	unscoped := func(context.Context, caller, *struct{}) (wire.Done, error) { return wire.Done{}, nil }
	for name, r := range map[string]route{
		"by its path":   {"GET /operator/statements", "list-statements", forSignedIn, "Statements"},
		"by its access": {"GET /statements", "list-statements", forOperators, "Statements"},
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if cause := recover(); !strings.Contains(fmt.Sprint(cause), "handleOperator") {
					t.Errorf("adding the route gave the panic %v", cause)
				}
			}()
			handle(newRouter(problems{}, scopes{}), r, unscoped)
		})
	}
}
