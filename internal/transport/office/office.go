// Package office is the back office: pages for supervisors, admins, read-only staff and the operators' own people. They are
// made on the server, and work without scripts.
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
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/engine/approvals"
	"github.com/sabot-games/sabot/internal/engine/catalogue"
	"github.com/sabot-games/sabot/internal/engine/dealers"
	"github.com/sabot-games/sabot/internal/engine/registry"
	"github.com/sabot-games/sabot/internal/engine/watchdog"
	"github.com/sabot-games/sabot/internal/funds/playerprotection"
	"github.com/sabot-games/sabot/internal/funds/wallet"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/chat"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/people/tokens"
	"github.com/sabot-games/sabot/internal/records/checkpoint"
	"github.com/sabot-games/sabot/internal/records/privacy"
	"github.com/sabot-games/sabot/internal/records/risk"
	"github.com/sabot-games/sabot/internal/records/statements"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/studio/recordings"
)

// Path is where the office is served.
const Path = "/office"

// largestForm is the limit of a form's body, unless its route has another.
const largestForm = 4096

//go:embed pages style
var files embed.FS

// Office is the back office of a running server.
type Office struct {
	Store      *store.Store
	Config     *config.Config
	Lobby      *registry.Registry
	Catalogue  *catalogue.Catalogue
	Directory  *operators.Directory
	Statements *statements.Keeper
	Wallets    *wallet.Wallets
	Archive    *recordings.Archive
	Dealers    dealers.Dealers
	Approvals  approvals.Approvals
	Chat       *chat.Chat
	Protection playerprotection.Service
	Eraser     privacy.Eraser
	Scanner    *risk.Scanner
	SelfCheck  *watchdog.SelfCheck
	// Checkpoints is nil unless the server writes some.
	Checkpoints *checkpoint.Keeper
	Version     string
	Log         *slog.Logger
	// Visitor returns who has sent a request, and the origin at which they reach the server.
	Visitor func(*http.Request) (who tokens.Holder, origin string)
	// TokenOf returns the token that a request came with.
	TokenOf func(*http.Request) string

	pages *template.Template
}

// visit is a request, together with who sent it. A handler gets one only after the sender's role has been checked.
type visit struct {
	*http.Request

	who game.Sender
	// operator is whom a partner works for. It is empty for the studio's staff, who see all operators' players.
	operator string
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
	// problem says why a form has come back. See [backTo].
	problem *wire.Problem

	goTo string
	file interface{ send(http.ResponseWriter) }
}

// sentFile is a download that a function writes.
type sentFile func(http.ResponseWriter)

func (f sentFile) send(w http.ResponseWriter) { f(w) }

func show(page, title string, data any) answer { return answer{page: page, title: title, data: data} }

func (a answer) withStatus(status int) answer {
	a.status = status
	return a
}

// Handler returns the handler of every address under [Path].
func (o *Office) Handler() http.Handler {
	o.pages = template.Must(template.New("").Funcs(formatsIn(o.zone(), o.Directory.Roster())).ParseFS(files, "pages/*.html"))
	mux := http.NewServeMux()
	mux.HandleFunc("GET /office/office.css", serveStyle)
	mux.HandleFunc("GET "+operators.RoundLinkPath+"style.css", serveStyle)
	mux.HandleFunc("GET "+operators.RoundLinkPath+"{code}", o.followRoundLink)
	mux.HandleFunc("GET "+operators.RoundLinkPath+"{code}/clips/{camera}", o.linkedRoundsClip)
	for _, route := range Routes() {
		mux.HandleFunc(route.Pattern, func(w http.ResponseWriter, r *http.Request) { o.serve(w, r, route) })
	}
	return http.NewCrossOriginProtection().Handler(mux)
}

// serveStyle serves the files in style/ as one sheet.
func serveStyle(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/css; charset=utf-8")
	for _, name := range []string{"frame", "content", "tables", "forms", "clips", "print"} {
		sheet, _ := files.ReadFile("style/" + name + ".css") // It is embedded.
		_, _ = w.Write(sheet)                                // A failed write means that the visitor has gone.
	}
}

// zone is the time zone of every time that the office shows or reads.
func (o *Office) zone() *time.Location { return o.Config.TimeZone.Location() }

func (o *Office) serve(w http.ResponseWriter, r *http.Request, route Route) {
	holder, origin := o.Visitor(r)
	v := visit{Request: r, who: holder.Sender, origin: origin}
	if holder.Role == game.RolePartner {
		v.operator = holder.Operator
	}
	limit := route.largestForm()
	r.Body = http.MaxBytesReader(w, r.Body, limit)
	var a answer
	var err error
	switch {
	case v.who.Role == "":
		err = refusal.UnknownSender("no_token", "Sign in first.")
	case v.operator != "" && r.URL.Path == Path+"/":
		a.goTo = statementsPath
	case !route.allows(v.who.Role):
		err = refusal.Forbidden("forbidden", "This page needs the role %s.", route.rolesInWords())
	case parseForm(r, limit) != nil:
		err = refusal.Invalid("malformed", "The form cannot be read. It has at most %d bytes.", limit)
	default:
		a, err = route.serve(o, v)
	}
	switch {
	case err != nil:
		o.render(w, v, refusalPage(o.problemOf(err)))
	case a.goTo != "":
		http.Redirect(w, r, a.goTo, http.StatusSeeOther)
	case a.file != nil:
		a.file.send(w)
	default:
		o.render(w, v, a)
	}
}

// parseForm also reads a form that has a file in it.
func parseForm(r *http.Request, limit int64) error {
	if strings.HasPrefix(r.Header.Get("Content-Type"), "multipart/") {
		return r.ParseMultipartForm(limit) //nolint:gosec // The body's size is limited.
	}
	return r.ParseForm()
}

func (o *Office) problemOf(err error) *wire.Problem {
	refused, isRefusal := refusal.Of(err)
	if !isRefusal {
		o.Log.Error("a page of the office failed", "error", err)
		refused = refusal.Unavailable("unavailable", "The server could not do this just now. Try again.")
	}
	return wire.ProblemOf(refused)
}

// refusalPage has nothing but the reason why a request has failed.
func refusalPage(problem *wire.Problem) answer {
	titles := map[int]string{http.StatusUnauthorized: "Sign in", http.StatusForbidden: "Not allowed", http.StatusNotFound: "Not found"}
	return show("refusal", cmp.Or(titles[problem.Status], "That did not work"), problem).withStatus(problem.Status)
}

// render makes the whole page in memory first, so that a template's error can still be answered with status 500.
func (o *Office) render(w http.ResponseWriter, v visit, a answer) {
	frame := frame{Title: a.title, Config: o.Config, Who: v.who, Roster: o.Directory.Roster(), Data: a.data, Problem: a.problem, visit: v}
	var page bytes.Buffer
	if err := o.pages.ExecuteTemplate(&page, a.page+".html", frame); err != nil {
		http.Error(w, o.problemOf(err).Detail, http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(cmp.Or(a.status, http.StatusOK))
	_, _ = page.WriteTo(w) // A failed write means that the visitor has gone.
}
