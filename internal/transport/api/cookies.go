package api

import (
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/sabot-games/sabot/internal/people/staff"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/transport/office"
)

// longestCookieLife is the longest that browsers keep a cookie. Each visit renews a player's.
const longestCookieLife = 400 * 24 * time.Hour

// cookies has the names of one installation's cookies. They contain the installation's id, because a browser sends the same
// cookies to every port of a host.
type cookies struct {
	// player holds a guest's token.
	player string
	// staff holds the token of a sign-in. It is separate so that one browser can deal in one tab and play in another.
	staff string
	// markPrefix is followed by the id of a member of staff. That cookie holds their [staff.Session.BrowserMark].
	markPrefix string
}

func cookiesOf(installation store.Installation) cookies {
	name := "sabot_" + installation.ID
	return cookies{player: name, staff: name + "_staff", markPrefix: name + "_known_"}
}

// nameFor returns the name of the cookie that identifies a request. The dealer's console asks for the staff cookie with
// "?as=staff", and the back office always uses it.
func (k cookies) nameFor(r *http.Request) string {
	if r.URL.Query().Get("as") == "staff" || strings.HasPrefix(r.URL.Path, office.Path) {
		return k.staff
	}
	return k.player
}

func (k cookies) browserMarksIn(r *http.Request) []string {
	var marks []string
	for _, cookie := range r.Cookies() {
		if strings.HasPrefix(cookie.Name, k.markPrefix) {
			marks = append(marks, cookie.Value)
		}
	}
	return marks
}

// rememberPlayer returns the values of the Set-Cookie headers that keep a player signed in.
func (k cookies) rememberPlayer(c caller, token string) []string {
	return []string{setCookie(c, k.player, token, longestCookieLife)}
}

// rememberStaff returns the Set-Cookie values for a new session, and for the browser's mark.
func (k cookies) rememberStaff(c caller, session staff.Session) []string {
	return []string{
		setCookie(c, k.staff, session.Token, staff.SessionLife),
		setCookie(c, fmt.Sprint(k.markPrefix, session.Member.ID), session.BrowserMark, longestCookieLife),
	}
}

// forgetStaff returns the Set-Cookie value that deletes the session's cookie. The browser keeps its mark.
func (k cookies) forgetStaff(c caller) []string {
	return []string{setCookie(c, k.staff, "", -time.Second)}
}

func setCookie(c caller, name, value string, life time.Duration) string {
	cookie := http.Cookie{ //nolint:gosec // It is Secure whenever the page is. The default page is plain HTTP on loopback.
		Name: name, Value: value, Path: "/", MaxAge: int(life.Seconds()),
		HttpOnly: true, Secure: c.secure, SameSite: http.SameSiteLaxMode,
	}
	return cookie.String()
}
