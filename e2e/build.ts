import { execFileSync } from "node:child_process";
import { join } from "node:path";

const root = join(import.meta.dirname, "..");
export const program = join(root, ".tools", "sabot");

export default function build() {
  execFileSync("go", ["build", "-o", program, "./cmd/sabot"], { cwd: root, stdio: "inherit" });
}
