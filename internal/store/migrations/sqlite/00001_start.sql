-- Amounts are cents, but millionths of a cent in the fraction accounts. Times are milliseconds since 1970, in UTC.

-- +goose Up
CREATE TABLE installation (
    only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
    id       TEXT NOT NULL,
    money    TEXT NOT NULL,
    currency TEXT NOT NULL,
    restores INTEGER NOT NULL DEFAULT 0, -- one more in each backup than in its original
    era      TEXT NOT NULL DEFAULT '', -- restores, a dot, and a text drawn at the first start with that number
    moved    INTEGER NOT NULL DEFAULT 0, -- 1 once it has been copied into PostgreSQL
    settings TEXT NOT NULL DEFAULT 'null' -- those of the last start, for the log of their changes
) STRICT;

CREATE TABLE players (
    id            INTEGER PRIMARY KEY,
    nickname      TEXT NOT NULL,
    folded        TEXT NOT NULL, -- the nickname in lower case, which SQL can make only of ASCII
    created_at    INTEGER NOT NULL,
    latest_result INTEGER,
    external_id   TEXT, -- the operator's name for the player
    muted         INTEGER NOT NULL DEFAULT 0,
    paid_in       INTEGER NOT NULL DEFAULT 0, -- all payments to the player, less those from them
    guard         TEXT NOT NULL DEFAULT '{}', -- limits, exclusion and block
    session_start INTEGER,
    session_net   INTEGER NOT NULL DEFAULT 0,
    last_stake    INTEGER,
    reminded      INTEGER
) STRICT;

CREATE UNIQUE INDEX players_by_external_id ON players (external_id) WHERE external_id IS NOT NULL;

CREATE TABLE operator_keys (
    id         INTEGER PRIMARY KEY,
    name       TEXT NOT NULL UNIQUE COLLATE NOCASE,
    hash       BLOB UNIQUE, -- null once it is revoked
    created_at INTEGER NOT NULL
) STRICT;

CREATE TABLE launches (
    hash       BLOB PRIMARY KEY,
    player_id  INTEGER NOT NULL REFERENCES players,
    expires_at INTEGER NOT NULL,
    choices    TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE staff (
    id         INTEGER PRIMARY KEY,
    name       TEXT NOT NULL UNIQUE COLLATE NOCASE,
    role       TEXT NOT NULL,
    password   TEXT NOT NULL DEFAULT '', -- its hash, or empty until one is chosen
    created_at INTEGER NOT NULL
) STRICT;

-- An invitation lets a member of staff choose a password. One without a staff_id makes the first admin.
CREATE TABLE invitations (
    hash       BLOB PRIMARY KEY,
    staff_id   INTEGER REFERENCES staff,
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE tokens (
    hash       BLOB PRIMARY KEY,
    player_id  INTEGER REFERENCES players,
    staff_id   INTEGER REFERENCES staff,
    created_at INTEGER NOT NULL,
    expires_at INTEGER, -- set for a sign-in by password or by a launch link
    CHECK ((player_id IS NULL) <> (staff_id IS NULL))
) STRICT, WITHOUT ROWID;

CREATE INDEX tokens_of_staff ON tokens (staff_id) WHERE staff_id IS NOT NULL;

CREATE INDEX tokens_by_expiry ON tokens (expires_at) WHERE expires_at IS NOT NULL;

CREATE TABLE accounts (
    name    TEXT PRIMARY KEY,
    balance INTEGER NOT NULL,
    version INTEGER NOT NULL,
    CHECK (balance >= 0 OR name NOT LIKE 'player:%')
) STRICT, WITHOUT ROWID;

-- A book is one game state and its numbered journal: a shared table, or one player's part of a private table.
-- Everything that a bet writes is keyed by book first, so it lands at the end of an index however long history is.
CREATE TABLE books (
    name      TEXT PRIMARY KEY,
    table_id  TEXT NOT NULL,
    player_id INTEGER NOT NULL,
    game      TEXT NOT NULL,
    entries   INTEGER NOT NULL,
    busy      INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE INDEX books_at_start ON books (table_id, game, busy) WHERE player_id = 0 OR busy = 1;

CREATE TABLE snapshots (
    book    TEXT PRIMARY KEY,
    entry   INTEGER NOT NULL,
    version INTEGER NOT NULL,
    state   TEXT NOT NULL
) STRICT;

CREATE TABLE journal (
    book        TEXT NOT NULL,
    entry       INTEGER NOT NULL,
    version     INTEGER NOT NULL,
    at          INTEGER NOT NULL,
    sender_role TEXT NOT NULL,
    sender_id   INTEGER NOT NULL,
    sender_name TEXT NOT NULL,
    event       TEXT NOT NULL,
    data        TEXT NOT NULL,
    PRIMARY KEY (book, entry)
) STRICT, WITHOUT ROWID;

-- A transfer belongs to a journal entry, or, in the book 'cashier:' || player, to the payment with that number.
CREATE TABLE transfers (
    book         TEXT NOT NULL,
    entry        INTEGER NOT NULL,
    position     INTEGER NOT NULL,
    from_account TEXT NOT NULL,
    to_account   TEXT NOT NULL CHECK (to_account <> from_account),
    amount       INTEGER NOT NULL CHECK (amount > 0),
    reason       TEXT NOT NULL,
    PRIMARY KEY (book, entry, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE payments (
    serial      INTEGER PRIMARY KEY,
    player_id   INTEGER NOT NULL REFERENCES players,
    number      INTEGER NOT NULL,
    by_operator INTEGER NOT NULL,
    id          BLOB NOT NULL,
    reason      TEXT NOT NULL,
    amount      INTEGER NOT NULL,
    balance     INTEGER NOT NULL,
    at          INTEGER NOT NULL,
    UNIQUE (player_id, number),
    UNIQUE (player_id, by_operator, id)
) STRICT;

-- An operator's ids are its own across all players.
CREATE UNIQUE INDEX payments_of_operator ON payments (id) WHERE by_operator = 1;

CREATE TABLE receipts (
    book   TEXT NOT NULL,
    round  INTEGER NOT NULL,
    sender TEXT NOT NULL,
    id     BLOB NOT NULL,
    digest BLOB NOT NULL,
    PRIMARY KEY (book, round, sender, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE terms (
    hash  BLOB PRIMARY KEY,
    terms TEXT NOT NULL
) STRICT;

CREATE TABLE rounds (
    book       TEXT NOT NULL,
    number     INTEGER NOT NULL,
    ended_at   INTEGER NOT NULL,
    void       INTEGER NOT NULL,
    record     TEXT NOT NULL,
    terms_hash BLOB NOT NULL REFERENCES terms,
    PRIMARY KEY (book, number)
) STRICT;

-- A player's history is the chain from players.latest_result through previous. An index by player would have every
-- settlement write to as many pages as it has players.
CREATE TABLE results (
    id         INTEGER PRIMARY KEY,
    previous   INTEGER,
    book       TEXT NOT NULL,
    round      INTEGER NOT NULL,
    correction INTEGER NOT NULL, -- the correction's entry, or 0 for the round as it was first paid
    player_id  INTEGER NOT NULL,
    bets       TEXT NOT NULL,
    detail     TEXT NOT NULL,
    balance    INTEGER NOT NULL,
    UNIQUE (book, round, correction, player_id)
) STRICT;

CREATE TABLE corrections (
    book   TEXT NOT NULL,
    round  INTEGER NOT NULL,
    entry  INTEGER NOT NULL,
    at     INTEGER NOT NULL,
    staff  TEXT NOT NULL,
    reason TEXT NOT NULL,
    void   INTEGER NOT NULL,
    record TEXT NOT NULL, -- 'null' if only money changed
    PRIMARY KEY (book, round, entry)
) STRICT;

CREATE TABLE incidents (
    id       INTEGER PRIMARY KEY,
    table_id TEXT NOT NULL,
    book     TEXT NOT NULL,
    entry    INTEGER NOT NULL,
    at       INTEGER NOT NULL,
    staff    TEXT NOT NULL, -- empty for the table itself
    kind     TEXT NOT NULL,
    round    INTEGER NOT NULL,
    reason   TEXT NOT NULL,
    paid     INTEGER NOT NULL,
    taken    INTEGER NOT NULL,
    debts    INTEGER NOT NULL,
    UNIQUE (book, entry)
) STRICT;

CREATE INDEX incidents_by_table ON incidents (table_id, id);

CREATE TABLE disclosures (
    commitment  TEXT PRIMARY KEY,
    disclosure  TEXT NOT NULL,
    player_seed TEXT NOT NULL,
    book        TEXT NOT NULL,
    first_round INTEGER NOT NULL,
    last_round  INTEGER NOT NULL
) STRICT;

CREATE TABLE prizes (
    id        INTEGER PRIMARY KEY,
    book      TEXT NOT NULL,
    entry     INTEGER NOT NULL,
    at        INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    level     TEXT NOT NULL,
    amount    INTEGER NOT NULL,
    UNIQUE (book, entry)
) STRICT;

CREATE TABLE last_bets (
    book      TEXT NOT NULL,
    player_id INTEGER NOT NULL,
    bets      TEXT NOT NULL,
    PRIMARY KEY (book, player_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE chat (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id    TEXT NOT NULL,
    at          INTEGER NOT NULL,
    sender_role TEXT NOT NULL,
    sender_id   INTEGER NOT NULL,
    name        TEXT NOT NULL,
    text        TEXT NOT NULL
) STRICT;

CREATE INDEX chat_by_table ON chat (table_id, id);

-- The sums that reports are made from. A day is a date in UTC.
CREATE TABLE takings (
    day      TEXT NOT NULL,
    table_id TEXT NOT NULL,
    bet      TEXT NOT NULL,
    bets     INTEGER NOT NULL,
    stakes   INTEGER NOT NULL,
    payouts  INTEGER NOT NULL,
    expected INTEGER NOT NULL, -- the payouts at the exact returns, in ten-thousandths of a cent
    PRIMARY KEY (day, table_id, bet)
) STRICT, WITHOUT ROWID;

CREATE TABLE staff_log (
    id      INTEGER PRIMARY KEY,
    at      INTEGER NOT NULL,
    actor   TEXT NOT NULL,
    action  TEXT NOT NULL,
    subject TEXT NOT NULL,
    detail  TEXT NOT NULL
) STRICT;

-- +goose StatementBegin
CREATE TRIGGER journal_no_update BEFORE UPDATE ON journal BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;
CREATE TRIGGER journal_no_delete BEFORE DELETE ON journal BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;
CREATE TRIGGER transfers_no_update BEFORE UPDATE ON transfers BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER transfers_no_delete BEFORE DELETE ON transfers BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER staff_log_no_update BEFORE UPDATE ON staff_log BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
CREATE TRIGGER staff_log_no_delete BEFORE DELETE ON staff_log BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
-- +goose StatementEnd
