package wire

import (
	"time"

	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/internal/core/turnover"
)

// OperatorsPlayer is a player in the operator's API: the player's own [Me], plus the operator's id for them.
type OperatorsPlayer struct {
	Me

	Player string `json:"player" doc:"The operator's own id for the player."`
	Group  string `json:"group,omitempty" doc:"The group whose limits hold for the player."`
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

// Link leads to a page that anyone can see who has it, until it expires.
type Link struct {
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
	Currency string `json:"currency" doc:"The player's, and that of every amount in the entry."`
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
	JackpotContribution string `json:"jackpot_contribution,omitempty" doc:"What the house put into pools for these bets, exactly."`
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

// ProtectionChange is a player's limits, break and blocks, as they were after a change.
type ProtectionChange struct {
	Owner
	At time.Time `json:"at"`
	By string    `json:"by" enum:"player,operator,studio"`
	protection.Safeguards
}

// AllProtectionChanges is a page of all players' changes of protection.
type AllProtectionChanges struct {
	Progress
	Changes []ProtectionChange `json:"changes"`
}

// Statement is an operator's figures for one month.
type Statement struct {
	Operator string    `json:"operator"`
	Month    string    `json:"month"`
	TimeZone string    `json:"time_zone"`
	From     time.Time `json:"from"`
	Until    time.Time `json:"until" doc:"The first moment of the next month."`
	Final    bool      `json:"final" doc:"The month is over, and these figures will never change."`

	Currencies []StatementLine `json:"currencies"`

	BaseCurrency string         `json:"base_currency"`
	GGR          turnover.Total `json:"ggr" doc:"The sum of all ggr_in_base."`
	Share        string         `json:"revenue_share" doc:"A percentage, such as 12%."`
	ShareAmount  turnover.Total `json:"revenue_share_amount" doc:"In the base currency. It is negative if the players have won."`
}

// StatementLine is a statement's figures in one currency. Voids, corrections and prizes are parts of the stakes and payouts.
type StatementLine struct {
	Currency      string         `json:"currency"`
	Stakes        turnover.Total `json:"stakes" doc:"The sum of staked in the month's lines of GET /operator/rounds."`
	Payouts       turnover.Total `json:"payouts" doc:"The sum of returned in those lines."`
	Voids         turnover.Total `json:"voids" doc:"The stakes of rounds that were voided, in play or after payment."`
	Corrections   turnover.Total `json:"corrections" doc:"What corrections of any kind paid players, less what they took back."`
	Contributions turnover.Total `json:"jackpot_contributions" doc:"What the house put into the jackpot and the shooter's bonus."`
	Prizes        turnover.Total `json:"jackpot_prizes" doc:"What players won from those pools."`
	GGR           turnover.Total `json:"ggr" doc:"Stakes less payouts."`
	GGRInBase     turnover.Total `json:"ggr_in_base" doc:"Each line counts at its own rate."`
}
