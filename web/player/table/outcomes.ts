import type { Game } from "../../games/game.ts";
import { listOf, money } from "../../locales/format.ts";
import { words } from "../../locales/words.ts";
import type { Notice } from "../../model/notices.ts";
import { addStakes } from "../../model/stakes.ts";
import type { TableModel, Unanswered } from "../../model/table.ts";
import type { Problem, Table } from "../../wire.ts";

/** The refusals of a command that reached the table too late. */
const tooLate = ["betting_closed", "wrong_round"];

/** Names some commands, such as "€20.00 on Banker and Undo". */
export function describeCommands(commands: Unanswered[], game: Game, table: Table): string {
  const common: Record<string, string> = words().moves;
  const stakes = [...addStakes(commands.map((command) => command.chips))];
  const moves = commands.filter((command) => command.chips.size === 0).map(({ move }) => move.type);
  return listOf([
    ...stakes.map(([bet, amount]) => words().stakeOn(money(amount), game.betName(bet, table))),
    ...new Set(moves.map((type) => game.moveName?.(type) ?? common[type] ?? type)),
  ]);
}

/**
 * Tells the player in a notice how a command has ended, if they may have missed it: the answer was overdue, it
 * came after they had left the table, or their chips were taken off the felt because betting had closed.
 */
export class LateOutcomes {
  readonly #game: Game;
  readonly #notify: (text: string, tone: Notice["tone"]) => void;
  /** The commands that are yet to be reported, by why they were refused. The key of those that were accepted is "". */
  readonly #byReason = new Map<string, Unanswered[]>();

  constructor(game: Game, notify: (text: string, tone: Notice["tone"]) => void) {
    this.#game = game;
    this.#notify = notify;
  }

  add(command: Unanswered, problem: Problem | undefined, model: TableModel | undefined, hasLeft: boolean): void {
    const isTooLate = tooLate.includes(problem?.code ?? "") && model?.table.private === false;
    const wasTakenOff = isTooLate && command.chips.size > 0 && command.wasOpen;
    if (command.isOverdue || command.isResent || wasTakenOff || (hasLeft && problem)) {
      // If the command was sent again, its first copy may have come in time and been refused for another reason.
      const lateness = command.isResent ? words().outcome.closedSince : words().outcome.tooLate;
      const reason = isTooLate ? lateness : problem && this.#game.explain(problem);
      this.#byReason.set(reason ?? "", [...(this.#byReason.get(reason ?? "") ?? []), command]);
    }
    // Several taps on a stalled link are answered together, and make one notice.
    // The notice leaves out the round at a private table, where a command carries the id of the previous round.
    if (model?.unanswered.length === 0) this.#report(model.table, model.table.private ? "" : ` (#${command.round})`);
  }

  #report(table: Table, round: string): void {
    const { placed, notPlaced, done, notDone } = words().outcome;
    for (const [reason, commands] of this.#byReason) {
      const what = describeCommands(commands, this.#game, table) + round;
      const areBets = commands.every((command) => command.chips.size > 0);
      if (reason) this.#notify(`${areBets ? notPlaced(what) : notDone(what)} ${reason}`, "bad");
      else this.#notify(areBets ? placed(what) : done(what), "good");
    }
    this.#byReason.clear();
  }
}
