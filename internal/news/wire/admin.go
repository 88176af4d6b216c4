package wire

// TableSettings is a table as an admin sees it.
type TableSettings struct {
	ID       string         `json:"id"`
	Closed   bool           `json:"closed" doc:"The table has been told to close. It may still be finishing what is in play."`
	InFile   bool           `json:"in_file" doc:"The settings file lists the table."`
	Version  int64          `json:"version" doc:"Grows with every change. Send it in If-Match, so as not to overwrite another admin's."`
	Settings map[string]any `json:"settings" doc:"The keys that are set, as in a [[table]] of the settings file."`
	RTPs     []BetRTP       `json:"rtps"`
}

// BetRTP is the exact return to player of one bet.
type BetRTP struct {
	Bet string  `json:"bet"`
	RTP float64 `json:"rtp" doc:"What comes back on average for a stake of 1."`
}

// AllTableSettings is every table, open or closed, in the order of the lobby.
type AllTableSettings struct {
	Tables []TableSettings `json:"tables"`
}
