/** Returns the number at the end of a round's id, such as 12 for "studio.12". */
export const roundNumber = (round: string): number => Number(round.slice(round.lastIndexOf(".") + 1));

/** Returns a round's id as the screens show it, such as "#studio.12". It is "" before a table's first round. */
export const roundLabel = (round: string): string => (roundNumber(round) === 0 ? "" : `#${round}`);
