package audit_test

import "testing"

func TestDamageToAnAccountsRowIsFound(t *testing.T) {
	// The base currency gains what the yen loses, so all accounts together still sum to zero.
	const acrossCurrencies = `
		UPDATE accounts SET balance = balance + 1 WHERE name = 'house:t';
		INSERT INTO accounts VALUES ('JPY/house:t', 'house', 0, 't', 'JPY', -1, 1, 0, 0, 0)`
	for damage, want := range map[string]string{
		"UPDATE accounts SET net = 0 WHERE name = 'player:1'":            "player:1 has a net result of 0.00, and the replay gives 5.00",
		"UPDATE accounts SET kind = 'pool' WHERE name = 'stakes:t'":      "stakes:t is stored as {kind:pool",
		"UPDATE accounts SET player_id = 3 WHERE name = 'player:2'":      "player:2 is stored as {kind:player player:3",
		"UPDATE accounts SET owner = 'u' WHERE name = 'house:t'":         "house:t is stored as {kind:house player:0 owner:u",
		"UPDATE accounts SET currency = 'JPY' WHERE name = 'cashier'":    "currency:JPY}, and its name says",
		"UPDATE accounts SET name = 'player:02' WHERE name = 'player:2'": "player:02 holds 100.00, and the replay gives 0.00",
		acrossCurrencies: "the accounts sum to 0.01 instead of zero\nthe accounts in JPY sum to -0.01 instead of zero",
	} {
		t.Run(want, func(t *testing.T) {
			wantFinding(t, playedRoom(t), damage, want)
		})
	}
}
