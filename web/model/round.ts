/** Returns the number at the end of a round's id, such as 12 for "studio.12". */
export const roundNumber = (round: string): number => Number(round.slice(round.lastIndexOf(".") + 1));
