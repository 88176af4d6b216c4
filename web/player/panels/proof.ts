import "./fairness.css";
import type { Proof } from "../../games/game.ts";
import { commitment } from "../../kit/commitment.ts";
import { type Child, div, fill, html } from "../../kit/dom.ts";
import { type Icon, icon } from "../../kit/icons.ts";
import { dateTime } from "../../locales/format.ts";
import { words } from "../../locales/words.ts";
import { checkRecord } from "../../model/proof/check.ts";
import { firstSeen } from "../../model/proof/seen.ts";
import { explainError, get, Refused } from "../../net/api.ts";
import type { FairRecord, PlayedRound } from "../../wire.ts";

/** The buttons with which a past round's shoe or series is checked or downloaded. A human dealer's round has none. */
export function proofOf(round: PlayedRound, proof: Proof): Child {
  const { commitment: promised } = round.record as { commitment?: string };
  if (!promised || round.correction || !proof.shownIn(round.record)) return undefined;
  const report = html("div", { class: "proof-report", role: "status" });
  const button = (sign: Icon, name: string, use: (record: FairRecord) => Child[]): HTMLElement => {
    const onclick = async (): Promise<void> => {
      try {
        fill(report, ...use(await get<FairRecord>(`/disclosures/${promised}`)));
      } catch (error) {
        const tooSoon = error instanceof Refused && error.problem.code === "not_disclosed";
        fill(report, html("p", {}, tooSoon ? proof.notYet() : explainError(error)));
      }
      report.scrollIntoView({ block: "nearest" });
    };
    return html("button", { type: "button", class: "button", onclick }, icon(sign), name);
  };
  const { check, download } = words().fairness;
  const buttons = [
    // The commitment is the round's own, whatever the record says.
    button("shield", check, (record) => verdictOn({ ...record, commitment: promised }, round, proof)),
    button("download", download, (record) => save(record)),
  ];
  return div("proof", div("row even", ...buttons), report);
}

/** Returns how many cards or throws agree, or a sentence that says what does not. */
function outcomeOf(record: FairRecord, round: PlayedRound, proof: Proof): string | number {
  const text = words().fairness;
  const { checked, differs } = checkRecord(record, proof.check, Boolean(proof.isPrivate));
  if (differs) return text.differs(differs.round, differs.shown || text.nothing, differs.due || text.nothing);
  if (checked === undefined) return text.wrongSeed;
  if ((firstSeen(record.commitment)?.playerSeed ?? record.player_seed) !== record.player_seed) return text.otherSeed;
  const listed = record.rounds.find(
    (each, i) => each.round === round.round && i + 1 === (proof.placeOf?.(round.record) ?? i + 1),
  );
  const same = JSON.stringify(listed?.shown) === JSON.stringify(proof.shownIn(round.record));
  return same && Boolean(listed?.void) === round.void ? checked : text.otherRound;
}

function verdictOn(record: FairRecord, round: PlayedRound, proof: Proof): Child[] {
  const text = words().fairness;
  const outcome = outcomeOf(record, round, proof);
  if (typeof outcome === "string") return [html("b", { class: "bad" }, `✗ ${text.failed} ${outcome}`)];
  const seen = firstSeen(record.commitment);
  const { closed_at = round.ended_at } = round.record as { closed_at?: string };
  return [
    html("b", { class: "good" }, `✓ ${proof.agree(outcome)}`),
    html("p", {}, seen && seen.at <= Date.parse(closed_at) ? text.seen(dateTime(seen.at)) : text.notSeen),
    commitment(text.commitment, record.commitment),
    proof.isPrivate && commitment(text.playerSeed, record.player_seed || `(${text.noSeed})`),
  ];
}

function save(record: FairRecord): Child[] {
  const name = `sabot-${record.commitment.slice(0, 12)}.json`;
  const href = URL.createObjectURL(new Blob([JSON.stringify(record, null, 1)], { type: "application/json" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return [commitment(words().fairness.offline, `sabot verify ${name}`)];
}
