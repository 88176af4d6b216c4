-- Format 2. The steps are those of the SQLite file, which explains them. The whole file runs in one transaction.

-- +goose Up
-- A limit that the operator has set for ordinary statements must not end an upgrade.
SET LOCAL statement_timeout = 0;

ALTER TABLE takings
    ADD COLUMN decided_stakes BIGINT NOT NULL DEFAULT 0,
    ADD COLUMN decided_payouts BIGINT NOT NULL DEFAULT 0,
    ADD COLUMN voided BIGINT NOT NULL DEFAULT 0;

UPDATE takings SET decided_stakes = stakes, decided_payouts = payouts WHERE bet NOT IN ('bonus', 'jackpot', 'correction');

-- Standing stakes on the white fields.
UPDATE takings SET stakes = stakes - payouts, payouts = 0 WHERE bet LIKE 'white-%';

INSERT INTO takings AS sums (day, table_id, bet, bets, stakes, payouts, expected)
SELECT to_char(DATE '1970-01-01' + CAST(days AS INTEGER), 'YYYY-MM-DD'), table_id, bet, -count(*), sum(winnings), sum(winnings), 0
FROM (
    SELECT ended_at / 86400000 AS days, table_id, settled.bet, CAST(replace(settled.returned, '.', '') AS BIGINT) AS winnings
    FROM books
        JOIN results ON results.book = books.name
        JOIN rounds ON rounds.book = results.book AND rounds.number = results.round
        CROSS JOIN json_to_recordset(CAST(results.bets AS JSON)) AS settled (bet TEXT, stake TEXT, returned TEXT)
    WHERE books.table_id IN (SELECT table_id FROM takings WHERE bet LIKE 'white-%')
        AND results.correction = 0 AND results.bets LIKE '%"white-%'
        AND settled.bet LIKE 'white-%' AND settled.stake = '0.00'
) AS wins
GROUP BY days, table_id, bet
ON CONFLICT (day, table_id, bet) DO UPDATE SET
    bets = sums.bets + excluded.bets, stakes = sums.stakes + excluded.stakes, payouts = sums.payouts + excluded.payouts;

-- Rounds that were corrected or voided after payment.
WITH corrected AS (
    SELECT c.book, c.round, c.entry, c.void, to_char(to_timestamp(ended_at / 1000) AT TIME ZONE 'UTC', 'YYYY-MM-DD') AS day, table_id
    FROM corrections AS c
        JOIN rounds ON rounds.book = c.book AND rounds.number = c.round
        JOIN books ON books.name = c.book
    WHERE c.entry = (SELECT max(entry) FROM corrections WHERE book = c.book AND round = c.round AND record <> 'null')
), settled AS (
    SELECT day, table_id, item.bet,
        CASE WHEN correction = 0 THEN -1 WHEN void = 1 THEN 0 ELSE 1 END AS times,
        CAST(replace(item.stake, '.', '') AS BIGINT) AS stake,
        CAST(replace(item.returned, '.', '') AS BIGINT) AS returned
    FROM corrected
        JOIN results ON results.book = corrected.book AND results.round = corrected.round AND correction IN (0, corrected.entry)
        CROSS JOIN json_to_recordset(
            CASE WHEN correction = 0 THEN CAST(results.bets AS JSON) ELSE CAST(results.detail AS JSON) -> 'bets' END
        ) AS item (bet TEXT, stake TEXT, returned TEXT)
)
INSERT INTO takings AS sums (day, table_id, bet, bets, stakes, payouts, decided_stakes, decided_payouts, voided, expected)
SELECT day, table_id, bet, sum(times), sum(times * stake), sum(times * returned), sum(times * stake), sum(times * returned),
    sum(CASE WHEN times = 0 THEN stake ELSE 0 END), 0
FROM settled GROUP BY day, table_id, bet
UNION ALL
SELECT day, table_id, 'correction', 0, 0, sum(times * (stake - returned)), 0, 0, 0, 0 FROM settled GROUP BY day, table_id
ON CONFLICT (day, table_id, bet) DO UPDATE SET
    bets = sums.bets + excluded.bets, stakes = sums.stakes + excluded.stakes, payouts = sums.payouts + excluded.payouts,
    decided_stakes = sums.decided_stakes + excluded.decided_stakes, decided_payouts = sums.decided_payouts + excluded.decided_payouts,
    voided = sums.voided + excluded.voided;

-- Debts.
INSERT INTO takings (day, table_id, bet, bets, stakes, payouts, expected)
SELECT to_char(to_timestamp(c.at / 1000) AT TIME ZONE 'UTC', 'YYYY-MM-DD') AS day, table_id, 'debt', 0, 0,
    -sum(CAST(replace(CAST(detail AS JSON) ->> 'on_debt', '.', '') AS BIGINT)), 0
FROM corrections AS c
    JOIN books ON books.name = c.book
    JOIN results ON results.book = c.book AND results.round = c.round AND results.correction = c.entry
GROUP BY day, table_id;

-- The sums are text here too, so that a backup or a move copies them as they are.
CREATE TABLE turnover (
    day             TEXT COLLATE "C" NOT NULL,
    table_id        TEXT COLLATE "C" NOT NULL,
    bet             TEXT COLLATE "C" NOT NULL,
    currency        TEXT COLLATE "C" NOT NULL,
    bets            BIGINT NOT NULL,
    stakes          TEXT NOT NULL,
    payouts         TEXT NOT NULL,
    decided_stakes  TEXT NOT NULL,
    decided_payouts TEXT NOT NULL,
    voided          TEXT NOT NULL,
    expected        TEXT NOT NULL,
    foreign_ggr     TEXT NOT NULL,
    PRIMARY KEY (day, table_id, bet, currency)
);

CREATE FUNCTION add_totals(a TEXT, b TEXT) RETURNS TEXT LANGUAGE sql IMMUTABLE
AS 'SELECT CAST(CAST(a AS NUMERIC) + CAST(b AS NUMERIC) AS TEXT)';

INSERT INTO turnover
SELECT day, table_id, bet, '', bets, stakes, payouts, decided_stakes, decided_payouts, voided, expected, '0' FROM takings;

DROP TABLE takings;

-- Typed accounts, and each player's net result.
ALTER TABLE accounts RENAME TO old_accounts;
ALTER INDEX accounts_pkey RENAME TO old_accounts_pkey;

CREATE TABLE accounts (
    name      TEXT COLLATE "C" PRIMARY KEY,
    kind      TEXT COLLATE "C" NOT NULL,
    player_id BIGINT NOT NULL,
    owner     TEXT COLLATE "C" NOT NULL,
    currency  TEXT COLLATE "C" NOT NULL,
    balance   BIGINT NOT NULL DEFAULT 0,
    version   BIGINT NOT NULL DEFAULT 0,
    net       BIGINT NOT NULL DEFAULT 0,
    known     BIGINT,
    undebited BIGINT,
    CHECK (balance >= 0 OR kind <> 'player' OR known IS NOT NULL)
) WITH (fillfactor = 70);

WITH split AS (
    SELECT name, balance, version, substring(name FROM '^([^:]*):') AS prefix, substr(name, strpos(name, ':') + 1) AS rest
    FROM old_accounts WHERE version <> 0 OR balance <> 0
), kinds AS (
    SELECT name, balance, version, rest, CASE
        WHEN name = 'cashier' THEN 'cashier'
        WHEN name = 'house::fractions' THEN 'fraction_source'
        WHEN prefix IN ('player', 'debt') AND rest ~ '^[1-9][0-9]{0,17}$' THEN prefix
        WHEN prefix IN ('house', 'stakes', 'pool', 'fraction') THEN prefix
        ELSE 'unknown'
    END AS kind
    FROM split
), typed AS (
    SELECT name, kind, balance, version,
        CASE WHEN kind IN ('player', 'debt') THEN CAST(rest AS BIGINT) ELSE 0 END AS player_id,
        CASE WHEN kind IN ('house', 'stakes', 'pool', 'fraction') THEN rest WHEN kind = 'unknown' THEN name ELSE '' END AS owner
    FROM kinds
)
INSERT INTO accounts (name, kind, player_id, owner, currency, balance, version, net)
SELECT name, kind, player_id, owner, '', balance, version, CASE WHEN kind = 'player' THEN balance - coalesce(paid_in, 0) ELSE 0 END
FROM typed LEFT JOIN players ON players.id = typed.player_id;

DROP TABLE old_accounts;

CREATE INDEX accounts_by_kind ON accounts (kind, player_id);

-- The idempotency key that the sender gave a chat message, or '' for none.
ALTER TABLE chat ADD COLUMN request_id TEXT COLLATE "C" NOT NULL DEFAULT '';
CREATE UNIQUE INDEX chat_by_request ON chat (sender_role, sender_id, request_id) WHERE request_id <> '';

-- The gaming tables and their settings. SQLite's migration describes the columns.
CREATE TABLE catalogue (
    id         TEXT COLLATE "C" PRIMARY KEY,
    position   BIGINT NOT NULL,
    settings   TEXT NOT NULL,
    from_file  TEXT NOT NULL,
    is_in_file BIGINT NOT NULL,
    closed_at  BIGINT,
    version    BIGINT NOT NULL
);

-- When each day of the reports starts. Package turnover explains it. It is empty as long as the time zone has always been UTC.
CREATE TABLE days (
    day       TEXT PRIMARY KEY,
    starts_at BIGINT NOT NULL
);

CREATE TABLE second_factors (
    staff_id     BIGINT PRIMARY KEY REFERENCES staff,
    secret       TEXT NOT NULL,
    is_confirmed BIGINT NOT NULL,
    last_step    BIGINT NOT NULL,
    wrong_codes  BIGINT NOT NULL,
    recovery     TEXT NOT NULL
);

-- Commands that needed a second person.
CREATE TABLE approvals (
    id         BIGINT PRIMARY KEY,
    at         BIGINT NOT NULL,
    table_id   TEXT NOT NULL,
    staff_id   BIGINT NOT NULL REFERENCES staff,
    command    TEXT NOT NULL,
    amount     BIGINT NOT NULL,
    state      TEXT NOT NULL,
    decided_by TEXT NOT NULL,
    decided_at BIGINT,
    note       TEXT NOT NULL
);

-- Players' commands that were refused. The round is the one that the command named, which need not exist.
CREATE TABLE refusals (
    arrived_at BIGINT NOT NULL,
    player_id  BIGINT NOT NULL,
    table_id   TEXT NOT NULL,
    round      TEXT NOT NULL,
    command    TEXT NOT NULL,
    code       TEXT NOT NULL,
    sentence   TEXT NOT NULL
);

CREATE INDEX refusals_by_time ON refusals (arrived_at);
CREATE INDEX refusals_by_player ON refusals (player_id, arrived_at);
CREATE INDEX refusals_by_round ON refusals (round);

CREATE TABLE notes (
    player_id  BIGINT NOT NULL REFERENCES players,
    request_id TEXT NOT NULL,
    at         BIGINT NOT NULL,
    author     TEXT NOT NULL,
    text       TEXT NOT NULL,
    PRIMARY KEY (player_id, request_id)
);

-- The support desk finds rounds by their time, and what staff have done by whom it was done to.
CREATE INDEX rounds_by_time ON rounds (ended_at, book, number);
CREATE INDEX staff_log_by_subject ON staff_log (subject, id);

-- Operators and currencies. SQLite's migration describes the tables and columns.
ALTER TABLE installation ADD COLUMN is_whole BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN operator_id TEXT COLLATE "C" NOT NULL DEFAULT 'default';
ALTER TABLE players ADD COLUMN currency TEXT COLLATE "C" NOT NULL DEFAULT '';
ALTER TABLE players ADD COLUMN limit_group TEXT COLLATE "C" NOT NULL DEFAULT '';
DROP INDEX players_by_external_id;
CREATE UNIQUE INDEX players_by_external_id ON players (external_id, operator_id) WHERE external_id IS NOT NULL;
ALTER TABLE payments ADD COLUMN operator_id TEXT COLLATE "C" NOT NULL DEFAULT 'default';
ALTER TABLE payments ADD COLUMN currency TEXT COLLATE "C" NOT NULL DEFAULT '';
DROP INDEX payments_of_operator;
CREATE UNIQUE INDEX payments_of_operator ON payments (operator_id, id) WHERE by_operator = 1;
ALTER TABLE operator_keys ADD COLUMN operator_id TEXT COLLATE "C" NOT NULL DEFAULT 'default';
ALTER TABLE staff ADD COLUMN operator_id TEXT COLLATE "C" NOT NULL DEFAULT '';
ALTER TABLE chat ADD COLUMN operator_id TEXT COLLATE "C" NOT NULL DEFAULT 'default';
ALTER TABLE chat ADD COLUMN is_private BIGINT NOT NULL DEFAULT 0; -- 1 if that operator did not share its chat then
ALTER TABLE results ADD COLUMN denomination TEXT NOT NULL DEFAULT '';
ALTER TABLE prizes ADD COLUMN value BIGINT NOT NULL DEFAULT 0;
UPDATE prizes SET value = amount;

CREATE TABLE operators (
    id       TEXT COLLATE "C" PRIMARY KEY,
    settings TEXT NOT NULL,
    version  BIGINT NOT NULL
);

CREATE TABLE rates (
    id         BIGINT PRIMARY KEY,
    currency   TEXT COLLATE "C" NOT NULL,
    at         BIGINT NOT NULL,
    rate       TEXT NOT NULL,
    multiplier BIGINT NOT NULL,
    set_by     TEXT NOT NULL
);
CREATE INDEX rates_by_currency ON rates (currency, id);

CREATE TABLE statement_lines (
    operator_id   TEXT COLLATE "C" NOT NULL,
    month         TEXT COLLATE "C" NOT NULL,
    currency      TEXT COLLATE "C" NOT NULL,
    stakes        TEXT NOT NULL,
    payouts       TEXT NOT NULL,
    voids         TEXT NOT NULL,
    corrections   TEXT NOT NULL,
    contributions TEXT NOT NULL,
    prizes        TEXT NOT NULL,
    value         TEXT NOT NULL,
    PRIMARY KEY (operator_id, month, currency)
);

CREATE TABLE statements (
    operator_id   TEXT COLLATE "C" NOT NULL,
    month         TEXT COLLATE "C" NOT NULL,
    time_zone     TEXT NOT NULL,
    revenue_share TEXT NOT NULL,
    frozen_at     BIGINT NOT NULL,
    PRIMARY KEY (operator_id, month)
);

CREATE TABLE statement_progress (
    only_row    BIGINT PRIMARY KEY CHECK (only_row = 1),
    last_result BIGINT NOT NULL
);

CREATE TABLE protection_changes (
    id          BIGINT PRIMARY KEY,
    player_id   BIGINT NOT NULL REFERENCES players,
    at          BIGINT NOT NULL,
    changed_by  TEXT NOT NULL,
    guard       TEXT NOT NULL
);

INSERT INTO protection_changes (id, player_id, at, changed_by, guard)
SELECT staff_log.id, players.id, at,
    CASE WHEN action <> 'protect' THEN 'studio' WHEN actor = 'the player' THEN 'player' ELSE 'operator' END, guard
FROM staff_log JOIN players ON subject = 'player ' || players.id
WHERE staff_log.id IN (SELECT max(id) FROM staff_log WHERE action IN ('protect', 'block', 'unblock') GROUP BY subject);

CREATE TABLE round_links (
    hash       BYTEA PRIMARY KEY,
    player_id  BIGINT NOT NULL REFERENCES players,
    round      TEXT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX round_links_by_expiry ON round_links (expires_at);

-- An operator can end all sessions of a player.
CREATE INDEX tokens_of_player ON tokens (player_id) WHERE player_id IS NOT NULL;

CREATE TABLE wallet_players (
    player_id   BIGINT PRIMARY KEY REFERENCES players,
    operator_id TEXT COLLATE "C" NOT NULL,
    token       TEXT NOT NULL,
    table_id    TEXT NOT NULL
);

CREATE TABLE wallet_calls (
    id           TEXT COLLATE "C" PRIMARY KEY,
    bet_id       TEXT COLLATE "C" NOT NULL,
    kind         TEXT NOT NULL,
    operator_id  TEXT COLLATE "C" NOT NULL,
    player_id    BIGINT NOT NULL,
    table_id     TEXT NOT NULL,
    book         TEXT COLLATE "C" NOT NULL,
    round        BIGINT NOT NULL,
    amount       BIGINT NOT NULL,
    token        TEXT NOT NULL,
    at           BIGINT NOT NULL,
    entry        BIGINT NOT NULL,
    undone_entry BIGINT NOT NULL DEFAULT 0,
    state        TEXT NOT NULL,
    due_at       BIGINT,
    attempts     BIGINT NOT NULL DEFAULT 0,
    failures     BIGINT NOT NULL DEFAULT 0,
    is_repeat    BIGINT NOT NULL DEFAULT 0,
    answer       TEXT NOT NULL DEFAULT ''
);
CREATE INDEX wallet_calls_due ON wallet_calls (operator_id, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX wallet_calls_of_player ON wallet_calls (player_id) WHERE due_at IS NOT NULL;
CREATE INDEX wallet_calls_by_bet ON wallet_calls (bet_id);
CREATE INDEX wallet_calls_by_entry ON wallet_calls (book, entry);
CREATE INDEX wallet_calls_undone ON wallet_calls (book, undone_entry) WHERE undone_entry > 0;

CREATE TABLE signing_keys (
    role        TEXT COLLATE "C" PRIMARY KEY,
    private_key TEXT NOT NULL,
    made_at     BIGINT NOT NULL
);

-- The cameras' recordings, each with its hash. A row stays after its file has been deleted.
CREATE TABLE recordings (
    path       TEXT COLLATE "C" PRIMARY KEY,
    table_id   TEXT NOT NULL,
    camera     TEXT NOT NULL,
    from_at    BIGINT NOT NULL,
    to_at      BIGINT NOT NULL,
    bytes      BIGINT NOT NULL,
    sha256     TEXT NOT NULL,
    deleted_at BIGINT,
    serial     BIGINT NOT NULL UNIQUE
);
CREATE INDEX recordings_of_camera ON recordings (table_id, camera, from_at);
CREATE INDEX recordings_left ON recordings (from_at, bytes) WHERE deleted_at IS NULL;

-- The rounds whose recordings must not be deleted.
CREATE TABLE recording_holds (
    round    TEXT COLLATE "C" PRIMARY KEY,
    table_id TEXT NOT NULL,
    from_at  BIGINT NOT NULL,
    to_at    BIGINT NOT NULL,
    held_by  TEXT NOT NULL,
    reason   TEXT NOT NULL,
    at       BIGINT NOT NULL
);
CREATE INDEX recording_holds_of_table ON recording_holds (table_id, to_at);

-- The key with which every node signs and checks the tokens for MediaMTX.
CREATE TABLE video_key (
    only_row BIGINT PRIMARY KEY CHECK (only_row = 1),
    secret   TEXT NOT NULL
);

-- Who was let in to publish at MediaMTX, by the id of their session there.
CREATE TABLE video_publishers (
    session TEXT COLLATE "C" PRIMARY KEY,
    path    TEXT NOT NULL,
    staff   TEXT NOT NULL,
    at      BIGINT NOT NULL
);

ALTER TABLE installation ADD COLUMN secret TEXT NOT NULL DEFAULT '';
ALTER TABLE installation ADD COLUMN seed_key_check TEXT NOT NULL DEFAULT '';
ALTER TABLE installation ADD COLUMN register TEXT NOT NULL DEFAULT '';

ALTER TABLE players ADD COLUMN salt TEXT NOT NULL DEFAULT '';
ALTER TABLE players ADD COLUMN erased_at BIGINT;
UPDATE players SET salt = CAST(gen_random_uuid() AS TEXT) WHERE external_id IS NOT NULL;

ALTER TABLE staff_log ADD COLUMN text_hash TEXT NOT NULL DEFAULT '';
CREATE TABLE log_texts (
    line      BIGINT PRIMARY KEY,
    player_id BIGINT NOT NULL,
    salt      TEXT NOT NULL,
    text      TEXT NOT NULL
);
CREATE INDEX log_texts_of_player ON log_texts (player_id);
CREATE INDEX chat_by_sender ON chat (sender_id, id);
CREATE INDEX protection_changes_of_player ON protection_changes (player_id, id);

CREATE TABLE waiting_breaks (
    person   TEXT COLLATE "C" PRIMARY KEY,
    until    BIGINT NOT NULL,
    excluded BIGINT NOT NULL
);

ALTER TABLE tokens ADD COLUMN used_at BIGINT NOT NULL DEFAULT 0;
UPDATE tokens SET used_at = CAST(extract(epoch FROM now()) * 1000 AS BIGINT) WHERE player_id IS NOT NULL;

CREATE TABLE sessions (
    player_id  BIGINT NOT NULL,
    address    TEXT COLLATE "C" NOT NULL,
    started_at BIGINT NOT NULL,
    last_at    BIGINT NOT NULL,
    PRIMARY KEY (player_id, address, started_at)
);
CREATE INDEX sessions_by_start ON sessions (started_at);

CREATE TABLE progress (
    job     TEXT COLLATE "C" PRIMARY KEY,
    reached BIGINT NOT NULL
);

CREATE TABLE risk_memory (
    subject TEXT COLLATE "C" PRIMARY KEY,
    memory  TEXT NOT NULL
);

CREATE TABLE pay_tables (
    table_id TEXT COLLATE "C" NOT NULL,
    id       TEXT COLLATE "C" NOT NULL,
    tally    TEXT NOT NULL,
    PRIMARY KEY (table_id, id)
);

CREATE TABLE alerts (
    id           BIGINT PRIMARY KEY,
    kind         TEXT COLLATE "C" NOT NULL,
    subject      TEXT COLLATE "C" NOT NULL,
    player_id    BIGINT NOT NULL,
    partner_id   BIGINT NOT NULL,
    raised_at    BIGINT NOT NULL,
    updated_at   BIGINT NOT NULL,
    times        BIGINT NOT NULL,
    summary      TEXT NOT NULL,
    evidence     TEXT NOT NULL,
    dismissed_at BIGINT,
    dismissed_by TEXT NOT NULL DEFAULT ''
);
CREATE UNIQUE INDEX alerts_open ON alerts (kind, subject) WHERE dismissed_at IS NULL;

CREATE TABLE alert_notes (
    alert_id   BIGINT NOT NULL REFERENCES alerts,
    request_id TEXT COLLATE "C" NOT NULL,
    at         BIGINT NOT NULL,
    author     TEXT NOT NULL,
    text       TEXT NOT NULL,
    PRIMARY KEY (alert_id, request_id)
);

CREATE TABLE webhook_calls (
    id       TEXT COLLATE "C" PRIMARY KEY,
    alert_id BIGINT NOT NULL REFERENCES alerts,
    body     TEXT NOT NULL,
    due_at   BIGINT,
    attempts BIGINT NOT NULL DEFAULT 0,
    answer   TEXT NOT NULL DEFAULT ''
);
CREATE INDEX webhook_calls_due ON webhook_calls (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX webhook_calls_of_alert ON webhook_calls (alert_id);

CREATE TABLE jackpot (
    only_row BIGINT PRIMARY KEY CHECK (only_row = 1),
    state    TEXT NOT NULL
);
