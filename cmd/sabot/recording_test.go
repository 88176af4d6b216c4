package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

const (
	whip = "/api/v1/tables/t/cameras/main/whip"
	// recordingInto leaves no room free, so that the tests pass on a disk that is nearly full.
	recordingInto = "[recording]\nfolder = '%s'\nkeep_free_gigabytes = 0\nplayers_see_clips = true\n"
)

func recordedIn(t testing.TB, folder string) (files []string, size int64) {
	files, err := filepath.Glob(filepath.Join(folder, "t", "main", "*", "*"))
	gametest.Must(t, err)
	for _, file := range files {
		if info, err := os.Stat(file); err == nil {
			size += info.Size()
		}
	}
	return files, size
}

// awaitFootage returns once the recordings have grown that many times, which they do once a second.
func awaitFootage(t testing.TB, folder string, times int) {
	for range times {
		_, before := recordedIn(t, folder)
		servers.Until(t, "the recording grows", func() bool {
			_, now := recordedIn(t, folder)
			return now > before
		})
	}
}

// filmRound plays the first round while the recording grows, and returns when it has been recorded to its end.
func filmRound(dealer, player apitest.Client, folder string) {
	awaitFootage(dealer.T, folder, 1)
	dealer.Do(table, "new-shoe")
	dealer.Do(table, "open")
	player.Do(table, "bet", "bets", fields{"player": "10.00"})
	awaitFootage(dealer.T, folder, 2)
	player.Get("/rounds/t.1/clips").Refused(404, "unknown_round")
	dealer.Do(table, "close")
	dealer.Deal(table, "9S 2H KD 5C")
	dealer.Do(table, "confirm")
	awaitFootage(dealer.T, folder, 1)
}

func probeAnswer(t testing.TB, answer apitest.Response) map[string]int {
	if answer.Status != 200 {
		t.Fatalf("got %d: %s", answer.Status, answer.Body)
	}
	file := filepath.Join(t.TempDir(), "clip")
	gametest.Must(t, os.WriteFile(file, answer.Body, 0o600))
	return servers.Probe(t, file)
}

// wantPlayableClip checks the first round's clip, and returns its first part.
func wantPlayableClip(c apitest.Client) wire.ClipPart {
	c.T.Helper()
	clips := apitest.Into[wire.Clips](c.Get("/rounds/t.1/clips")).Clips
	if len(clips) != 1 || len(clips[0].Parts) == 0 {
		c.T.Fatalf("the clips are %+v", clips)
	}
	part := clips[0].Parts[0]
	frames := probeAnswer(c.T, c.Page(part.URL))
	if atTenASecond := int(part.To.Sub(part.From)/(100*time.Millisecond)) + 1; frames["h264"] < atTenASecond*3/4 || frames["opus"] == 0 {
		c.T.Errorf("%+v has the frames %v", part, frames)
	}
	return part
}

func TestARecordingFromFFmpegSurvivesAKill(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	in := install(t, unthrottled+fmt.Sprintf(recordingInto, folder)+studioTable)
	server := in.serve()
	dealer, player := server.As(in.run("staff", "add", "Ana", "--role", "dealer")), server.Guest()
	servers.PublishWithFFmpeg(t, server.URL+whip, dealer.Token)
	filmRound(dealer, player, folder)
	before := wantPlayableClip(player)
	if still := probeAnswer(t, player.Get("/tables/t/cameras/main/still")); still["h264"] != 1 {
		t.Errorf("the lobby's picture has the frames %v", still)
	}
	server.kill()

	files, _ := recordedIn(t, folder)
	if frames := servers.Probe(t, files[0]); frames["h264"] < 20 || frames["opus"] < 100 {
		t.Errorf("after the kill, the file has the frames %v", frames)
	}
	if after := wantPlayableClip(in.serve().As(player.Token)); after.From != before.From || after.To.Before(before.To) {
		t.Errorf("the clip was %+v, and is now %+v", before, after)
	}
}

// launchPlayerA returns the operator's new player "a", who has 50.00.
func launchPlayerA(key apitest.Client) apitest.Client {
	apitest.Into[any](key.Post("/operator/players", fields{"player": "a"}))
	apitest.Into[any](key.Post("/operator/transactions", fields{"id": "in", "player": "a", "type": "deposit", "amount": "50.00"}))
	_, code, _ := strings.Cut(apitest.Into[wire.Launch](key.Post("/operator/players/a/launches", fields{})).URL, "launch=")
	return key.As(apitest.Into[wire.Pass](key.As("").Post("/passes", fields{"launch": code})).Token)
}

func TestWhoCanSeeARoundsClip(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	in := install(t, unthrottled+fmt.Sprintf(recordingInto, folder)+studioTable)
	server := in.serve()
	staff := func(name, role string) apitest.Client { return server.As(in.run("staff", "add", name, "--role", role)) }
	dealer, support, key := staff("Ana", "dealer"), staff("Sue", "support"), server.As(in.run("key", "add", "site"))
	player, onlooker := launchPlayerA(key), server.Guest()
	servers.PublishWithFFmpeg(t, server.URL+whip, dealer.Token)
	filmRound(dealer, player, folder)
	part := wantPlayableClip(support)
	_, query, _ := strings.Cut(part.URL, "/clips")

	for _, stranger := range []apitest.Client{onlooker, dealer} {
		stranger.Page(part.URL).Refused(404, "no_clip")
		if clips := apitest.Into[wire.Clips](stranger.Get("/rounds/t.1/clips")).Clips; len(clips) > 0 {
			t.Errorf("someone without a part in the round gets %+v", clips)
		}
	}
	link := apitest.Into[wire.Link](key.Post("/operator/players/a/round-links", fields{"round": "t.1"}))
	linkPath := strings.TrimPrefix(link.URL, server.URL)
	for path, want := range map[string]int{linkPath: 200, linkPath + "x": 404} {
		if got := server.Page(path + "/clips" + query).Status; got != want {
			t.Errorf("%s gets %d", path, got)
		}
	}
	pages := map[string]int{"/office/rounds/t.1": 200, "/office/players/1/rounds/t.1": 200, "/office/players/2/rounds/t.1": 404}
	for path, want := range pages {
		page, clip := support.Page(path), support.Page(path+"/clips"+query)
		if clip.Status != want || strings.Contains(string(page.Body), "<video") != (want == 200) {
			t.Errorf("%s gets %d for its clip", path, clip.Status)
		}
	}

	// Stopping the server finishes the file, and takes its hash.
	gametest.Must(t, server.cmd.Process.Signal(os.Interrupt))
	gametest.Must(t, server.cmd.Wait())
	settings := strings.Replace(unthrottled+fmt.Sprintf(recordingInto, folder)+studioTable, "clips = true", "clips = false", 1)
	gametest.Must(t, os.WriteFile(filepath.Join(in.folder, "sabot.toml"), []byte(settings), 0o600))
	server = in.serve()
	server.As(player.Token).Page(part.URL).Refused(404, "no_clip")
	files, _ := recordedIn(t, folder)
	content, err := os.ReadFile(files[0])
	gametest.Must(t, err)
	page := server.As(support.Token).Page("/office/rounds/t.1").Body
	if !strings.Contains(string(page), fmt.Sprintf("%x", sha256.Sum256(content))) {
		t.Errorf("the round's page lacks the file's hash: %s", page)
	}
}

func TestATableThatRequiresVideoTakesBetsOnlyWhileItHasAny(t *testing.T) {
	t.Parallel()
	in := install(t, unthrottled+studioTable+"require_video = true\n")
	server := in.serve()
	dealer, player := server.As(in.run("staff", "add", "Ana", "--role", "dealer")), server.Guest()
	awaitNoVideo := func(want bool) {
		servers.Until(t, fmt.Sprint("no_video is ", want), func() bool { return player.Look(table).Floor.NoVideo == want })
	}
	dealer.Do(table, "new-shoe")
	dealer.Do(table, "open")
	awaitNoVideo(true)
	player.Post(commands, player.Command(table, "bet", "bets", fields{"player": "10.00"})).Refused(409, "video_required")

	camera := servers.PublishWithFFmpeg(t, server.URL+whip, dealer.Token)
	awaitNoVideo(false)
	player.Do(table, "bet", "bets", fields{"player": "10.00"})
	player.Do(table, "bet", "bets", fields{"tie": "5.00"})
	gametest.Must(t, camera.Kill())
	awaitNoVideo(true)
	player.Post(commands, player.Command(table, "double")).Refused(409, "video_required")
	player.Do(table, "undo")
	dealer.Do(table, "close")
	dealer.Deal(table, "9S 2H KD 5C")
	dealer.Do(table, "confirm")
	if balance := player.Balance(); balance != "10010.00" {
		t.Errorf("the stake that stood has left a balance of %s", balance)
	}
	in.run("audit")
}
