package office

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
)

// frame is what a page's template is given.
type frame struct {
	Title  string
	Config *config.Config
	Who    game.Sender
	// Data is the page's own.
	Data any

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
	}
	for _, route := range Routes() {
		isUnused := route.Pattern == "GET "+approvalsPath && f.Config.Staff.SecondPersonAbove == nil
		if route.menu == "" || isUnused || !route.allows(f.Who.Role) {
			continue
		}
		address := strings.TrimSuffix(strings.TrimPrefix(route.Pattern, "GET "), "{$}")
		isCurrent := path == address || strings.HasPrefix(path, address+"/")
		menu = append(menu, menuItem{Name: route.menu, Address: address, IsCurrent: isCurrent})
	}
	return menu
}

// May reports whether the visitor may use the route with a pattern, so that a page offers nothing that would be refused.
func (f frame) May(pattern string) bool { return f.visit.may(pattern) }

func (v visit) may(pattern string) bool {
	return slices.ContainsFunc(Routes(), func(r Route) bool { return r.Pattern == pattern && r.allows(v.who.Role) })
}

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
