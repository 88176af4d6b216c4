package office

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/operators"
)

// frame is what a page's template is given.
type frame struct {
	Title  string
	Config *config.Config
	Who    game.Sender
	Roster *operators.Roster
	// Data is the page's own.
	Data any
	// Problem says why a form has come back, or is nil.
	Problem *wire.Problem

	visit visit
}

type menuItem struct {
	Name, Address string
	IsCurrent     bool
}

// Menu returns the pages that the visitor's role may open.
func (f frame) Menu() []menuItem {
	var menu []menuItem
	path := f.visit.URL.Path
	if path == tableFormPath || strings.HasPrefix(path, Path+"/tables/") || path == Path+"/pause" {
		path = Path + "/"
	} else if path == operatorFormPath {
		path = operatorsPath
	}
	for _, route := range Routes() {
		if route.menu == "" || f.hasNoUseFor(route) || !route.allows(f.Who.Role) {
			continue
		}
		address := strings.TrimSuffix(strings.TrimPrefix(route.Pattern, "GET "), "{$}")
		isCurrent := path == address || strings.HasPrefix(path, address+"/")
		menu = append(menu, menuItem{Name: route.menu, Address: address, IsCurrent: isCurrent})
	}
	return menu
}

// hasNoUseFor reports whether a page is about a feature that is not in use, and so stays out of the menu.
func (f frame) hasNoUseFor(route Route) bool {
	switch route.Pattern {
	case "GET " + approvalsPath:
		return f.Config.Staff.SecondPersonAbove == nil
	case "GET " + walletsPath:
		return !slices.ContainsFunc(f.Roster.Operators(), func(operator *operators.Operator) bool {
			return operator.Wallet != nil && f.visit.sees(operator.ID)
		})
	}
	return false
}

// HasOperators reports whether the visitor deals with several operators, so that lists must say which.
func (f frame) HasOperators() bool { return f.visit.operator == "" && len(f.Roster.Operators()) > 1 }

// IsPartner reports whether the visitor works for one operator, and not for the studio.
func (f frame) IsPartner() bool { return f.visit.operator != "" }

// RoundOf returns the address of the page that shows the visitor a player's part in a round.
func (f frame) RoundOf(player ledger.PlayerID, round string) string {
	if f.IsPartner() {
		return fmt.Sprintf("%s/players/%d/rounds/%s", Path, player, url.PathEscape(round))
	}
	return fmt.Sprintf("%s/rounds/%s?player=%d", Path, url.PathEscape(round), player)
}

// May reports whether the visitor may use the route with a pattern, so that a page offers nothing that would be refused.
func (f frame) May(pattern string) bool { return f.visit.may(pattern) }

func (v visit) may(pattern string) bool {
	return slices.ContainsFunc(Routes(), func(r Route) bool { return r.Pattern == pattern && r.allows(v.who.Role) })
}

// sees reports whether the visitor may see what an operator has.
func (v visit) sees(operator string) bool { return v.operator == "" || v.operator == operator }

// SignInAddress returns the address of the sign-in page, which then leads back to this one. A form is not sent again.
func (f frame) SignInAddress() string {
	if f.visit.Method != http.MethodGet {
		return "/staff?office"
	}
	return "/staff?office=" + url.QueryEscape(f.visit.URL.RequestURI())
}

func (o *Office) signOut(v visit) (answer, error) {
	return answer{goTo: "/staff?office"}, o.Dealers.SignOut(v.Context(), v.who, o.TokenOf(v.Request))
}
