package wire

import "time"

// OperatorsPlayer is a player in the operator's API: the player's own [Me], plus the operator's id for them.
type OperatorsPlayer struct {
	Me

	Player string `json:"player" doc:"The operator's own id for the player."`
}

// LaunchChoices is the options that the operator sets when it asks for a launch link.
type LaunchChoices struct {
	Table      string `json:"table,omitempty" doc:"Without one, the lobby opens."`
	Language   string `json:"language,omitempty" doc:"A tag such as de or zh-CN. An unknown one gives English, and none the browser's."`
	LobbyURL   string `json:"lobby_url,omitempty" maxLength:"1000" doc:"Where the way back from a table leads."`
	CashierURL string `json:"cashier_url,omitempty" maxLength:"1000" doc:"Where the cashier's button leads."`
}

// Launch is a link that signs a player in. It works once.
type Launch struct {
	URL       string    `json:"url"`
	ExpiresAt time.Time `json:"expires_at"`
}

// Pass is what a page receives in exchange for the code in a launch link: a session token, and the operator's options.
type Pass struct {
	LaunchChoices

	Token string `json:"token" doc:"The player's bearer token, for 24 hours."`
}

// Owner identifies the player that an entry in one of the operator's lists belongs to.
type Owner struct {
	Player   string `json:"player" doc:"The operator's own id. It is empty for a guest."`
	PlayerID int64  `json:"player_id"`
}

// OwnedTransaction is a [Transaction] together with its player.
type OwnedTransaction struct {
	Owner
	Transaction
}

// OwnedRound is a [PlayedRound] together with its player.
type OwnedRound struct {
	Owner
	PlayedRound
}

// Progress is the paging state of a list that runs from oldest to newest, which the operator can poll for new entries.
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
