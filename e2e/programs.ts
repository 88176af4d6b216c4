import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name));

/** Returns the file of the first of these programs that is installed. */
export const findProgram = (...names) => names.flatMap(onPath).find(existsSync);
