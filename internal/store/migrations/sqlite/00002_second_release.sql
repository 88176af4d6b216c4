-- Format 2. The whole file runs in one transaction.
--
-- The sums for the reports are mended in format 1's table, takings, and then copied into turnover. Every step adds differences,
-- so the audit still finds any damage that the old sums had. The steps add row by row, with ON CONFLICT, because a GROUP BY
-- would sort all results in memory. In JSON an amount is written like "-10.50", which is its cents once the point is removed.

-- +goose Up
ALTER TABLE takings ADD COLUMN decided_stakes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE takings ADD COLUMN decided_payouts INTEGER NOT NULL DEFAULT 0;
ALTER TABLE takings ADD COLUMN voided INTEGER NOT NULL DEFAULT 0;

-- Format 1 counted stakes and payouts per decision.
UPDATE takings SET decided_stakes = stakes, decided_payouts = payouts WHERE bet NOT IN ('bonus', 'jackpot', 'correction');

-- Each win on a white field added a bet, its stake to the stakes, and stake and winnings to the payouts. Take all of
-- the payouts out of both sums, and then put each win's winnings back into both.
UPDATE takings SET stakes = stakes - payouts, payouts = 0 WHERE bet LIKE 'white-%';

INSERT INTO takings (day, table_id, bet, bets, stakes, payouts, expected)
SELECT day, table_id, bet, -1, winnings, winnings, 0
FROM (
    SELECT date(ended_at / 1000, 'unixepoch') AS day, table_id, settled.value ->> 'bet' AS bet,
        CAST(replace(settled.value ->> 'returned', '.', '') AS INTEGER) AS winnings
    FROM books CROSS JOIN results CROSS JOIN rounds CROSS JOIN json_each(results.bets) AS settled
    WHERE books.table_id IN (SELECT table_id FROM takings WHERE bet LIKE 'white-%')
        AND results.book = books.name AND results.correction = 0 AND results.bets LIKE '%"white-%'
        AND rounds.book = results.book AND rounds.number = results.round
        AND settled.value ->> 'bet' LIKE 'white-%' AND settled.value ->> 'stake' = '0.00'
)
WHERE true
ON CONFLICT (day, table_id, bet) DO UPDATE SET
    bets = bets + excluded.bets, stakes = stakes + excluded.stakes, payouts = payouts + excluded.payouts;

-- A round that was corrected or voided after payment is restated on its own day: its bets as they were first paid go out, and
-- the bets of its last correction come in. The line 'correction' takes the difference, so the day's gain stays the same.
WITH corrected AS (
    SELECT c.book, c.round, c.entry, c.void, date(ended_at / 1000, 'unixepoch') AS day, table_id
    FROM corrections AS c CROSS JOIN rounds CROSS JOIN books
    WHERE rounds.book = c.book AND rounds.number = c.round AND books.name = c.book
        AND c.entry = (SELECT max(entry) FROM corrections WHERE book = c.book AND round = c.round AND record <> 'null')
), settled AS (
    SELECT day, table_id, item.value ->> 'bet' AS bet,
        CASE WHEN correction = 0 THEN -1 WHEN void = 1 THEN 0 ELSE 1 END AS times,
        CAST(replace(item.value ->> 'stake', '.', '') AS INTEGER) AS stake,
        CAST(replace(item.value ->> 'returned', '.', '') AS INTEGER) AS returned
    FROM corrected CROSS JOIN results
        CROSS JOIN json_each(CASE WHEN correction = 0 THEN results.bets ELSE results.detail -> 'bets' END) AS item
    WHERE results.book = corrected.book AND results.round = corrected.round AND correction IN (0, corrected.entry)
)
INSERT INTO takings (day, table_id, bet, bets, stakes, payouts, decided_stakes, decided_payouts, voided, expected)
SELECT day, table_id, bet, times, times * stake, times * returned, times * stake, times * returned,
    CASE WHEN times = 0 THEN stake ELSE 0 END, 0
FROM settled
UNION ALL
SELECT day, table_id, 'correction', 0, 0, times * (stake - returned), 0, 0, 0, 0 FROM settled
WHERE true
ON CONFLICT (day, table_id, bet) DO UPDATE SET
    bets = bets + excluded.bets, stakes = stakes + excluded.stakes, payouts = payouts + excluded.payouts,
    decided_stakes = decided_stakes + excluded.decided_stakes, decided_payouts = decided_payouts + excluded.decided_payouts,
    voided = voided + excluded.voided;

-- What a correction could not take back stays a payout, in the line 'debt', until another correction pays the debt off.
INSERT INTO takings (day, table_id, bet, bets, stakes, payouts, expected)
SELECT date(c.at / 1000, 'unixepoch'), table_id, 'debt', 0, 0, -CAST(replace(detail ->> 'on_debt', '.', '') AS INTEGER), 0
FROM corrections AS c CROSS JOIN books CROSS JOIN results
WHERE books.name = c.book AND results.book = c.book AND results.round = c.round AND results.correction = c.entry
    AND detail ->> 'on_debt' <> '0.00'
ON CONFLICT (day, table_id, bet) DO UPDATE SET payouts = payouts + excluded.payouts;

-- The sums that reports are made from, which turnover.Sums explains. A day is one of the table days. The sums of money can outgrow
-- 64 bits, so they are whole numbers in decimal digits, and the function add_totals adds them.
CREATE TABLE turnover (
    day             TEXT NOT NULL,
    table_id        TEXT NOT NULL,
    bet             TEXT NOT NULL,
    currency        TEXT NOT NULL, -- that of the stakes; turnover.Daily says what the sums count
    bets            INTEGER NOT NULL,
    stakes          TEXT NOT NULL,
    payouts         TEXT NOT NULL,
    decided_stakes  TEXT NOT NULL,
    decided_payouts TEXT NOT NULL,
    voided          TEXT NOT NULL,
    expected        TEXT NOT NULL, -- in ten-thousandths of a cent
    foreign_ggr     TEXT NOT NULL,
    PRIMARY KEY (day, table_id, bet, currency)
) STRICT, WITHOUT ROWID;

INSERT INTO turnover
SELECT day, table_id, bet, '', bets, stakes, payouts, decided_stakes, decided_payouts, voided, expected, '0' FROM takings;

DROP TABLE takings;

-- Accounts get the parts of ledger.Account as columns, and player protection gets a sum of its own.
ALTER TABLE accounts RENAME TO old_accounts;

CREATE TABLE accounts (
    name      TEXT PRIMARY KEY, -- as transfers have it; it follows from the next four columns, but a player's has no currency
    kind      TEXT NOT NULL, -- a ledger.Kind
    player_id INTEGER NOT NULL, -- whose balance or debt it is, or 0
    owner     TEXT NOT NULL, -- the table's or the pool's name, or ''
    currency  TEXT NOT NULL, -- '' for the base currency
    balance   INTEGER NOT NULL DEFAULT 0,
    version   INTEGER NOT NULL DEFAULT 0,
    net       INTEGER NOT NULL DEFAULT 0, -- in a player's account, all that came back from play less all stakes
    known     INTEGER, -- null but for a wallet player: what they can stake, which ledger.Balance explains
    undebited INTEGER, -- likewise
    CHECK (balance >= 0 OR kind <> 'player' OR known IS NOT NULL)
) STRICT, WITHOUT ROWID;

-- Format 1 took a player's net result to be their balance less paid_in. The sum starts from that, so the marks that limits
-- and sessions have stored stay valid. A damaged name is kept for the audit to find. Rows that were never used are left out.
WITH split AS (
    SELECT name, balance, version, substr(name, 1, instr(name, ':') - 1) AS prefix, substr(name, instr(name, ':') + 1) AS rest
    FROM old_accounts WHERE version <> 0 OR balance <> 0
), kinds AS (
    SELECT name, balance, version, rest, CASE
        WHEN name = 'cashier' THEN 'cashier'
        WHEN name = 'house::fractions' THEN 'fraction_source'
        WHEN prefix IN ('player', 'debt') AND CAST(CAST(rest AS INTEGER) AS TEXT) = rest THEN prefix
        WHEN prefix IN ('house', 'stakes', 'pool', 'fraction') THEN prefix
        ELSE 'unknown'
    END AS kind
    FROM split
), typed AS (
    SELECT name, kind, balance, version,
        CASE WHEN kind IN ('player', 'debt') THEN CAST(rest AS INTEGER) ELSE 0 END AS player_id,
        CASE WHEN kind IN ('house', 'stakes', 'pool', 'fraction') THEN rest WHEN kind = 'unknown' THEN name ELSE '' END AS owner
    FROM kinds
)
INSERT INTO accounts (name, kind, player_id, owner, currency, balance, version, net)
SELECT name, kind, player_id, owner, '', balance, version, CASE WHEN kind = 'player' THEN balance - coalesce(paid_in, 0) ELSE 0 END
FROM typed LEFT JOIN players ON players.id = typed.player_id;

DROP TABLE old_accounts;

-- Play changes neither column, so a bet never writes to this index.
CREATE INDEX accounts_by_kind ON accounts (kind, player_id);

-- The idempotency key that the sender gave a chat message, or '' for none.
ALTER TABLE chat ADD COLUMN request_id TEXT NOT NULL DEFAULT '';
CREATE UNIQUE INDEX chat_by_request ON chat (sender_role, sender_id, request_id) WHERE request_id <> '';

-- The gaming tables and their settings. Package catalogue explains how the settings file and the back office share them.
CREATE TABLE catalogue (
    id         TEXT PRIMARY KEY,
    position   INTEGER NOT NULL, -- in the lobby
    settings   TEXT NOT NULL, -- the keys of a [[table]], in TOML
    from_file  TEXT NOT NULL, -- the keys that the settings file had when it last listed the table
    is_in_file INTEGER NOT NULL,
    closed_at  INTEGER, -- null while the table is open
    version    INTEGER NOT NULL -- each change takes a number above that of every table
) STRICT;

-- When each day of the reports starts. Package turnover explains it. It is empty as long as the time zone has always been UTC.
CREATE TABLE days (
    day       TEXT PRIMARY KEY,
    starts_at INTEGER NOT NULL
) STRICT;

CREATE TABLE second_factors (
    staff_id     INTEGER PRIMARY KEY REFERENCES staff,
    secret       TEXT NOT NULL,
    is_confirmed INTEGER NOT NULL,
    last_step    INTEGER NOT NULL, -- of the last code that was accepted
    wrong_codes  INTEGER NOT NULL, -- in a row
    recovery     TEXT NOT NULL -- the hashes of the unused recovery codes, in JSON
) STRICT;

-- Commands that needed a second person.
CREATE TABLE approvals (
    id         INTEGER PRIMARY KEY,
    at         INTEGER NOT NULL,
    table_id   TEXT NOT NULL,
    staff_id   INTEGER NOT NULL REFERENCES staff,
    command    TEXT NOT NULL,
    amount     INTEGER NOT NULL,
    state      TEXT NOT NULL,
    decided_by TEXT NOT NULL,
    decided_at INTEGER,
    note       TEXT NOT NULL
) STRICT;

-- Players' commands that were refused. The round is the one that the command named, which need not exist.
CREATE TABLE refusals (
    arrived_at INTEGER NOT NULL,
    player_id  INTEGER NOT NULL,
    table_id   TEXT NOT NULL,
    round      TEXT NOT NULL,
    command    TEXT NOT NULL,
    code       TEXT NOT NULL,
    sentence   TEXT NOT NULL
) STRICT;

CREATE INDEX refusals_by_time ON refusals (arrived_at);
CREATE INDEX refusals_by_player ON refusals (player_id, arrived_at);
CREATE INDEX refusals_by_round ON refusals (round);

CREATE TABLE notes (
    player_id  INTEGER NOT NULL REFERENCES players,
    request_id TEXT NOT NULL, -- an idempotency key
    at         INTEGER NOT NULL,
    author     TEXT NOT NULL,
    text       TEXT NOT NULL,
    PRIMARY KEY (player_id, request_id)
) STRICT;

-- The support desk finds rounds by their time, and what staff have done by whom it was done to.
CREATE INDEX rounds_by_time ON rounds (ended_at, book, number);
CREATE INDEX staff_log_by_subject ON staff_log (subject, id);

-- Operators and currencies. All that format 1 has belongs to the operator 'default', and is in the base currency, which is written ''.
ALTER TABLE installation ADD COLUMN is_whole INTEGER NOT NULL DEFAULT 0; -- 1 if the base currency has no decimals
ALTER TABLE players ADD COLUMN operator_id TEXT NOT NULL DEFAULT 'default';
ALTER TABLE players ADD COLUMN currency TEXT NOT NULL DEFAULT '';
ALTER TABLE players ADD COLUMN limit_group TEXT NOT NULL DEFAULT '';
DROP INDEX players_by_external_id;
CREATE UNIQUE INDEX players_by_external_id ON players (external_id, operator_id) WHERE external_id IS NOT NULL;
ALTER TABLE payments ADD COLUMN operator_id TEXT NOT NULL DEFAULT 'default'; -- the player's, whoever has asked for the payment
ALTER TABLE payments ADD COLUMN currency TEXT NOT NULL DEFAULT '';
DROP INDEX payments_of_operator;
CREATE UNIQUE INDEX payments_of_operator ON payments (operator_id, id) WHERE by_operator = 1;
ALTER TABLE operator_keys ADD COLUMN operator_id TEXT NOT NULL DEFAULT 'default';
ALTER TABLE staff ADD COLUMN operator_id TEXT NOT NULL DEFAULT ''; -- set only for the role partner
ALTER TABLE chat ADD COLUMN operator_id TEXT NOT NULL DEFAULT 'default'; -- it counts only in a player's message
ALTER TABLE chat ADD COLUMN is_private INTEGER NOT NULL DEFAULT 0; -- 1 if that operator did not share its chat then
ALTER TABLE results ADD COLUMN denomination TEXT NOT NULL DEFAULT ''; -- a ledger.Denomination in JSON, or '' for its zero value
ALTER TABLE prizes ADD COLUMN value INTEGER NOT NULL DEFAULT 0; -- in the base currency, while amount is in the player's
UPDATE prizes SET value = amount;

-- The operator 'default' has no row until its settings are changed.
CREATE TABLE operators (
    id       TEXT PRIMARY KEY,
    settings TEXT NOT NULL, -- operators.Settings in JSON
    version  INTEGER NOT NULL -- each change takes a number above that of every operator
) STRICT;

-- Every rate that was ever set. A currency's row with the highest id is in force.
CREATE TABLE rates (
    id         INTEGER PRIMARY KEY,
    currency   TEXT NOT NULL,
    at         INTEGER NOT NULL,
    rate       TEXT NOT NULL,
    multiplier INTEGER NOT NULL,
    set_by     TEXT NOT NULL
) STRICT;
CREATE INDEX rates_by_currency ON rates (currency, id);

-- The sums of each operator's results, which statements.Sums explains. They are digits, as in turnover.
CREATE TABLE statement_lines (
    operator_id   TEXT NOT NULL,
    month         TEXT NOT NULL,
    currency      TEXT NOT NULL,
    stakes        TEXT NOT NULL,
    payouts       TEXT NOT NULL,
    voids         TEXT NOT NULL,
    corrections   TEXT NOT NULL,
    contributions TEXT NOT NULL,
    prizes        TEXT NOT NULL,
    value         TEXT NOT NULL,
    PRIMARY KEY (operator_id, month, currency)
) STRICT;

-- The months that are frozen, with the terms that held at their end.
CREATE TABLE statements (
    operator_id   TEXT NOT NULL,
    month         TEXT NOT NULL,
    time_zone     TEXT NOT NULL,
    revenue_share TEXT NOT NULL,
    frozen_at     INTEGER NOT NULL,
    PRIMARY KEY (operator_id, month)
) STRICT;

CREATE TABLE statement_progress (
    only_row    INTEGER PRIMARY KEY CHECK (only_row = 1),
    last_result INTEGER NOT NULL -- statement_lines has the results up to this id
) STRICT;

-- Each change of a player's limits, break or block, for their operator's feed.
CREATE TABLE protection_changes (
    id          INTEGER PRIMARY KEY,
    player_id   INTEGER NOT NULL REFERENCES players,
    at          INTEGER NOT NULL,
    changed_by  TEXT NOT NULL, -- player, operator or studio
    guard       TEXT NOT NULL -- as it was after the change
) STRICT;

-- The feed starts with one line for each player whose protection was ever changed.
INSERT INTO protection_changes (id, player_id, at, changed_by, guard)
SELECT staff_log.id, players.id, at,
    CASE WHEN action <> 'protect' THEN 'studio' WHEN actor = 'the player' THEN 'player' ELSE 'operator' END, guard
FROM staff_log JOIN players ON players.id = CAST(substr(subject, 8) AS INTEGER)
WHERE staff_log.id IN (SELECT max(id) FROM staff_log WHERE action IN ('protect', 'block', 'unblock') GROUP BY subject);

-- The links with which an operator shows one player's round to someone who is not signed in.
CREATE TABLE round_links (
    hash       BLOB PRIMARY KEY,
    player_id  INTEGER NOT NULL REFERENCES players,
    round      TEXT NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX round_links_by_expiry ON round_links (expires_at);

-- An operator can end all sessions of a player.
CREATE INDEX tokens_of_player ON tokens (player_id) WHERE player_id IS NOT NULL;

-- The players whose money stays with their operator, with the token and the table of their latest launch.
CREATE TABLE wallet_players (
    player_id   INTEGER PRIMARY KEY REFERENCES players,
    operator_id TEXT NOT NULL,
    token       TEXT NOT NULL,
    table_id    TEXT NOT NULL
) STRICT;

-- The calls to the operators' wallets, which store.WalletCall explains. Those with a due_at are the outbox.
CREATE TABLE wallet_calls (
    id           TEXT PRIMARY KEY,
    bet_id       TEXT NOT NULL,
    kind         TEXT NOT NULL,
    operator_id  TEXT NOT NULL,
    player_id    INTEGER NOT NULL,
    table_id     TEXT NOT NULL,
    book         TEXT NOT NULL,
    round        INTEGER NOT NULL,
    amount       INTEGER NOT NULL,
    token        TEXT NOT NULL, -- only in a bet
    at           INTEGER NOT NULL,
    entry        INTEGER NOT NULL,
    undone_entry INTEGER NOT NULL DEFAULT 0, -- the entry at which the ledger gave a bet's amount back
    state        TEXT NOT NULL,
    due_at       INTEGER,
    attempts     INTEGER NOT NULL DEFAULT 0, -- the outbox counts one before it sends it
    failures     INTEGER NOT NULL DEFAULT 0, -- in a row
    is_repeat    INTEGER NOT NULL DEFAULT 0, -- 1 for a rollback that has succeeded once
    answer       TEXT NOT NULL DEFAULT ''
) STRICT, WITHOUT ROWID;
CREATE INDEX wallet_calls_due ON wallet_calls (operator_id, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX wallet_calls_of_player ON wallet_calls (player_id) WHERE due_at IS NOT NULL;
CREATE INDEX wallet_calls_by_bet ON wallet_calls (bet_id);
CREATE INDEX wallet_calls_by_entry ON wallet_calls (book, entry);
CREATE INDEX wallet_calls_undone ON wallet_calls (book, undone_entry) WHERE undone_entry > 0;

-- The private keys that sign those calls. The role is 'current' or 'next'.
CREATE TABLE signing_keys (
    role        TEXT PRIMARY KEY,
    private_key TEXT NOT NULL,
    made_at     INTEGER NOT NULL
) STRICT;

-- The cameras' recordings, each with its hash. A row stays after its file has been deleted.
CREATE TABLE recordings (
    path       TEXT PRIMARY KEY,
    table_id   TEXT NOT NULL,
    camera     TEXT NOT NULL,
    from_at    INTEGER NOT NULL,
    to_at      INTEGER NOT NULL,
    bytes      INTEGER NOT NULL,
    sha256     TEXT NOT NULL,
    deleted_at INTEGER,
    serial     INTEGER NOT NULL UNIQUE -- the order in which a checkpoint covers them
) STRICT;
CREATE INDEX recordings_of_camera ON recordings (table_id, camera, from_at);
CREATE INDEX recordings_left ON recordings (from_at, bytes) WHERE deleted_at IS NULL;

-- The rounds whose recordings must not be deleted.
CREATE TABLE recording_holds (
    round    TEXT PRIMARY KEY,
    table_id TEXT NOT NULL,
    from_at  INTEGER NOT NULL,
    to_at    INTEGER NOT NULL,
    held_by  TEXT NOT NULL,
    reason   TEXT NOT NULL,
    at       INTEGER NOT NULL
) STRICT;
CREATE INDEX recording_holds_of_table ON recording_holds (table_id, to_at);

-- The key with which every node signs and checks the tokens for MediaMTX.
CREATE TABLE video_key (
    only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
    secret   TEXT NOT NULL
) STRICT;

-- Who was let in to publish at MediaMTX, by the id of their session there.
CREATE TABLE video_publishers (
    session TEXT PRIMARY KEY,
    path    TEXT NOT NULL,
    staff   TEXT NOT NULL,
    at      INTEGER NOT NULL
) STRICT;

-- Checkpoints, privacy and risk.
ALTER TABLE installation ADD COLUMN secret TEXT NOT NULL DEFAULT ''; -- keeps a checkpoint from saying anything without the database
ALTER TABLE installation ADD COLUMN seed_key_check TEXT NOT NULL DEFAULT ''; -- a text sealed with the seed key, once there is one
ALTER TABLE installation ADD COLUMN register TEXT NOT NULL DEFAULT ''; -- the path of the register of breaks, at the last start

-- The salt is hashed together with external_id. An erasure replaces it by that hash: see store.IdentityOf.
ALTER TABLE players ADD COLUMN salt TEXT NOT NULL DEFAULT '';
ALTER TABLE players ADD COLUMN erased_at INTEGER;
UPDATE players SET salt = lower(hex(randomblob(16))) WHERE external_id IS NOT NULL;

-- The details of the audit log that an erasure removes. The line itself has only their hash.
ALTER TABLE staff_log ADD COLUMN text_hash TEXT NOT NULL DEFAULT '';
CREATE TABLE log_texts (
    line      INTEGER PRIMARY KEY,
    player_id INTEGER NOT NULL,
    salt      TEXT NOT NULL,
    text      TEXT NOT NULL
) STRICT;
CREATE INDEX log_texts_of_player ON log_texts (player_id);
CREATE INDEX chat_by_sender ON chat (sender_id, id);
CREATE INDEX protection_changes_of_player ON protection_changes (player_id, id);

-- The time-outs and self-exclusions of people who have no account here, because it was erased or lost in a restore.
CREATE TABLE waiting_breaks (
    person   TEXT PRIMARY KEY, -- a store.Person
    until    INTEGER NOT NULL,
    excluded INTEGER NOT NULL
) STRICT;

ALTER TABLE tokens ADD COLUMN used_at INTEGER NOT NULL DEFAULT 0; -- kept only for a player's token
UPDATE tokens SET used_at = unixepoch() * 1000 WHERE player_id IS NOT NULL;

-- When and from where each player was here.
CREATE TABLE sessions (
    player_id  INTEGER NOT NULL,
    address    TEXT NOT NULL,
    started_at INTEGER NOT NULL,
    last_at    INTEGER NOT NULL,
    PRIMARY KEY (player_id, address, started_at)
) STRICT, WITHOUT ROWID;
CREATE INDEX sessions_by_start ON sessions (started_at);

-- How far each periodic job has got.
CREATE TABLE progress (
    job     TEXT PRIMARY KEY,
    reached INTEGER NOT NULL
) STRICT;

-- What the search for risks remembers of each player, dealer and shoe, in JSON.
CREATE TABLE risk_memory (
    subject TEXT PRIMARY KEY,
    memory  TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- Each bet's results under one set of terms, in cents of the base currency.
CREATE TABLE pay_tables (
    table_id TEXT NOT NULL,
    id       TEXT NOT NULL, -- the start of the terms' hash
    tally    TEXT NOT NULL, -- a risk.PayTable in JSON
    PRIMARY KEY (table_id, id)
) STRICT;

-- The review queue.
CREATE TABLE alerts (
    id           INTEGER PRIMARY KEY,
    kind         TEXT NOT NULL,
    subject      TEXT NOT NULL,
    player_id    INTEGER NOT NULL, -- or 0
    partner_id   INTEGER NOT NULL, -- the other player of a pair, or 0
    raised_at    INTEGER NOT NULL,
    updated_at   INTEGER NOT NULL,
    times        INTEGER NOT NULL,
    summary      TEXT NOT NULL,
    evidence     TEXT NOT NULL, -- a list of risk.Evidence in JSON
    dismissed_at INTEGER,
    dismissed_by TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE UNIQUE INDEX alerts_open ON alerts (kind, subject) WHERE dismissed_at IS NULL;

CREATE TABLE alert_notes (
    alert_id   INTEGER NOT NULL REFERENCES alerts,
    request_id TEXT NOT NULL, -- an idempotency key
    at         INTEGER NOT NULL,
    author     TEXT NOT NULL,
    text       TEXT NOT NULL,
    PRIMARY KEY (alert_id, request_id)
) STRICT;

-- The outbox of the alerts' webhook. A call that has been delivered has no due_at.
CREATE TABLE webhook_calls (
    id       TEXT PRIMARY KEY,
    alert_id INTEGER NOT NULL REFERENCES alerts,
    body     TEXT NOT NULL,
    due_at   INTEGER,
    attempts INTEGER NOT NULL DEFAULT 0,
    answer   TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX webhook_calls_due ON webhook_calls (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX webhook_calls_of_alert ON webhook_calls (alert_id);

-- The jackpot's terms in force, and any that wait for pools to be won. It is a catalogue.Jackpot in JSON.
CREATE TABLE jackpot (
    only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
    state    TEXT NOT NULL
) STRICT;
