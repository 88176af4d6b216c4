// Package office is the back office: pages for supervisors and admins, made on the server and without scripts.
//
// A handler reads a form, calls a feature and names the template to render. The figures come from the packages under records.
package office

import (
	"bytes"
	"cmp"
	"embed"
	"html/template"
	"log/slog"
	"net/http"
	"strings"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/engine/registry"
	"github.com/sabot-games/sabot/internal/funds/playerprotection"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/chat"
	"github.com/sabot-games/sabot/internal/store"
)

// Path is where the office is served.
const Path = "/office"

const largestForm = 4096

//go:embed pages office.css
var files embed.FS

var pages = template.Must(template.New("").Funcs(formats).ParseFS(files, "pages/*.html"))

// Office is the back office of a running server.
type Office struct {
	Store      *store.Store
	Config     *config.Config
	Lobby      *registry.Registry
	Chat       *chat.Chat
	Protection playerprotection.Service
	Log        *slog.Logger
	// Visitor returns who has sent a request, and the origin at which they reach the server.
	Visitor func(*http.Request) (who game.Sender, origin string)
}

// Route is a page or a form, and the lowest role that may use it.
type Route struct {
	Pattern string
	Role    game.Role
	// Menu is its name in the menu, if it has one.
	Menu  string
	serve func(*Office, visit) (answer, error)
}

// Routes returns every route but the style sheet's.
func Routes() []Route {
	const supervisor, admin = game.RoleSupervisor, game.RoleAdmin
	return []Route{
		{"GET /office/{$}", supervisor, "Tables", (*Office).tables},
		{"GET /office/tables/{id}", supervisor, "", (*Office).table},
		{"GET /office/pause", supervisor, "", (*Office).pause},
		{"POST /office/pause", supervisor, "", (*Office).pause},
		{"GET /office/rounds", supervisor, "Rounds", (*Office).findRound},
		{"GET /office/rounds/{id}", supervisor, "", (*Office).round},
		{"POST /office/rounds/{id}", supervisor, "", (*Office).amend},
		{"GET /office/players", supervisor, "Players", (*Office).players},
		{"GET /office/players/{id}", supervisor, "", (*Office).player},
		{"POST /office/players/{id}", supervisor, "", (*Office).restrict},
		{"GET /office/chat", supervisor, "Chat", (*Office).chatMessages},
		{"POST /office/chat/{id}", supervisor, "", (*Office).deleteChatMessage},
		{"GET /office/jackpots", supervisor, "Jackpots", (*Office).jackpots},
		{"GET /office/reports", admin, "Reports", (*Office).report},
		{"GET /office/reports.csv", admin, "", (*Office).reportAsCSV},
		{"GET /office/players.csv", admin, "", (*Office).playersAsCSV},
		{"GET /office/staff", admin, "Staff and keys", (*Office).staff},
		{"POST /office/staff", admin, "", (*Office).staff},
		{"GET /office/log", admin, "Audit log", (*Office).auditLog},
	}
}

// visit is a request, together with who sent it. A handler gets one only after the sender's role has been checked.
type visit struct {
	*http.Request

	who game.Sender
	// origin is the scheme and host at which the sender reaches the server, for links that they pass on.
	origin string
}

// answer is what a handler returns: a page to render, an address to redirect to (goTo), or a file to download.
type answer struct {
	// page is the name of a template in pages/, and data is what the template finds in .Data.
	page, title string
	data        any
	// status is the HTTP status of a page that shows a refusal. It is 0 for 200.
	status int
	// refreshes makes the browser reload the page every five seconds.
	refreshes bool

	goTo string
	file *csvFile
}

func show(page, title string, data any) answer { return answer{page: page, title: title, data: data} }

// Handler returns the handler of every address under [Path].
func (o *Office) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /office/office.css", http.StripPrefix(Path, http.FileServerFS(files)))
	for _, route := range Routes() {
		mux.HandleFunc(route.Pattern, func(w http.ResponseWriter, r *http.Request) { o.serve(w, r, route) })
	}
	return http.NewCrossOriginProtection().Handler(mux)
}

func (o *Office) serve(w http.ResponseWriter, r *http.Request, route Route) {
	v := visit{Request: r}
	v.who, v.origin = o.Visitor(r)
	r.Body = http.MaxBytesReader(w, r.Body, largestForm)
	var a answer
	var err error
	switch {
	case v.who.Role == "":
		err = refusal.UnknownSender("no_token", "Sign in first.")
	case !v.who.Role.Covers(route.Role):
		err = refusal.Forbidden("forbidden", "This page needs the role %s.", route.Role)
	case r.ParseForm() != nil:
		err = refusal.Invalid("malformed", "The form cannot be read. It has at most %d bytes.", largestForm)
	default:
		a, err = route.serve(o, v)
	}
	switch {
	case err != nil:
		problem := o.problemOf(err)
		o.render(w, v, answer{page: "refusal", title: titleOf(problem), data: problem, status: problem.Status})
	case a.goTo != "":
		http.Redirect(w, r, a.goTo, http.StatusSeeOther)
	case a.file != nil:
		a.file.send(w)
	default:
		o.render(w, v, a)
	}
}

func (o *Office) problemOf(err error) *wire.Problem {
	refused, isRefusal := refusal.Of(err)
	if !isRefusal {
		o.Log.Error("a page of the office failed", "error", err)
		refused = refusal.Unavailable("unavailable", "The server could not do this just now. Try again.")
	}
	return wire.ProblemOf(refused)
}

func titleOf(problem *wire.Problem) string {
	titles := map[int]string{http.StatusUnauthorized: "Sign in", http.StatusForbidden: "Not allowed", http.StatusNotFound: "Not found"}
	return cmp.Or(titles[problem.Status], "That did not work")
}

type menuItem struct {
	Name, Address string
	IsCurrent     bool
}

// menuFor returns the pages that the visitor's role may open.
func menuFor(v visit) []menuItem {
	var menu []menuItem
	for _, route := range Routes() {
		if route.Menu == "" || !v.who.Role.Covers(route.Role) {
			continue
		}
		address := strings.TrimSuffix(strings.TrimPrefix(route.Pattern, "GET "), "{$}")
		isCurrent := v.URL.Path == address || strings.HasPrefix(v.URL.Path, address+"/")
		menu = append(menu, menuItem{Name: route.Menu, Address: address, IsCurrent: isCurrent})
	}
	return menu
}

// render makes the whole page in memory first, so that a template's error can still be answered with status 500.
func (o *Office) render(w http.ResponseWriter, v visit, a answer) {
	frame := struct {
		Title, Currency, Money string
		Who                    game.Sender
		Menu                   []menuItem
		Data                   any
	}{Title: a.title, Currency: o.Config.Currency, Money: o.Config.Money, Who: v.who, Menu: menuFor(v), Data: a.data}
	var page bytes.Buffer
	if err := pages.ExecuteTemplate(&page, a.page+".html", frame); err != nil {
		http.Error(w, o.problemOf(err).Detail, http.StatusInternalServerError)
		return
	}
	if a.refreshes {
		w.Header().Set("Refresh", "5")
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(cmp.Or(a.status, http.StatusOK))
	_, _ = page.WriteTo(w) // A failed write means that the visitor has gone.
}
