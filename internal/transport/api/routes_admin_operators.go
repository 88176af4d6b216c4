package api

import (
	"context"
	"encoding/json"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/engine/registry"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/records/statements"
	"github.com/sabot-games/sabot/internal/store"
)

// adminOperatorRoutes make and change operators, set the rates, and read any operator's statements.
type adminOperatorRoutes struct {
	directory  *operators.Directory
	tables     *registry.Registry
	statements *statements.Keeper
}

func (g adminOperatorRoutes) addTo(rt *router) {
	const operator, currency = " /admin/operators/{id}", " /admin/currencies/{code}"
	handle(rt, route{"GET /admin/operators", "list-operators", forAdmins, "Every operator's settings"}, g.list)
	handle(rt, route{"GET" + operator, "get-operator", forAdmins, "One operator's settings"}, g.get)
	handle(rt, route{"GET" + operator + "/statements/{month}", "get-operators-statement", forAdmins, "An operator's statement"}, g.statement)
	put := route{"PUT" + operator, "put-operator", forAdmins, "Make an operator, or change the settings that are named"}
	handlePatch[operators.Settings](rt, put, operators.LargestSettings, g.put)

	handle(rt, route{"GET /admin/currencies", "list-currencies", forAdmins, "The rates in force"}, g.rates)
	handle(rt, route{"GET" + currency, "list-rates", forAdmins, "A currency's rates, newest first"}, g.pastRates)
	handle(rt, route{"PUT" + currency, "put-currency", forAdmins, "Add a currency, or change its rate or multiplier"}, g.setRate)
}

// OperatorSettings is an operator as an admin sees it, with the defaults filled in.
type OperatorSettings struct {
	ID      string `json:"id"`
	Version int64  `json:"version" doc:"Grows with every change. Send it in If-Match, so as not to overwrite another admin's."`
	operators.Settings
	Limits []ShownGroupLimit `json:"limits,omitempty"`
	Wallet *ShownWallet      `json:"wallet,omitempty"`
}

// ShownGroupLimit is a type of its own because the API's description lets an answer gain fields, and does not let a request.
type ShownGroupLimit operators.GroupLimit

// ShownWallet is a type of its own for the same reason.
type ShownWallet operators.Wallet

func showOperator(o *operators.Operator) OperatorSettings {
	shown := OperatorSettings{ID: o.ID, Version: o.Version, Settings: o.Settings, Wallet: (*ShownWallet)(o.Wallet)}
	for _, limit := range o.Limits {
		shown.Limits = append(shown.Limits, ShownGroupLimit(limit))
	}
	return shown
}

func settingsOf(o *operators.Operator, err error) (OperatorSettings, error) {
	if err != nil {
		return OperatorSettings{}, err
	}
	return showOperator(o), nil
}

// AllOperators is every operator, by id.
type AllOperators struct {
	Operators []OperatorSettings `json:"operators"`
}

func (g adminOperatorRoutes) list(context.Context, caller, *struct{}) (all AllOperators, _ error) {
	for _, o := range g.directory.Roster().Operators() {
		all.Operators = append(all.Operators, showOperator(o))
	}
	return all, nil
}

// OfOperator is the part of a request that names an operator.
type OfOperator struct {
	Operator string `path:"id"`
}

func (g adminOperatorRoutes) get(_ context.Context, _ caller, in *OfOperator) (OperatorSettings, error) {
	return settingsOf(g.directory.Roster().Operator(in.Operator))
}

type operatorsMonth struct {
	OfOperator
	OfMonth
}

func (g adminOperatorRoutes) statement(ctx context.Context, _ caller, in *operatorsMonth) (wire.Statement, error) {
	if _, err := g.directory.Roster().Operator(in.Operator); err != nil {
		return wire.Statement{}, err
	}
	return g.statements.Statement(ctx, in.Operator, in.Month)
}

func (g adminOperatorRoutes) put(ctx context.Context, c caller, in patch) (OperatorSettings, error) {
	edit := operators.Edit{By: c.Name, ID: in.id, Seen: in.seen, HasTable: g.tables.Has}
	if err := json.Unmarshal(in.body, &edit.Patch); err != nil || edit.Patch == nil {
		return OperatorSettings{}, refusal.Invalid("malformed", "The request must be one JSON object.")
	}
	return settingsOf(g.directory.Put(ctx, edit))
}

// Rates is a list of rates against the base currency.
type Rates struct {
	Base  string           `json:"base"`
	Rates []operators.Rate `json:"rates"`
}

func (g adminOperatorRoutes) rates(ctx context.Context, _ caller, _ *struct{}) (Rates, error) {
	rates, err := store.Get(ctx, g.directory.Store, operators.LatestRates)
	return Rates{Base: g.directory.Roster().Base, Rates: rates}, err
}

// OfCurrency is the part of a request that names a currency.
type OfCurrency struct {
	Code string `path:"code" example:"JPY"`
}

type pastRatesInput struct {
	OfCurrency
	Start int64 `query:"start" minimum:"1" doc:"The highest id to list. Without it, the list starts at the newest."`
	Limit int   `query:"limit" minimum:"1" maximum:"1000" default:"100"`
}

func (g adminOperatorRoutes) pastRates(ctx context.Context, _ caller, in *pastRatesInput) (Rates, error) {
	rates, err := store.Get(ctx, g.directory.Store, func(tx *store.Tx) ([]operators.Rate, error) {
		return operators.PastRates(tx, in.Code, in.Start, in.Limit)
	})
	return Rates{Base: g.directory.Roster().Base, Rates: rates}, err
}

type rateInput struct {
	OfCurrency
	Body operators.RateChange
}

func (g adminOperatorRoutes) setRate(ctx context.Context, c caller, in *rateInput) (operators.Rate, error) {
	return g.directory.SetRate(ctx, c.Name, in.Code, in.Body)
}
