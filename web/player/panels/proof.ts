import "./fairness.css";
import type { Proof } from "../../games/game.ts";
import { commitment } from "../../kit/commitment.ts";
import { type Child, div, html, setChildren } from "../../kit/dom.ts";
import { type Icon, icon } from "../../kit/icons.ts";
import { dateTime } from "../../locales/format.ts";
import { words } from "../../locales/words.ts";
import { checkRecord } from "../../model/proof/check.ts";
import { firstSeen } from "../../model/proof/seen.ts";
import { explainError, get, Refused } from "../../net/api.ts";
import type { FairRecord, PlayedRound } from "../../wire.ts";

/** Returns the buttons that check or download a past round's shoe or series. A human dealer's round has none. */
export function proofButtons(round: PlayedRound, proof: Proof): Child {
  const { commitment: roundCommitment } = round.record as { commitment?: string };
  if (!roundCommitment || round.correction || !proof.shownIn(round.record)) return undefined;
  const report = html("div", { class: "proof-report", role: "status" });
  const button = (sign: Icon, name: string, use: (record: FairRecord) => Child[]): HTMLElement => {
    const onclick = async (): Promise<void> => {
      try {
        setChildren(report, ...use(await get<FairRecord>(`/disclosures/${roundCommitment}`)));
      } catch (error) {
        const tooSoon = error instanceof Refused && error.problem.code === "not_disclosed";
        setChildren(report, html("p", {}, tooSoon ? proof.notDisclosedText() : explainError(error)));
      }
      report.scrollIntoView({ block: "nearest" });
    };
    return html("button", { type: "button", class: "button", onclick }, icon(sign), name);
  };
  const { check, download } = words().fairness;
  const buttons = [
    // The check uses the commitment from the player's history, because the downloaded record could name another.
    button("shield", check, (record) => verdictOn({ ...record, commitment: roundCommitment }, round, proof)),
    button("download", download, (record) => save(record)),
  ];
  return div("proof", div("row even", ...buttons), report);
}

/** Returns the number of cards or throws that agree with the seed, or a sentence that says why the check failed. */
function outcomeOf(record: FairRecord, round: PlayedRound, proof: Proof): string | number {
  const text = words().fairness;
  const { checked, differs } = checkRecord(record, proof.check, Boolean(proof.isPrivate));
  if (differs) return text.differs(differs.round, differs.shown || text.nothing, differs.due || text.nothing);
  if (checked === undefined) return text.wrongSeed;
  const seedSeen = firstSeen(record.commitment)?.playerSeed ?? record.player_seed;
  if (seedSeen !== record.player_seed) return text.otherSeed;
  const position = proof.positionOf?.(round.record);
  const listed = record.rounds.find(
    (each, i) => each.round === round.round && (position === undefined || position === i + 1),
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
  const wasSeenInTime = seen !== undefined && seen.at <= Date.parse(closed_at);
  return [
    html("b", { class: "good" }, `✓ ${proof.agreementText(outcome)}`),
    html("p", {}, wasSeenInTime ? text.seen(dateTime(seen.at)) : text.notSeen),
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
