package config_test

import "testing"

func TestAStudiosSettingsThatCannotWorkAreRefused(t *testing.T) {
	const human, written = table + "dealer = 'human'\n", `line 5: shoe_reader must be written like tcp://`
	wantFaults(t, map[string]string{
		table + "shoe_reader = 'tcp://box:4001'":                           `line 4: shoe_reader is for a table with dealer = "human"`,
		human + "shoe_reader = 'box:4001'":                                 written,
		human + "shoe_reader = 'tcp://box'":                                written,
		human + "shoe_reader = 'tcp://box:65536'":                          written,
		human + "shoe_reader = 'serial://ttyUSB0'":                         written,
		human + "shoe_reader = 'serial://COM3'\nprocedure = 'six-scanner'": "line 5: shoe_reader cannot be used at 6 Scanner",
		human + "shoe_reader = 'tcp://[::1]:4001'\nscanner = false":        "line 6: scanner cannot be false",
		human + "shoe_reader_baud = 0":                                     "line 5: shoe_reader_baud must be from 300",
		table + "require_video = true":                                     `line 4: require_video is for a table with dealer = "human"`,
		human + "require_video = true\nwhep_url = 'https://example.org/w'": "line 5: require_video cannot be used with whep_url",
		"[video]\nmediamtx_url = 'https://example.org'":                    "line 1: video.mediamtx_api_url must be a web address",
		"[recording]\nmax_gigabytes = nan":                                 "line 2: recording.max_gigabytes must be above 0",
		"[recording]\nkeep_free_gigabytes = -1":                            "line 2: recording.keep_free_gigabytes must be from 0",
		"[recording]\nkeep = '1s'":                                         "line 2: recording.keep must be between",
	})
}
