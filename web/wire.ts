// Code generated from the Go types by `make generate`. DO NOT EDIT.

export type Acceptance = {
  /** The code that follows #invitation= or #admin= in the link. */
  invitation: string;
  /** Only the first admin chooses a name. For anyone else it is ignored. */
  name?: string;
  /** 10 to 200 characters. */
  password: string;
};

export type AccountStatement = {
  balance: string;
  /** With a guest's starting balance. */
  deposits: string;
  from: string;
  games: GameTotals[];
  /** When the statement was made. */
  to: string;
  /** As it is now, whatever the period. */
  unfinished: Unfinished[];
  withdrawals: string;
};

export type AllOperators = {
  operators: OperatorSettings[];
};

export type AllProtectionChanges = {
  changes: ProtectionChange[];
  /** Whether there is more already. */
  more: boolean;
  /** The cursor of the next page. Keep it also from the last one, to get what comes later. */
  next: string;
};

export type AllRounds = {
  /** Whether there is more already. */
  more: boolean;
  /** The cursor of the next page. Keep it also from the last one, to get what comes later. */
  next: string;
  rounds: OwnedRound[];
};

export type AllTableSettings = {
  tables: TableSettings[];
};

export type AllTransactions = {
  /** Whether there is more already. */
  more: boolean;
  /** The cursor of the next page. Keep it also from the last one, to get what comes later. */
  next: string;
  transactions: OwnedTransaction[];
};

export type Answer = {
  /** The command's id, if it could be read. */
  id: string;
  problem?: Problem;
  standing?: Standing;
};

export type Approval = {
  /** All that it pays and takes back, added up. */
  amount: string;
  at: string;
  /** Who sent the command. */
  by: string;
  command: unknown;
  decided_at?: string;
  decided_by?: string;
  id: number;
  /** Why it was rejected, or why its table refused it. */
  note?: string;
  /** Approved lasts until the table answers. */
  state: "pending" | "approved" | "done" | "failed" | "rejected" | "expired";
  table: string;
};

export type Approvals = {
  approvals: Approval[];
};

export type Balance = {
  amount: string;
  /** Of two readings, the one with the higher version is newer. */
  version: number;
};

export type BetRTP = {
  bet: string;
  /** What comes back on average for a stake of 1. */
  rtp: number;
};

export type BlockChoice = {
  blocked: boolean;
  /** For the studio's log. Up to 200 characters. */
  reason?: string;
};

export type Board = {
  base_stake: string;
  chip_fields: Record<string, string>;
  ladder: string[];
  pays: Record<string, string>;
  shooter_percent: number;
  to_bonus: string;
};

export type Brand = {
  accent_colour?: string;
  felt_colour?: string;
  /** The path of a picture on this server. */
  logo?: string;
  name?: string;
};

export type Camera = {
  /** The member of staff who publishes it here. */
  by?: string;
  /** If the address needs a token: the path on this server to POST to for one. */
  grants?: string;
  /** It is connected, but has sent no picture for some seconds. */
  stalled?: boolean;
  /** Changes whenever the camera is published anew, and then viewers must connect again. */
  take: string;
  /** A path on this server, or an outside address. */
  whep: string;
};

export type Change = {
  /** The bets as they are now settled. */
  bets?: SettledBet[];
  /** Missing for the base currency with two decimals. */
  denomination?: Denomination;
  /** What the player is due besides, or owes if it is negative. */
  difference: string;
  /** Missing if the round was wrong. */
  kind?: "goodwill" | "write-off" | "collect-debt" | "unpaid";
  /** The part of that which was booked as a debt, or paid one off. */
  on_debt: string;
  player_id: number;
};

export type Chat = {
  remarks: Remark[];
};

export type Clip = {
  camera: "main" | "squeeze";
  /** The times of the round for which there is no picture. */
  gaps: ClipGap[];
  /** In order. A gap, or a length of two minutes, starts another. */
  parts: ClipPart[];
};

export type ClipGap = {
  cause: "not-recorded" | "being-written" | "too-long" | "unreadable" | "deleted" | "altered" | "missing";
  from: string;
  to: string;
};

export type ClipPart = {
  /** When its first frame reached the server. That can be a little before the round opened. */
  from: string;
  to: string;
  /** A path on this server. The file is WebM or MP4. */
  url: string;
};

export type Clips = {
  /** One for each camera. There is none if the round was not filmed, or the caller may not see it. */
  clips: Clip[];
};

export type Conditions = {
  banker_cards?: number[];
  banker_pair?: string[];
  banker_total?: number[];
  cards?: number[];
  margin?: number[];
  natural?: boolean[];
  pairs_match?: boolean[];
  player_cards?: number[];
  player_pair?: string[];
  player_total?: number[];
  winner?: string[];
  winning_total?: number[];
};

export type Consent = {
  /** The request's amount, as you have read it. */
  amount: string;
};

export type Correction = {
  at: string;
  by: string;
  /** The player's part. */
  change?: Change;
  reason: string;
  /** As it should have been. Missing if only money changed. */
  record?: unknown;
  void: boolean;
};

export type Credentials = {
  /** From an authenticator app, or a recovery code. The first one confirms the app. */
  code?: string;
  name: string;
  password: string;
};

export type Crowd = {
  amount: string;
  /** The parts that are in other currencies than the base. Only staff get it. */
  foreign?: MixedPart[];
  players: number;
};

export type Debt = {
  amount: string;
  /** Missing for the base currency. */
  currency?: string;
  nickname: string;
  player: number;
  /** Tells players with the same nickname apart. */
  tag: string;
};

export type Debts = {
  debts: Debt[];
};

export type Denomination = {
  /** Missing for the base currency. */
  currency?: string;
  /** What the table's limits and fixed amounts are multiplied by. */
  multiplier?: number;
  /** Units of the currency for one unit of the base currency. */
  rate?: string;
  /** The currency has no decimals, so every stake and payout ends in .00. */
  whole?: boolean;
};

export type DiceAction = {
  at: string;
  /** What it placed or took back. */
  bets: Record<string, string>;
  command: "bet" | "double" | "rebet" | "undo" | "clear" | "take-down" | "sit" | "leave" | "ride" | "collect" | "declined";
};

export type DiceCancelledThrow = {
  at: string;
  /** Empty if they had not been entered. */
  dice: number[];
};

export type DiceCommand = {
  /** Amounts by bet, added to what is there. */
  bets: Record<string, string>;
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Copied from the table. */
  round: string;
  type: "bet";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Copied from the table. */
  round: string;
  type: "undo";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Copied from the table. */
  round: string;
  type: "clear";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Copied from the table. */
  round: string;
  type: "double";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Copied from the table. */
  round: string;
  type: "rebet";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Copied from the table. */
  round: string;
  /** 1 to 6. */
  seat: number;
  type: "sit";
} | {
  /** Amounts by bet. Without them, the player's last stakes are repeated, main game included. */
  bets?: Record<string, string>;
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Copied from the table. */
  round: string;
  type: "join";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Copied from the table. */
  round: string;
  type: "leave";
} | {
  /** Amounts by white field, taken off what is there. */
  bets: Record<string, string>;
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Copied from the table. */
  round: string;
  type: "take-down";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Copied from the table. */
  round: string;
  type: "ride";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Copied from the table. */
  round: string;
  type: "collect";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Copied from the table. */
  round: string;
  type: "ready";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Copied from the table. */
  round: string;
  type: "throw";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Copied from the table. */
  round: string;
  type: "open";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Copied from the table. */
  round: string;
  type: "close";
} | {
  /** Two numbers from 1 to 6. */
  dice: number[];
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Copied from the table. */
  round: string;
  type: "roll";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** For the log. Up to 200 characters. */
  reason?: string;
  /** Copied from the table. */
  round: string;
  type: "no-roll";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Copied from the table. */
  round: string;
  type: "confirm";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** For the log. Up to 200 characters. */
  reason?: string;
  /** Copied from the table. */
  round: string;
  type: "take-back";
} | {
  /** What the player gets in their currency, or gives back if it is negative. */
  amount: string;
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** The id of a croupier's throw that is paid. */
  of: string;
  /** The player's number. */
  player: number;
  /** Up to 200 characters. The player sees it. */
  reason: string;
  /** Copied from the table. */
  round: string;
  type: "adjust";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Up to 200 characters. Players see it. */
  reason: string;
  /** Copied from the table. */
  round: string;
  type: "void";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** For the log. Up to 200 characters. */
  reason?: string;
  /** Copied from the table. */
  round: string;
  type: "take-over";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** For the log. Up to 200 characters. */
  reason?: string;
  /** Copied from the table. */
  round: string;
  type: "hand-over";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** For the log. Up to 200 characters. */
  reason?: string;
  /** Copied from the table. */
  round: string;
  type: "call-supervisor";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** For the log. Up to 200 characters. */
  reason?: string;
  /** Copied from the table. */
  round: string;
  type: "release";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Up to 200 characters. Players see it. */
  reason: string;
  /** Copied from the table. */
  round: string;
  type: "pause";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** For the log. Up to 200 characters. */
  reason?: string;
  /** Copied from the table. */
  round: string;
  type: "resume";
} | {
  /** In the player's currency. It first pays off any debt. */
  amount: string;
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** The id of the round that the payment is about. */
  of: string;
  /** The player's number. */
  player: number;
  /** Up to 200 characters. The player sees it. */
  reason: string;
  /** Copied from the table. */
  round: string;
  type: "goodwill";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** The id of the round that the debt comes from. */
  of: string;
  /** The player's number. */
  player: number;
  /** Up to 200 characters. The player sees it. */
  reason: string;
  /** Copied from the table. */
  round: string;
  type: "write-off";
};

export type DiceDetail = {
  actions: DiceAction[];
};

export type DiceGlance = {
  field: number;
  latest: number[][];
  pool: string;
  seated: number;
};

export type DicePlayerView = {
  /** Every stake on the table, but for those on the ladder. */
  bets: Record<string, string>;
  /** Whether there is something to repeat while betting is open. */
  can_rebet: boolean;
  /** The seat was freed, so only a join repeats the main game. */
  can_rejoin?: boolean;
  can_undo: boolean;
  ladder: DiceRungView[];
  /** Whether the ladder's stakes ride, or are collected at the close. */
  rides: boolean;
  /** 0 for none. */
  seat: number;
  /** What the main game has paid in this series, stakes included. */
  secured: string;
  /** What this round has decided so far. A win whose stake stays has a stake of 0. */
  settled: SettledBet[];
};

export type DiceRecord = {
  closed_at?: string;
  /** The automatic series' commitment. */
  commitment?: string;
  /** The croupier who held the table. */
  dealer?: string;
  /** Empty if none were thrown. */
  dice: number[];
  /** The member of staff who confirmed or voided the round. */
  ended_by?: string;
  no_rolls?: DiceCancelledThrow[];
  opened_at?: string;
  rolled_at?: string;
  series: number;
  /** The shooter's seat. */
  shooter?: number;
  /** Dice that the croupier had entered by mistake. */
  taken_back?: DiceCancelledThrow[];
  /** The throw's number in its series. */
  throw: number;
  void_reason?: string;
};

export type DiceRules = {
  betting_seconds: number;
  between_throws_seconds: number;
  bonus_chance: number;
  /** This currency's part of the bonus. Missing for all of it. */
  bonus_share?: number;
  /** In one series for the main game, and on one throw for a side bet. */
  chances: Record<string, number>;
  /** The odds fields that take the higher maximum. */
  diamonds: number[];
  ladder_returns: number[];
  return_with_bonus: number;
  /** The base stake's is without the bonus, and a white field's per decision. */
  returns: Record<string, number>;
  terms: DiceTerms;
};

export type DiceRungView = {
  /** Its worth after one more seven. */
  next: string;
  sevens: number;
  stake: string;
  /** What collecting brings back, stake included. */
  worth: string;
};

export type DiceSeatView = {
  /** The main game's stakes that are still on the table. */
  bets: Record<string, string>;
  /** Only with foreign_bets. */
  currency?: string;
  /** The same stakes in the player's own currency. Only staff get it. */
  foreign_bets?: Record<string, string>;
  leaving: boolean;
  nickname: string;
  /** In the main game of this series. */
  playing: boolean;
  seat: number;
  /** Tells players with the same nickname apart. */
  tag: string;
};

export type DiceSeriesView = {
  commitment?: string;
  /** Where the stakes stand, from 0 to 52. */
  field: number;
  /** The text, with the seed, of the last series that is over. */
  last_disclosure?: string;
  next_commitment?: string;
  number: number;
  over: boolean;
  /** The main game takes no more stakes. */
  started: boolean;
};

export type DiceShown = {
  dice: number[];
};

export type DiceTerms = {
  board: Board;
  /** Every bet's, per player. */
  limits: Record<string, Limit>;
  rules_version: number;
  untouched_seven_rides: boolean;
};

export type DiceThrowView = {
  /** What the shooter has won from the pool. */
  bonus?: string;
  /** When an automatic table throws for the shooter. */
  by?: string;
  /** Empty until they have landed. */
  dice: number[];
  /** The bonus in the shooter's currency. Only staff get it. */
  foreign_bonus?: MixedPart[];
  /** How often the throw was called void. */
  no_rolls: number;
  /** How often the croupier has taken back dice that were entered wrongly. */
  taken_back: number;
  void_reason?: string;
};

export type DiceView = {
  /** All players' stakes, by bet. */
  crowd: Record<string, Crowd>;
  /** The last 16 throws, newest first. */
  latest: number[][];
  /** The seat of a player who is alone here, and can end betting with ready. 0 for none. */
  lone_seat: number;
  /** The shooter's bonus pool. */
  pool: string;
  /** The seats that are taken. */
  seats: DiceSeatView[];
  series: DiceSeriesView;
  /** The seat that has the dice, or would get them if betting closed now. 0 for none. */
  shooter: number;
  throw: DiceThrowView;
};

export type Done = {
};

export type Edge = {
  bet: string;
  /** For the rest of the shoe: it is past its last round, or has favoured the player. */
  closed: boolean;
  edge: number;
};

export type Enrolment = {
  /** That address as a QR code: one row after another, with 1 for a dark square. */
  qr: string[];
  /** In base 32, to be typed in. */
  secret: string;
  /** The same as an otpauth address. */
  uri: string;
};

export type FairRecord = {
  commitment: string;
  /** The text whose SHA-256 is the commitment. It ends with the seed. */
  disclosure: string;
  /** Empty unless a solo player gave one. */
  player_seed: string;
  /** Oldest first. */
  rounds: FairShownRound[];
};

export type FairShownRound = {
  round: string;
  /** The cards or dice, from the round's record. */
  shown: unknown;
  /** A voided round may be unfinished. */
  void?: boolean;
};

export type FloorStatus = {
  /** The table has closed. Its history stays. */
  closed?: boolean;
  /** The table finishes what is in play, and then closes. */
  closing?: boolean;
  /** The latest correction of a round that was paid. */
  corrected?: Notice;
  /** The dealer has not acted for a while. Bets stand. */
  dealer_away: boolean;
  /** The dealer has called a supervisor, and waits. */
  held: boolean;
  /** The table takes no bets until its video is back. */
  no_video?: boolean;
  pause_reason?: string;
  /** No new round starts. */
  paused: boolean;
};

export type GameTotals = {
  /** What staff have added to the balance since, or taken from it. */
  corrections: string;
  game: string;
  /** With stakes that came back, and with jackpots. */
  returned: string;
  rounds: number;
  staked: string;
};

export type Grant = {
  /** A session that has started by then goes on. */
  expires_at: string;
  /** The bearer token for the offer. */
  token: string;
  /** The WHIP or WHEP address. */
  url: string;
};

export type GroupChoice = {
  /** A group that the studio has set limits for, or the empty text for none. */
  group: string;
};

export type GroupLimit = {
  /** Without one, it is for the players who are in no group. */
  group?: string;
  max_bet?: string;
  min_bet?: string;
  /** Without one, it is for each table that the group has no other line for. */
  table?: string;
};

export type Guest = {
  /** Stakes on tables are already taken off. Staff have none. */
  balance: string;
  balance_version: number;
  /** That of every amount which the player is shown. Staff have none. */
  currency?: string;
  /** What corrections could not take back from the balance. */
  debt?: string;
  /** Changes when the server is restored from a backup. Versions compare only within one. */
  era: string;
  id: number;
  /** What the chips are multiplied by in that currency. Missing for the base. */
  multiplier?: number;
  nickname: string;
  /** Missing for staff. */
  protection?: Protection;
  /** Only in the sign-in that confirms a second factor. Each works once. */
  recovery_codes?: string[];
  role: "player" | "dealer" | "supervisor" | "admin" | "support" | "risk" | "finance" | "partner";
  /** Short, public, unique among players and never changed. Staff have none. */
  tag?: string;
  /** Send it as a bearer token. It is shown only this once. */
  token: string;
  /** The money stays with the operator, and balance is the last known. */
  wallet?: boolean;
};

export type History = {
  /** The cursor of the next page, if there is one. */
  next?: string;
  rounds: PlayedRound[];
};

export type ICEServer = {
  credential?: string;
  urls: string;
  username?: string;
};

export type ImposedLimits = {
  /** It does not reach into a seamless wallet. */
  daily_deposit_limit?: string;
  /** An amount, or "0" for none. It holds at once. */
  daily_loss_limit?: string;
  /** The most that all stakes of a day may add up to. */
  daily_stake_limit?: string;
  monthly_deposit_limit?: string;
  monthly_loss_limit?: string;
  monthly_stake_limit?: string;
  weekly_deposit_limit?: string;
  weekly_loss_limit?: string;
  weekly_stake_limit?: string;
};

export type Incident = {
  at: string;
  /** The member of staff. Empty for the table itself. */
  by: string;
  /** What their balances did not cover. */
  debts?: string;
  /** The command's type, or what the table itself did, such as dealer-away, shoe-fault or collect-debt. */
  kind: string;
  /** That player's current nickname. */
  nickname?: string;
  /** To players. */
  paid?: string;
  /** The player whom an adjustment paid or charged. */
  player?: number;
  reason: string;
  round: string;
  /** That player's tag. */
  tag?: string;
  /** From players' balances. */
  taken?: string;
};

export type Incidents = {
  incidents: Incident[];
  /** The cursor of the next page, if there is one. */
  next?: string;
};

export type Jackpot = {
  /** By level: clubs, diamonds, hearts and spades. */
  pools: Record<string, string>;
  /** Of two readings, the one with the higher version is newer. */
  version: number;
  /** The last ten, newest first. */
  winners: JackpotWinner[];
};

export type JackpotLevelTerms = {
  level: "clubs" | "diamonds" | "hearts" | "spades";
  /** What the house puts in at first, and after a win. */
  start: string;
  /** Its share of all weights is its share of the bonuses. */
  weight: number;
};

export type JackpotTerms = {
  /** The share of each stake that the house splits evenly between the pools. */
  contribution: string;
  /** Lowest first. */
  levels: JackpotLevelTerms[];
  /** No bonus starts, and nothing goes into the pools. One that has started is paid. */
  off?: boolean;
  /** A round's chance of a bonus is its stake divided by this, at most 1. */
  stake_per_bonus: string;
};

export type JackpotWinner = {
  amount: string;
  at: string;
  /** The parts that are in other currencies than the base. Only staff get it. */
  foreign?: MixedPart[];
  level: "clubs" | "diamonds" | "hearts" | "spades";
  nickname: string;
  /** Tells players with the same nickname apart. */
  tag: string;
};

export type Launch = {
  expires_at: string;
  url: string;
};

export type LaunchChoices = {
  /** Where the cashier's button leads. */
  cashier_url?: string;
  /** A tag such as de or zh-CN. An unknown one gives English, and none the browser's. */
  language?: string;
  /** Where the way back from a table leads. */
  lobby_url?: string;
  /** Without one, the lobby opens. */
  table?: string;
};

export type Limit = {
  max: string;
  min: string;
};

export type LimitSetting = {
  /** The player's own, or 0.00 for none. */
  limit: string;
  /** Replaces limit at next_at, if that is set. The feed gets no further line then. */
  next: string;
  next_at?: string;
  operator_limit: string;
  period: "daily" | "weekly" | "monthly";
  studio_limit?: string;
};

export type Line = {
  pays: string;
  when: Conditions;
};

export type Link = {
  expires_at: string;
  url: string;
};

export type Listing = {
  /** Whether the table deals by itself. */
  automatic: boolean;
  /** When betting closes, by the server's clock. */
  closes_at?: string;
  /** The person who holds the table, if any. */
  dealer: string;
  /** Only some operators have the table. */
  exclusive?: boolean;
  floor: FloorStatus;
  /** Whether the table plays for the jackpot. */
  for_jackpot: boolean;
  game: string;
  /** The game's summary for the lobby. */
  glance: unknown;
  /** Only staff find the table in the lobby. */
  hidden?: boolean;
  id: string;
  max_bet: string;
  min_bet: string;
  /** Empty unless the table's settings have one. */
  name: string;
  /** "betting" while bets are taken. The other phases are the game's own. */
  phase: string;
  /** Players who are connected to the table. */
  players: number;
  /** Whether each player has a game of their own here. */
  private: boolean;
  /** The round's id. Copy it into commands. */
  round: string;
  /** A fault has stopped the table for now. Stakes on it stand. */
  set_aside: boolean;
};

export type LiveAction = {
  at: string;
  /** What it placed, or what undo and clear took back. */
  bets: Record<string, string>;
  command: "bet" | "double" | "rebet" | "undo" | "clear" | "declined";
};

export type LiveCommand = {
  /** Amounts by bet, added to what is there. */
  bets: Record<string, string>;
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Copied from the table. */
  round: string;
  type: "bet";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Copied from the table. */
  round: string;
  type: "undo";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Copied from the table. */
  round: string;
  type: "clear";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Copied from the table. */
  round: string;
  type: "double";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Copied from the table. */
  round: string;
  type: "rebet";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Copied from the table. */
  round: string;
  type: "new-shoe";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Copied from the table. */
  round: string;
  type: "cut-card";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Copied from the table. */
  round: string;
  type: "open";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Copied from the table. */
  round: string;
  type: "close";
} | {
  /** Rank and suit, such as 7H. */
  card?: string;
  /** Its barcode, in place of the card. */
  code?: string;
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** At 6 Scanner, 1 to 6. Without it, the first that is empty. */
  place?: number;
  /** Copied from the table. */
  round: string;
  type: "card";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Copied from the table. */
  round: string;
  type: "reveal";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** For the log. Up to 200 characters. */
  reason?: string;
  /** Copied from the table. */
  round: string;
  type: "take-back";
} | {
  /** Rank and suit, such as 7H. */
  card?: string;
  /** Its barcode, in place of the card. */
  code?: string;
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** For the log. Up to 200 characters. */
  reason?: string;
  /** Copied from the table. */
  round: string;
  type: "discard";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** For the log. Up to 200 characters. */
  reason?: string;
  /** Copied from the table. */
  round: string;
  type: "discard-carried";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Copied from the table. */
  round: string;
  type: "confirm";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** For the log. Up to 200 characters. */
  reason?: string;
  /** Copied from the table. */
  round: string;
  type: "suspend-side-bets";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** For the log. Up to 200 characters. */
  reason?: string;
  /** Copied from the table. */
  round: string;
  type: "resume-side-bets";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** The id of a round that is already paid. Without it, the round in play. */
  of?: string;
  /** Up to 200 characters. Players see it. */
  reason: string;
  /** Copied from the table. */
  round: string;
  type: "void";
} | {
  /** The hand as it really was, such as 2H 5C 3D. */
  banker: string[];
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** The id of a round that a person dealt and that is paid. */
  of: string;
  /** The hand as it really was, such as 9S KD. */
  player: string[];
  /** Up to 200 characters. Players see it. */
  reason: string;
  /** Copied from the table. */
  round: string;
  type: "correct";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** For the log. Up to 200 characters. */
  reason?: string;
  /** Copied from the table. */
  round: string;
  type: "take-over";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** For the log. Up to 200 characters. */
  reason?: string;
  /** Copied from the table. */
  round: string;
  type: "hand-over";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** For the log. Up to 200 characters. */
  reason?: string;
  /** Copied from the table. */
  round: string;
  type: "call-supervisor";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** For the log. Up to 200 characters. */
  reason?: string;
  /** Copied from the table. */
  round: string;
  type: "release";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Up to 200 characters. Players see it. */
  reason: string;
  /** Copied from the table. */
  round: string;
  type: "pause";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** For the log. Up to 200 characters. */
  reason?: string;
  /** Copied from the table. */
  round: string;
  type: "resume";
} | {
  /** In the player's currency. It first pays off any debt. */
  amount: string;
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** The id of the round that the payment is about. */
  of: string;
  /** The player's number. */
  player: number;
  /** Up to 200 characters. The player sees it. */
  reason: string;
  /** Copied from the table. */
  round: string;
  type: "goodwill";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** The id of the round that the debt comes from. */
  of: string;
  /** The player's number. */
  player: number;
  /** Up to 200 characters. The player sees it. */
  reason: string;
  /** Copied from the table. */
  round: string;
  type: "write-off";
};

export type LiveDetail = {
  actions: LiveAction[];
};

export type LiveDrawnCard = {
  at: string;
  card: string;
  /** A card-reading shoe entered it, and not the dealer. */
  read?: boolean;
};

export type LiveGlance = {
  banker_pays: "commission" | "half-on-six" | "push-on-three-card-7";
  betting_seconds: number;
  /** Whether it offers any bet besides the first twenty. */
  has_new_side_bets?: boolean;
  procedure: "standard" | "squeeze" | "six-scanner";
  roads: string[];
};

export type LivePastShoe = {
  commitment?: string;
  /** The text whose SHA-256 is the commitment. It ends with the seed. */
  disclosure?: string;
  number: number;
  roads: string[];
};

export type LivePlayerView = {
  bets: Record<string, string>;
  can_undo: boolean;
  /** Closed side bets that the rebet just made did not repeat. */
  left_out?: string[];
  /** What each bet brought back, once the round has ended. */
  settled?: SettledBet[];
};

export type LiveReaderView = {
  /** The shoe enters no more cards in this round. */
  by_hand?: boolean;
  /** What the shoe complains of, such as not-read or overdraw. */
  error?: string;
  /** Why the shoe had this round held, such as frames-lost. The dealer enters the rest by hand. */
  fault?: string;
  state: "none" | "connected" | "disconnected";
  /** The places whose cards the dealer entered, and not the shoe. */
  typed?: number[];
  /** The places that have been drawn, and whose cards the table does not have yet. */
  waiting?: number[];
};

export type LiveRecord = {
  banker: PuntoHand;
  /** What the house called the bets that were played. */
  bet_names?: Record<string, Record<string, string>>;
  /** In the order shown, each with the time of its entry. */
  cards: LiveDrawnCard[];
  /** Missing if the round was voided during betting. */
  closed_at?: string;
  /** The automatic shoe's commitment. */
  commitment?: string;
  /** The dealer who held the table. */
  dealer?: string;
  /** Cards that left the shoe by mistake since the round before. */
  discards?: LiveDrawnCard[];
  /** The member of staff who confirmed or voided the round. */
  ended_by?: string;
  /** How many more a void took out of the shoe unseen. */
  face_down?: number;
  opened_at: string;
  player: PuntoHand;
  /** The table had a card-reading shoe. */
  reader?: boolean;
  round_in_shoe: number;
  shoe: number;
  taken_back?: LiveTakenBack[];
  void_reason?: string;
  winner?: "player" | "banker" | "tie";
};

export type LiveResult = {
  natural?: boolean;
  void_reason?: string;
  winner?: "player" | "banker" | "tie";
  winners?: Crowd;
  winning_bets?: string[];
};

export type LiveRules = {
  betting_seconds: number;
  burn: boolean;
  /** Cards behind the cut card. */
  cut_card: number;
  decks: number;
  /** The console counts one code once within this time. */
  double_read_seconds: number;
  procedure: "standard" | "squeeze" | "six-scanner";
  /** Whether a card-reading shoe enters the cards. */
  reader?: boolean;
  /** Each bet's return from a full shoe, as a share of the stake. */
  returns: Record<string, number>;
  /** Whether cards that lie face down are entered before they are shown. */
  scanner: boolean;
  /** How long a screen takes to bend a card open. */
  squeeze_seconds: number;
  terms: LiveTerms;
};

export type LiveShoeView = {
  burn_card?: string;
  /** The number of cards burnt face down. */
  burnt: number;
  /** At 6 Scanner, the number of cards that the last round left for this deal. */
  carried: number;
  commitment?: string;
  cut_card_out: boolean;
  /** The next round needs a new shoe. */
  finished: boolean;
  next_commitment?: string;
  /** 0 before the table's first shoe. */
  number: number;
};

export type LiveStep = {
  /** The card is one that the last round did not need. */
  carried?: boolean;
  /** Missing outside the phase dealing. */
  command?: "card" | "reveal" | "confirm";
  /** 1 to 6: Player, Banker, Player, Banker, Player's third, Banker's third. */
  place?: number;
  /** The card is squeezed, not turned. */
  squeeze?: boolean;
};

export type LiveTakenBack = {
  at: string;
  /** Missing if it lay face down. */
  card?: string;
};

export type LiveTerms = {
  banker_pays: "commission" | "half-on-six" | "push-on-three-card-7";
  /** The bets on offer. */
  bets: Record<string, PuntoBetTerms>;
  /** A side bet closes for the shoe once it favours the player. */
  close_favourable_side_bets: boolean;
  /** Whether a player may hold both. */
  opposite_bets: boolean;
  rules_version: number;
  /** 0 for the whole shoe. */
  side_bets_until_round: number;
};

export type LiveView = {
  banker: PuntoHand;
  can_take_back: boolean;
  /** Side bets that are closed even so, for the rest of the shoe. */
  closed_bets: string[];
  /** All players' stakes, by bet. */
  crowd: Record<string, Crowd>;
  /** Cards that left the shoe by mistake since the last round. */
  discards: LiveDrawnCard[];
  /** The places of the cards that the hands do not show yet. */
  face_down: number[];
  next: LiveStep;
  /** The hand that is waiting for a card. */
  next_card: "" | "player" | "banker";
  /** The last two shoes, newest first. */
  past_shoes: LivePastShoe[];
  player: PuntoHand;
  reader: LiveReaderView;
  result: LiveResult;
  /** This shoe's results, oldest first. */
  roads: string[];
  /** 0 before a shoe's first round. */
  round_in_shoe: number;
  shoe: LiveShoeView;
  /** Whether this round takes side bets. */
  side_bets_open: boolean;
  /** By a supervisor, from the next round on. */
  side_bets_suspended: boolean;
  /** The places whose cards were squeezed. */
  squeezed: number[];
  /** Cards that the dealer has taken back in this round. */
  taken_back: LiveTakenBack[];
};

export type Lobby = {
  /** Missing if no table plays for it. */
  jackpot?: Jackpot;
  now: string;
  tables: Listing[];
};

export type LossLimit = {
  /** 0.00 for none. */
  limit: string;
  /** In this period, with the stakes on tables. For the other kinds: staked, or deposited. */
  lost: string;
  /** The looser limit that starts at next_at, if that is set. */
  next: string;
  next_at?: string;
  /** Holds beside limit, and the player cannot change it. */
  operator_limit?: string;
  /** In the server's time_zone. A week starts on Monday. */
  period: "daily" | "weekly" | "monthly";
  /** The same, for a limit that the studio has set. */
  studio_limit?: string;
};

export type Me = {
  /** Stakes on tables are already taken off. Staff have none. */
  balance: string;
  balance_version: number;
  /** That of every amount which the player is shown. Staff have none. */
  currency?: string;
  /** What corrections could not take back from the balance. */
  debt?: string;
  /** Changes when the server is restored from a backup. Versions compare only within one. */
  era: string;
  id: number;
  /** What the chips are multiplied by in that currency. Missing for the base. */
  multiplier?: number;
  nickname: string;
  /** Missing for staff. */
  protection?: Protection;
  /** Only in the sign-in that confirms a second factor. Each works once. */
  recovery_codes?: string[];
  role: "player" | "dealer" | "supervisor" | "admin" | "support" | "risk" | "finance" | "partner";
  /** Short, public, unique among players and never changed. Staff have none. */
  tag?: string;
  /** The money stays with the operator, and balance is the last known. */
  wallet?: boolean;
};

export type Message = {
  answer?: Answer;
  /** The player's balance has changed elsewhere. */
  balance?: Balance;
  chat?: Remark;
  /** At the start, and at most twice a second when it changes. */
  jackpot?: Jackpot;
  /** After table: the last round that the player played there, if any. */
  last_bets?: SettledBet[];
  /** What has changed in the lobby, by table. */
  listings?: Record<string, Record<string, unknown>>;
  /** The whole lobby: at the start, and when a table comes or goes. */
  lobby?: Lobby;
  /** The number of connected players has changed. */
  players?: number;
  /** The server's time, in answer to a ping. */
  pong?: string;
  /** At the start, and when it changes. */
  protection?: Protection;
  /** The id of a remark that staff have deleted. */
  retracted?: number;
  /** The player's bets or winnings here have changed. */
  standing?: Standing;
  /** The whole table. It comes first. */
  table?: Table;
  /** On GET /stream: the table that the message is about. */
  table_id?: string;
  type: "table" | "update" | "standing" | "balance" | "protection" | "players" | "jackpot" | "video" | "chat" | "retracted" | "answer" | "pong" | "welcome" | "lobby" | "listings" | "last_bets" | "resync";
  update?: Update;
  /** At a studio table: at the start, and when a camera comes or goes. */
  video?: Video;
  /** It comes first. */
  welcome?: Welcome;
};

export type MixedPart = {
  amount: string;
  currency: string;
  /** In the base currency. */
  value: string;
};

export type NewNickname = {
  /** 1 to 20 characters, in any script. */
  nickname: string;
};

export type NewPass = {
  /** The code that follows #launch= in the launch link. */
  launch: string;
};

export type NewPlayer = {
  /** One of your currencies, which the player keeps for good. Without it, your first. */
  currency?: string;
  /** Used only for a new player. The group whose limits hold for them. */
  group?: string;
  /** Used only for a new player. Without it, a random nickname is chosen. */
  nickname?: string;
  /** Your own id for the player: up to 64 letters, digits and ._@:+- */
  player: string;
};

export type NewRemark = {
  /** An idempotency key. A message that is sent again with it is posted only once. */
  id?: string;
  /** 1 to 200 characters, in any script. */
  text: string;
};

export type NewRoundLink = {
  /** How long the link works. */
  minutes?: number;
  /** The round's id, as in the feed. */
  round: string;
};

export type NewTransaction = {
  amount: string;
  /** The idempotency key, of up to 64 characters. A repeat with the same id moves no money. */
  id: string;
  type: "deposit" | "withdrawal";
};

export type Notice = {
  at: string;
  reason: string;
  round: string;
  /** The round was voided, and all its stakes went back. */
  void?: boolean;
};

export type OperatorSettings = {
  /** A light colour such as #e6c377, for buttons and headings. */
  accent_colour?: string;
  /** ISO 4217 codes. A new player gets the first, unless another is asked for. */
  currencies?: string[];
  /** The exclusive tables that the operator has. */
  exclusive_tables?: string[];
  /** A dark colour such as #0c4d39. */
  felt_colour?: string;
  /** The sites that may show the players' pages in a frame. */
  frame_origins?: string[];
  /** Where players find help with gambling problems. */
  help_url?: string;
  id: string;
  limits?: ShownGroupLimit[];
  /** A PNG or JPEG of up to 64 KiB, as a data: URL. */
  logo?: string;
  minimum_age?: number;
  /** Up to 40 characters. Players see it. */
  name?: string;
  /** The studio's part of the GGR, such as 12%. */
  revenue_share?: string;
  /** Whether its players chat with those of other operators who share too. The default is true. */
  shared_chat?: boolean;
  /** Where the statements' months begin, such as Europe/Bucharest. */
  time_zone?: string;
  /** Grows with every change. Send it in If-Match, so as not to overwrite another admin's. */
  version: number;
  wallet?: ShownWallet;
  /** The other tables that it does not have. */
  withheld_tables?: string[];
};

export type OperatorsPlayer = {
  /** Stakes on tables are already taken off. Staff have none. */
  balance: string;
  balance_version: number;
  /** That of every amount which the player is shown. Staff have none. */
  currency?: string;
  /** What corrections could not take back from the balance. */
  debt?: string;
  /** Changes when the server is restored from a backup. Versions compare only within one. */
  era: string;
  /** The group whose limits hold for the player. */
  group?: string;
  id: number;
  /** What the chips are multiplied by in that currency. Missing for the base. */
  multiplier?: number;
  nickname: string;
  /** The operator's own id for the player. */
  player: string;
  /** Missing for staff. */
  protection?: Protection;
  /** Only in the sign-in that confirms a second factor. Each works once. */
  recovery_codes?: string[];
  role: "player" | "dealer" | "supervisor" | "admin" | "support" | "risk" | "finance" | "partner";
  /** Short, public, unique among players and never changed. Staff have none. */
  tag?: string;
  /** The money stays with the operator, and balance is the last known. */
  wallet?: boolean;
};

export type OperatorsTransaction = {
  amount: string;
  /** The idempotency key, of up to 64 characters. A repeat with the same id moves no money. */
  id: string;
  /** Your own id for the player. */
  player: string;
  type: "deposit" | "withdrawal";
};

export type OwnedRound = {
  /** The player's balance once the round was paid. */
  balance?: string;
  bets: SettledBet[];
  /** A later correction has changed this round's record. */
  corrected?: boolean;
  /** Set on a line of history that is a correction, and not the round itself. */
  correction?: Correction;
  /** Oldest first. History has them as lines of their own. */
  corrections?: Correction[];
  /** The player's, and that of every amount in the entry. */
  currency: string;
  /** The rate and multiplier of the bets. Terms are without them. */
  denomination?: Denomination;
  /** The player's actions, with their times. History leaves them out. */
  detail?: unknown;
  ended_at: string;
  game: string;
  /** What the house put into pools for these bets, exactly. */
  jackpot_contribution?: string;
  /** The operator's own id. It is empty for a guest. */
  player: string;
  player_id: number;
  /** The cards or dice that were shown, with their times. */
  record: unknown;
  returned: string;
  round: string;
  staked: string;
  table: string;
  /** The rules version, odds and limits. History leaves them out. */
  terms?: unknown;
  void: boolean;
  /** It was voided after it was paid. Void stays as the round first ended. */
  voided_later?: boolean;
};

export type OwnedTransaction = {
  amount: string;
  at: string;
  /** The balance after it. */
  balance: string;
  /** The player's, and that of every amount in the entry. */
  currency: string;
  id: string;
  /** The operator's own id. It is empty for a guest. */
  player: string;
  player_id: number;
  /** A grant is a guest's starting balance. */
  type: "grant" | "deposit" | "withdrawal";
};

export type Pass = {
  /** Where the cashier's button leads. */
  cashier_url?: string;
  /** A tag such as de or zh-CN. An unknown one gives English, and none the browser's. */
  language?: string;
  /** Where the way back from a table leads. */
  lobby_url?: string;
  /** Without one, the lobby opens. */
  table?: string;
  /** The player's bearer token, for 24 hours. */
  token: string;
};

export type PlayedRound = {
  /** The player's balance once the round was paid. */
  balance?: string;
  bets: SettledBet[];
  /** A later correction has changed this round's record. */
  corrected?: boolean;
  /** Set on a line of history that is a correction, and not the round itself. */
  correction?: Correction;
  /** Oldest first. History has them as lines of their own. */
  corrections?: Correction[];
  /** The rate and multiplier of the bets. Terms are without them. */
  denomination?: Denomination;
  /** The player's actions, with their times. History leaves them out. */
  detail?: unknown;
  ended_at: string;
  game: string;
  /** The cards or dice that were shown, with their times. */
  record: unknown;
  returned: string;
  round: string;
  staked: string;
  table: string;
  /** The rules version, odds and limits. History leaves them out. */
  terms?: unknown;
  void: boolean;
  /** It was voided after it was paid. Void stays as the round first ended. */
  voided_later?: boolean;
};

export type Preview = {
  /** The 100 largest of their changes, the largest first. */
  changes: PreviewChange[];
  /** The number of players who would gain or lose. */
  count: number;
  /** What their balances did not cover. */
  debts?: string;
  /** How many of those players are erased. Nobody can withdraw their money. */
  erased?: number;
  /** To players. */
  paid?: string;
  /** From players' balances. */
  taken?: string;
};

export type PreviewChange = {
  /** That of the difference. Missing for the base currency. */
  denomination?: Denomination;
  /** What the player would get, or owe if it is negative. */
  difference: string;
  /** Whether the player acted in the round, or had a bet settled by it. */
  in_round: boolean;
  nickname: string;
  player: number;
  tag: string;
};

export type Problem = {
  /** With needs_approval: what the command would move. */
  amount?: string;
  /** The bet that was refused. */
  bet?: string;
  /** Stable, for programs. */
  code: string;
  /** A sentence, for people. */
  detail: string;
  /** The amount that was passed or not reached. */
  limit?: string;
  /** The seconds to wait before trying again, as in the Retry-After header. */
  retry_after?: number;
  status: number;
  title: string;
};

export type Protection = {
  blocked: boolean;
  /** The end of a time-out or self-exclusion that is running. */
  break_until?: string;
  /** Likewise. */
  deposit_limits?: LossLimit[];
  /** The balance at which the session's net result is zero. */
  even_at: string;
  loss_limits: LossLimit[];
  /** From then on, stakes wait for an acknowledgement. */
  reminder_at?: string;
  /** The interval in force, or 0. */
  reminder_minutes: number;
  self_excluded: boolean;
  /** When the session ends unless there is another stake. */
  session_end?: string;
  /** The first stake after half an hour without one. Missing between sessions. */
  session_start?: string;
  /** Missing while none is set. */
  stake_limits?: LossLimit[];
};

export type ProtectionChange = {
  at: string;
  blocked_by_operator: boolean;
  blocked_by_studio: boolean;
  /** The end of a time-out or self-exclusion. */
  break_until?: string;
  by: "player" | "operator" | "studio";
  /** The player's, and that of every amount in the entry. */
  currency: string;
  /** Likewise. */
  deposit_limits?: LimitSetting[];
  loss_limits: LimitSetting[];
  /** The operator's own id. It is empty for a guest. */
  player: string;
  player_id: number;
  self_excluded: boolean;
  /** Missing while none is set. */
  stake_limits?: LimitSetting[];
};

export type PublicKeys = {
  made_at: string;
  /** The key that will replace it. Accept both. */
  next_public_key?: string;
  /** The PEM that checks Sabot's calls to a wallet. */
  public_key: string;
};

export type PuntoBetTerms = {
  /** The first line that holds decides. A table's rules always have them. */
  lines?: Line[];
  max: string;
  min: string;
  /** What the house calls the bet, by language. */
  name?: Record<string, string>;
  /** The odds of the highest prize. */
  pays: string;
  /** The last round of a shoe that takes this bet. */
  until_round?: number;
};

export type PuntoHand = {
  cards: string[];
  total: number;
};

export type PuntoShown = {
  banker: string[];
  /** The cards of a voided round that were never shown. */
  face_down?: number;
  player: string[];
};

export type Rate = {
  at: string;
  by: string;
  currency: string;
  id: number;
  /** What chips, limits and fixed amounts are multiplied by. */
  multiplier: number;
  /** Units of the currency for one unit of the base currency. */
  rate: string;
};

export type RateChange = {
  /** From 1 to 1,000,000. A new currency has 1. */
  multiplier?: number;
  /** Units of the currency for one unit of the base currency. A new currency needs it. */
  rate?: string;
};

export type Rates = {
  base: string;
  rates: Rate[];
};

export type Rejection = {
  /** Up to 200 characters. */
  reason: string;
};

export type Remark = {
  at: string;
  id: number;
  name: string;
  role: "player" | "dealer" | "supervisor" | "admin";
  /** Players and staff are numbered separately. It is 0 for another operator's player. */
  sender: number;
  /** Tells players with the same name apart. Staff have none. */
  tag?: string;
  text: string;
};

export type Risk = {
  /** The house's, from the cards shown so far. */
  edges?: Edge[];
  /** The most that the house can lose on them. */
  exposure: string;
  /** 0.00 for no limit. */
  max_exposure: string;
  /** Those that are in play. */
  stakes: string;
};

export type RoundPlayer = {
  /** That of the two amounts. Missing for the base currency. */
  denomination?: Denomination;
  nickname: string;
  player: number;
  returned: string;
  staked: string;
  /** Tells players with the same nickname apart. */
  tag: string;
};

export type RoundPlayers = {
  count: number;
  /** The 100 with the largest returns. */
  players: RoundPlayer[];
};

export type SelfCheckResult = {
  /** Empty if the check has passed. */
  faults: string[];
  /** Of the program's file. */
  program_sha256: string;
  /** Of the values that the settings in force have from their file. */
  settings_sha256: string;
};

export type SettledBet = {
  bet: string;
  /** What went back to the player, stake included. */
  returned: string;
  stake: string;
};

export type ShownGroupLimit = {
  /** Without one, it is for the players who are in no group. */
  group?: string;
  max_bet?: string;
  min_bet?: string;
  /** Without one, it is for each table that the group has no other line for. */
  table?: string;
};

export type ShownWallet = {
  form: "hub88" | "caleta";
  /** The PEM that checks the operator's launch calls. It can have several keys. */
  public_key: string;
  /** The wallet's routes are under it. It must be https, except on loopback. */
  url: string;
};

export type Site = {
  /** The look of the caller's operator, if it has one. */
  brand?: Brand;
  /** Whether players can deposit and withdraw play money. */
  cashier: boolean;
  /** Whether players can see the recordings of their rounds. */
  clips?: boolean;
  /** A player's own, and for anyone else the base currency. */
  currency: string;
  /** That currency's: 2, or 0. Amounts are written with two in either case. */
  decimals: number;
  /** Whether visitors can become players by themselves. */
  guests: boolean;
  /** Where help with gambling problems is found. */
  help_url: string;
  /** For video, if the caller is signed in. */
  ice_servers?: ICEServer[];
  /** For staff: how long the console can be idle before it locks. */
  lock_seconds?: number;
  max_deposit: string;
  minimum_age: number;
  money: "play" | "real";
  /** The seconds from a camera to the relay, according to the settings. */
  studio_delay?: number;
  /** The zone whose days the loss limits go by. Missing for UTC. */
  time_zone?: string;
  /** Sabot's. */
  version?: string;
  /** The caller, if they are signed in. */
  you?: Me;
};

export type SoloBonus = {
  /** Missing until the third match. */
  level?: "clubs" | "diamonds" | "hearts" | "spades";
  /** In the order turned. */
  picks: SoloPick[];
  prize?: string;
};

export type SoloCommand = {
  /** Amounts by bet. */
  bets: Record<string, string>;
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Copied from the table. */
  round: string;
  type: "deal";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Copied from the table. */
  round: string;
  type: "shuffle";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Copied from the table. */
  round: string;
  /** Up to 64 characters, or empty for none. */
  seed: string;
  type: "seed";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** 0 to 11. */
  position: number;
  /** Copied from the table. */
  round: string;
  type: "pick";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** The id of a round that is paid. */
  of: string;
  /** Up to 200 characters. The player sees it. */
  reason: string;
  /** Copied from the table. */
  round: string;
  type: "void";
} | {
  /** In the base currency. */
  amount: string;
  from: "clubs" | "diamonds" | "hearts" | "spades" | "house";
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** For the log. Up to 200 characters. */
  reason: string;
  /** Copied from the table. */
  round: string;
  to: "clubs" | "diamonds" | "hearts" | "spades" | "house";
  type: "move-pool";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** Up to 200 characters. Players see it. */
  reason: string;
  /** Copied from the table. */
  round: string;
  type: "pause";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** For the log. Up to 200 characters. */
  reason?: string;
  /** Copied from the table. */
  round: string;
  type: "resume";
} | {
  /** In the player's currency. It first pays off any debt. */
  amount: string;
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** The id of the round that the payment is about. */
  of: string;
  /** The player's number. */
  player: number;
  /** Up to 200 characters. The player sees it. */
  reason: string;
  /** Copied from the table. */
  round: string;
  type: "goodwill";
} | {
  /** The sender's own name for the command. Sent again with it, a command counts once. */
  id: string;
  /** The id of the round that the debt comes from. */
  of: string;
  /** The player's number. */
  player: number;
  /** Up to 200 characters. The player sees it. */
  reason: string;
  /** Copied from the table. */
  round: string;
  type: "write-off";
};

export type SoloDetail = {
  /** What the player mixed into the shoe. */
  player_seed?: string;
  started_bonus?: boolean;
};

export type SoloGlance = {
  banker_pays: "commission" | "half-on-six" | "push-on-three-card-7";
};

export type SoloPick = {
  at: string;
  position: number;
  suit: "clubs" | "diamonds" | "hearts" | "spades";
};

export type SoloPlayerView = {
  /** Missing unless that round started one. */
  bonus?: SoloBonus;
  /** Missing before the first deal. */
  round?: SoloRound;
};

export type SoloRecord = {
  banker?: PuntoHand;
  /** What the house called the bets that were played. */
  bet_names?: Record<string, Record<string, string>>;
  bonus?: SoloBonus;
  /** The shoe's. A bonus has none. */
  commitment?: string;
  player?: PuntoHand;
  /** For a bonus, that of the round which started it. */
  round_in_shoe: number;
  shoe: number;
  void_reason?: string;
  winner?: "player" | "banker" | "tie";
};

export type SoloRound = {
  banker: PuntoHand;
  bets: SettledBet[];
  /** The cut card came out, and the next shoe is in. */
  ended_shoe: boolean;
  in_shoe: number;
  mark: string;
  number: number;
  player: PuntoHand;
  shoe: number;
  /** Set if the round was voided. Each bet then shows its stake returned. */
  void_reason?: string;
  winner: "player" | "banker" | "tie";
  winning_bets: string[];
};

export type SoloRules = {
  /** Cards behind the cut card. */
  cut_card: number;
  decks: number;
  /** What the jackpot adds to each, at the table's minimum. */
  jackpot_return: number;
  /** Each bet's return from a full shoe, without the jackpot. */
  returns: Record<string, number>;
  terms: SoloTerms;
};

export type SoloShoeView = {
  commitment?: string;
  next_commitment?: string;
  next_player_seed: string;
  number: number;
  player_seed: string;
};

export type SoloTerms = {
  banker_pays: "commission" | "half-on-six" | "push-on-three-card-7";
  /** The bets on offer. */
  bets: Record<string, PuntoBetTerms>;
  jackpot: JackpotTerms;
  /** Whether a player may hold both. */
  opposite_bets: boolean;
  rules_version: number;
};

export type SoloView = {
  latest: SoloPlayerView;
  /** This shoe's results, oldest first. */
  roads: string[];
  shoe: SoloShoeView;
};

export type Standing = {
  /** Missing for staff. */
  balance?: Balance;
  /** A wallet's verdict on this round's stakes: accepted, or a refusal code. */
  debit?: string;
  /** In a standing message: the part of a win that went towards a debt. */
  debt_collected?: string;
  phase: string;
  round: string;
  seq: number;
  /** A player's own part in the round, whole. */
  you?: unknown;
};

export type Statement = {
  base_currency: string;
  currencies: StatementLine[];
  /** The month is over, and these figures will never change. */
  final: boolean;
  from: string;
  /** The sum of all ggr_in_base. */
  ggr: string;
  month: string;
  operator: string;
  /** A percentage, such as 12%. */
  revenue_share: string;
  /** In the base currency. It is negative if the players have won. */
  revenue_share_amount: string;
  time_zone: string;
  /** The first moment of the next month. */
  until: string;
};

export type StatementLine = {
  /** What corrections of any kind paid players, less what they took back. */
  corrections: string;
  currency: string;
  /** Stakes less payouts. */
  ggr: string;
  /** Each line counts at its own rate. */
  ggr_in_base: string;
  /** What the house put into the jackpot and the shooter's bonus. */
  jackpot_contributions: string;
  /** What players won from those pools. */
  jackpot_prizes: string;
  /** The sum of returned in those lines. */
  payouts: string;
  /** The sum of staked in the month's lines of GET /operator/rounds. */
  stakes: string;
  /** The stakes of rounds that were voided, in play or after payment. */
  voids: string;
};

export type Table = {
  /** Whether the table deals by itself. */
  automatic: boolean;
  /** When betting closes, by the server's clock. */
  closes_at?: string;
  /** The person who holds the table, if any. */
  dealer: string;
  /** As in a standing. */
  debit?: string;
  /** Only some operators have the table. */
  exclusive?: boolean;
  floor: FloorStatus;
  /** Whether the table plays for the jackpot. */
  for_jackpot: boolean;
  game: string;
  /** The game's summary for the lobby. */
  glance: unknown;
  /** Only staff find the table in the lobby. */
  hidden?: boolean;
  id: string;
  /** If the table plays for it. On a stream it is a message of its own. */
  jackpot?: Jackpot;
  max_bet: string;
  min_bet: string;
  /** Empty unless the table's settings have one. */
  name: string;
  now: string;
  /** "betting" while bets are taken. The other phases are the game's own. */
  phase: string;
  /** The rate and multiplier of a player's stakes in play. */
  pinned?: Denomination;
  /** Players who are connected to the table. */
  players: number;
  /** Whether each player has a game of their own here. */
  private: boolean;
  /** The round's id. Copy it into commands. */
  round: string;
  /** The game's odds, limits and returns. */
  rules: unknown;
  /** Grows with every change. */
  seq: number;
  /** A fault has stopped the table for now. Stakes on it stand. */
  set_aside: boolean;
  /** At a table where a person deals. On a stream it is a message of its own. */
  video?: Video;
  /** What everyone at the table sees. */
  view: Record<string, unknown>;
  /** A player's own part in the round. */
  you?: unknown;
};

export type TableSettings = {
  /** The table has been told to close. It may still be finishing what is in play. */
  closed: boolean;
  id: string;
  /** The settings file lists the table. */
  in_file: boolean;
  rtps: BetRTP[];
  /** The keys that are set, as in a [[table]] of the settings file. */
  settings: Record<string, unknown>;
  /** Grows with every change. Send it in If-Match, so as not to overwrite another admin's. */
  version: number;
};

export type TopWinner = {
  amount: string;
  /** The parts that are in other currencies than the base. Only staff get it. */
  foreign?: MixedPart[];
  nickname: string;
  /** Tells players with the same nickname apart. */
  tag: string;
};

export type Transaction = {
  amount: string;
  at: string;
  /** The balance after it. */
  balance: string;
  id: string;
  /** A grant is a guest's starting balance. */
  type: "grant" | "deposit" | "withdrawal";
};

export type Transactions = {
  /** The cursor of the next page, if there is one. */
  next?: string;
  transactions: Transaction[];
};

export type Unfinished = {
  game: string;
  /** What lies on the table. */
  staked: string;
  table: string;
};

export type Update = {
  /** The seq of the update before. If it is above the last one seen, reconnect. */
  after: number;
  /** Whether the table deals by itself. */
  automatic: boolean;
  /** Fields of the view, each replacing the old one whole. */
  changes: Record<string, unknown>;
  /** When betting closes, by the server's clock. */
  closes_at?: string;
  /** The person who holds the table, if any. */
  dealer: string;
  floor: FloorStatus;
  max_bet?: string;
  min_bet?: string;
  /** With min_bet and max_bet, if an admin has changed any of the three. */
  name?: string;
  /** "betting" while bets are taken. The other phases are the game's own. */
  phase: string;
  /** The round's id. Copy it into commands. */
  round: string;
  /** The table's rules, if they may have changed. */
  rules?: unknown;
  seq: number;
  /** A fault has stopped the table for now. Stakes on it stand. */
  set_aside: boolean;
  /** If a round has just been paid, and anyone has won. */
  winners?: Winners;
};

export type Video = {
  /** Those that can be watched now: main, and squeeze. */
  cameras: Record<string, Camera>;
  /** Cameras are published to MediaMTX, with a grant from this server. */
  needs_grants?: boolean;
};

export type Wallet = {
  form: "hub88" | "caleta";
  /** The PEM that checks the operator's launch calls. It can have several keys. */
  public_key: string;
  /** The wallet's routes are under it. It must be https, except on loopback. */
  url: string;
};

export type Welcome = {
  now: string;
  /** The caller, if they are signed in. */
  you?: Me;
};

export type Winners = {
  amount: string;
  /** The parts that are in other currencies than the base. Only staff get it. */
  foreign?: MixedPart[];
  players: number;
  round: string;
  /** The five who got back most, highest first. */
  top: TopWinner[];
};

export type Wish = {
  /** It does not reach into a seamless wallet. */
  daily_deposit_limit?: string;
  /** An amount, or "0" for none. A looser one waits 24 hours. */
  daily_loss_limit?: string;
  /** The most that all stakes of a day may add up to. */
  daily_stake_limit?: string;
  monthly_deposit_limit?: string;
  monthly_loss_limit?: string;
  monthly_stake_limit?: string;
  /** 0 for the operator's interval. */
  reminder_minutes?: number;
  /** Nor can this. */
  self_exclusion_months?: number;
  /** A break of up to six weeks. It cannot be cut short. */
  time_out_hours?: number;
  weekly_deposit_limit?: string;
  weekly_loss_limit?: string;
  weekly_stake_limit?: string;
};
