package wire

import "time"

// OperatorsPlayer is a player as the operator sees them.
type OperatorsPlayer struct {
	Me

	Player string `json:"player" doc:"The operator's own id for the player."`
}

// LaunchChoices is what the operator chooses for one visit.
type LaunchChoices struct {
	Table      string `json:"table,omitempty" doc:"Without one, the lobby opens."`
	Language   string `json:"language,omitempty" enum:"en,ro,de" doc:"Without one, the browser's."`
	LobbyURL   string `json:"lobby_url,omitempty" maxLength:"1000" doc:"Where the way back from a table leads."`
	CashierURL string `json:"cashier_url,omitempty" maxLength:"1000" doc:"Where the cashier's button leads."`
}

// Launch is a link that signs a player in, once.
type Launch struct {
	URL       string    `json:"url"`
	ExpiresAt time.Time `json:"expires_at"`
}

// Pass is what a page gets for a launch link.
type Pass struct {
	LaunchChoices

	Token string `json:"token" doc:"The player's bearer token, for 24 hours."`
}

// Owner says whose a line of one of the operator's lists is.
type Owner struct {
	Player   string `json:"player" doc:"The operator's own id. It is empty for a guest."`
	PlayerID int64  `json:"player_id"`
}

// OwnedTransaction is any player's transaction.
type OwnedTransaction struct {
	Owner
	Transaction
}

// OwnedRound is any player's part in a round, or in a correction of one.
type OwnedRound struct {
	Owner
	PlayedRound
}

// Progress is how far a reader has come in a list that runs from the oldest to the newest.
type Progress struct {
	Next string `json:"next" doc:"The cursor of the next page. Keep it also from the last one, to get what comes later."`
	More bool   `json:"more" doc:"Whether there is more already."`
}

// AllTransactions is a page of all players' transactions.
type AllTransactions struct {
	Progress

	Transactions []OwnedTransaction `json:"transactions"`
}

// AllRounds is a page of all players' rounds.
type AllRounds struct {
	Progress

	Rounds []OwnedRound `json:"rounds"`
}
