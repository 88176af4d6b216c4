package api_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/people/staff"
	"github.com/sabot-games/sabot/internal/records/audit"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

// studioOf is a server with an admin, and with rates for the yen and the leu.
type studioOf struct {
	casino
	admin apitest.Client
}

func startStudio(t *testing.T, settings string) studioOf {
	t.Helper()
	c := start(t, settings)
	s := studioOf{casino: c, admin: c.staff("Ada", game.RoleAdmin)}
	s.setRate("JPY", fields{"rate": "160", "multiplier": 100})
	s.setRate("RON", fields{"rate": "5", "multiplier": 5})
	return s
}

func (s studioOf) setRate(code string, figures fields) {
	s.T.Helper()
	apitest.Into[any](s.admin.Send("PUT", "/admin/currencies/"+code, figures))
}

func (s studioOf) putOperator(id string, settings fields) {
	s.T.Helper()
	apitest.Into[any](s.admin.Send("PUT", "/admin/operators/"+id, settings))
}

// brand makes an operator, and returns a client with its key.
func (s studioOf) brand(id string, settings fields) apitest.Client {
	s.T.Helper()
	s.putOperator(id, settings)
	key, err := operators.AddKey(s.T.Context(), s.db, staff.CommandLine, id, "key of "+id)
	gametest.Must(s.T, err)
	return s.As(key)
}

// yenPlayer makes an operator in yen, and returns its key and a player with 100,000 yen.
func (s studioOf) yenPlayer() (key, player apitest.Client) {
	s.T.Helper()
	key = s.brand("sakura", fields{"currencies": []string{"JPY"}})
	return key, launchedWith(key, fields{"player": "1001"}, "100000.00")
}

func (c casino) partner(operator string) apitest.Client {
	c.T.Helper()
	post := staff.Post{Role: game.RolePartner, Operator: operator}
	token, err := staff.AddTo(c.T.Context(), c.db, staff.CommandLine, "Partner of "+operator, post)
	gametest.Must(c.T, err)
	return c.As(token)
}

func (c casino) checkAudit() {
	c.T.Helper()
	report, err := audit.Run(c.T.Context(), c.db, games.All)
	if err != nil || len(report.Findings) > 0 {
		c.T.Errorf("the audit found %q, %v", report.Findings, err)
	}
}

func tryCommand(sender apitest.Client, table, kind string, fields ...any) apitest.Response {
	sender.T.Helper()
	return sender.Post("/tables/"+table+"/commands", sender.Command(table, kind, fields...))
}

func thisMonth() string { return store.Now().Format("2006-01") }

func wantJSON(t testing.TB, what string, document any, parts ...string) {
	t.Helper()
	text := gametest.JSON(t, document)
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s lacks %s:\n%s", what, part, text)
		}
	}
}

func TestTwoOperatorsCanUseTheSameIDsAndNeitherReachesTheOthersMoney(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		s := startStudio(t, realMoney)
		first := s.operator()
		euros := launched(first, "1001")
		second, yen := s.yenPlayer()
		apitest.Into[any](second.Post(transactions, payment("out", "1001", "withdrawal", "100000.00")))
		wantBalance(euros, "100.00")
		wantBalance(yen, "0.00")
		wantJSON(t, "the first deposit", apitest.Into[any](first.Get(transactions+"/first-1001")), `"amount":"100.00"`, `"currency":"EUR"`)
		wantJSON(t, "the second", apitest.Into[any](second.Get(transactions+"/first-1001")), `"amount":"100000.00"`, `"currency":"JPY"`)
		s.checkAudit()
	})
}

func TestAWrongSettingOfAnOperatorIsRefusedByNameAndChangesNothing(t *testing.T) {
	s := startStudio(t, "")
	s.putOperator("acme", fields{"name": "Acme"})
	for body, want := range map[string]string{
		`{"currencies": ["KWD"]}`:                          "KWD has 3 decimals",
		`{"currencies": ["USD"]}`:                          "USD has no rate yet",
		`{"currencies": ["EUR", "EUR"]}`:                   "currencies has EUR twice",
		`{"currencies": "EUR"}`:                            "currencies cannot be a JSON string",
		`{"time_zone": "Mars/Base"}`:                       "time_zone",
		`{"revenue_share": "12"}`:                          "revenue_share",
		`{"Name": "x"}`:                                    `no setting "Name"`,
		`{"colour": "red"}`:                                `no setting "colour"`,
		`{"frame_origins": ["https://a.b; x"]}`:            "frame_origins",
		`{"exclusive_tables": ["none"]}`:                   `no table "none"`,
		`{"limits": [{"max": "5"}]}`:                       `unknown field "max"`,
		`{"limits": [{"max_bet": "5"}, {"min_bet": "1"}]}`: "two lines",
		`{"logo": "data:image/svg+xml;base64,PHN2Zy8+"}`:   "logo",
		`{"accent_colour": "#112233"}`:                     "light colour",
		`{"felt_colour": "#ffffff"}`:                       "dark colour",
		`{"help_url": "javascript:alert(1)"}`:              "help_url",
		`{"name": "Other", "minimum_age": 100}`:            "minimum_age",
	} {
		if detail := s.admin.Send("PUT", "/admin/operators/acme", body).Refused(422, "bad_setting").Detail; !strings.Contains(detail, want) {
			t.Errorf("%s is refused with %q", body, detail)
		}
	}
	s.admin.With("If-Match", "0").Send("PUT", "/admin/operators/acme", fields{"name": "Other"}).Refused(409, "operator_changed")
	wantJSON(t, "the operator", apitest.Into[any](s.admin.Get("/admin/operators/acme")), `"name":"Acme"`, `"version":1`)
}

func TestAPutChangesOnlyTheKeysThatItNames(t *testing.T) {
	s := startStudio(t, "")
	s.putOperator("acme", fields{"name": "Acme", "revenue_share": "12%", "time_zone": "Asia/Tokyo"})
	changed := apitest.Into[any](s.admin.Send("PUT", "/admin/operators/acme", fields{"revenue_share": "9.5%", "time_zone": nil}))
	wantJSON(t, "the operator", changed, `"name":"Acme"`, `"revenue_share":"9.5%"`, `"time_zone":"UTC"`, `"currencies":["EUR"]`)
}

func TestAnOperatorsPagesHaveItsLookAndCanBeFramedOnlyByItsSites(t *testing.T) {
	s := startStudio(t, "[operator]\nframe_origins = [\"https://first.example\"]\n")
	var picture bytes.Buffer
	gametest.Must(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 8, 4))))
	key := s.brand("acme", fields{
		"name": "Acme", "logo": operators.LogoOf(picture.Bytes()), "accent_colour": "#ffb7c5", "minimum_age": 18,
		"help_url": "https://help.example", "frame_origins": []string{"https://acme.example"},
	})
	site := apitest.Into[wire.Site](launched(key, "a").Get("/site"))
	wantJSON(t, "the site", site, `"name":"Acme"`, `"accent_colour":"#ffb7c5"`, `"minimum_age":18`, `"help_url":"https://help.example"`)
	if logo := s.Page(site.Brand.Logo); !bytes.Equal(logo.Body, picture.Bytes()) || logo.Header.Get("Content-Type") != "image/png" {
		t.Errorf("the logo is %d %v", logo.Status, logo.Header)
	}
	if others := apitest.Into[wire.Site](s.Guest().Get("/site")); others.Brand != nil || others.MinimumAge != 21 {
		t.Errorf("a guest gets %+v", others)
	}
	link := apitest.Into[wire.Launch](key.Post("/operator/players/a/launches", fields{"table": studio})).URL
	for path, want := range map[string]string{
		strings.TrimPrefix(link, s.URL): "https://acme.example", "/": "https://first.example",
		"/?operator=none": "'none'", "/staff?operator=acme": "'none'",
	} {
		if policy := s.Page(path).Header.Get("Content-Security-Policy"); !strings.HasSuffix(policy, "frame-ancestors "+want) {
			t.Errorf("%s has the policy %s", path, policy)
		}
	}
}

func TestAGroupsLimitsNarrowTheTablesAndAreShownInThePlayersCurrency(t *testing.T) {
	s := startStudio(t, "")
	key, player := s.yenPlayer()
	stream := player.Stream(studio)
	s.putOperator("sakura", fields{"limits": []fields{{"max_bet": "20.00"}, {"group": "vip", "min_bet": "50.00", "max_bet": "5000.00"}}})
	wantClosed(t, stream)
	s.openRound()
	wantJSON(t, "the table", player.Look(studio), `"min_bet":"100.00","max_bet":"2000.00"`, `"banker":{"min":"100.00","max":"2000.00"`)
	if problem := tryCommand(player, studio, "bet", "bets", fields{"banker": "2001"}).Refused(409, "above_maximum"); problem.Limit != 2000_00 {
		t.Errorf("the limit is %s", problem.Limit)
	}

	key.Send("PUT", "/operator/players/1001/group", fields{"group": "gold"}).Refused(422, "unknown_group")
	apitest.Into[any](key.Send("PUT", "/operator/players/1001/group", fields{"group": "vip"}))
	// The table's own maximum of 1,000.00 stays the outer bound.
	wantJSON(t, "the lobby", apitest.Into[wire.Lobby](player.Get("/tables")), `"min_bet":"5000.00","max_bet":"100000.00"`)
	tryCommand(player, studio, "bet", "bets", fields{"banker": "4999"}).Refused(409, "below_minimum")
	player.Do(studio, "bet", "bets", fields{"banker": "5000"})
	s.checkAudit()
}

// wantClosed reads a stream to its end.
func wantClosed(t *testing.T, stream *apitest.Stream) {
	t.Helper()
	for {
		if _, err := stream.Read(); err != nil {
			if _, isClosed := errors.AsType[*websocket.CloseError](err); !isClosed {
				t.Errorf("the stream ended with %v", err)
			}
			return
		}
	}
}

func TestATableThatIsTakenFromAnOperatorTakesNoMoreOfItsBetsAndPaysThoseThatStand(t *testing.T) {
	s := startStudio(t, "")
	_, player := s.yenPlayer()
	dealer, stream := s.openRound(), player.Stream(studio)
	late := player.Command(studio, "bet", "bets", fields{"player": "100"})
	player.Do(studio, "bet", "bets", fields{"player": "1000"})
	s.putOperator("sakura", fields{"withheld_tables": []string{studio}})
	wantClosed(t, stream)
	player.Post(commands, late).Refused(404, "unknown_table")
	finishRound(dealer, playerWins)
	wantBalance(player, "101000.00")
	apitest.Into[wire.PlayedRound](player.Get("/rounds/studio.1"))
}

func TestATableThatBecomesExclusiveLeavesTheOthersLobbies(t *testing.T) {
	s := startStudio(t, "")
	stream := s.Guest().SharedStream()
	stream.Send(fields{"type": "subscribe", "lobby": true})
	stream.Next("lobby")
	apitest.Into[any](s.admin.Send("PUT", "/admin/tables/annex", fields{"exclusive": true}))
	if tables := stream.Next("lobby").Lobby.Tables; len(tables) != 1 || tables[0].ID != studio {
		t.Errorf("the lobby has %+v", tables)
	}
}

func TestChatIsSharedOnlyIfBothOperatorsShareAndNeverWithAPlayersNumber(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		s := startStudio(t, "")
		guest, sharing := s.Guest(), launched(s.brand("open", fields{}), "a")
		apart := launched(s.brand("apart", fields{"shared_chat": false}), "a")
		heard := apart.Stream(studio)
		for _, said := range []struct {
			by   apitest.Client
			text string
		}{{guest, "guest"}, {sharing, "sharing"}, {apart, "apart"}, {s.admin, "staff"}} {
			apitest.Into[any](said.by.Post("/tables/studio/chat", fields{"text": said.text}))
		}
		if first := heard.Next("chat").Chat; first.Text != "apart" {
			t.Errorf("the stream has %+v", first)
		}
		for want, listener := range map[string]apitest.Client{
			"guest 1, sharing 0, staff 1": guest, "guest 0, sharing 2, staff 1": sharing, "apart 3, staff 1": apart,
			"guest 1, sharing 2, apart 3, staff 1": s.admin,
		} {
			var got []string
			for _, remark := range apitest.Into[wire.Chat](listener.Get("/tables/studio/chat")).Remarks {
				got = append(got, fmt.Sprint(remark.Text, " ", remark.Sender))
			}
			if strings.Join(got, ", ") != want {
				t.Errorf("got %q, want %s", got, want)
			}
		}
	})
}

func TestAPrivateChatStaysPrivateAndCannotCrowdOutAnother(t *testing.T) {
	t.Parallel()
	s := startStudio(t, "")
	apart := s.brand("apart", fields{"shared_chat": false})
	for player := range 6 {
		writer := launched(apart, fmt.Sprint(player))
		for range 10 {
			writer.Post("/tables/studio/chat", fields{"text": "whisper"})
		}
	}
	guest := s.Guest()
	for range 10 {
		apitest.Into[any](guest.Post("/tables/studio/chat", fields{"text": "hello"}))
	}
	s.putOperator("apart", fields{"shared_chat": true})
	if heard := apitest.Into[wire.Chat](guest.Get("/tables/studio/chat")).Remarks; len(heard) != 10 {
		t.Errorf("the guest reads %+v", heard)
	}
}

func TestAnOperatorKeepsTheCurrenciesThatItsPlayersHave(t *testing.T) {
	t.Parallel()
	s := startStudio(t, "")
	s.yenPlayer()
	s.putOperator("sakura", fields{"currencies": []string{"RON", "JPY", "EUR"}})
	s.admin.Send("PUT", "/admin/operators/sakura", fields{"currencies": nil}).Refused(422, "bad_setting")
	s.putOperator("sakura", fields{"currencies": []string{"JPY"}})
}
