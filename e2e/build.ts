import { execFileSync } from "node:child_process";
import { join } from "node:path";

const root = join(import.meta.dirname, "..");
export const program = join(root, ".tools", "sabot");

export const example = join(root, ".tools", "operator");

export const sql = join(root, ".tools", "sql");

export default function build() {
  execFileSync("go", ["build", "-o", sql, "./e2e/sql"], { cwd: root, stdio: "inherit" });
  execFileSync("go", ["build", "-o", program, "./cmd/sabot"], { cwd: root, stdio: "inherit" });
  execFileSync("go", ["build", "-o", example, "./examples/operator"], { cwd: root, stdio: "inherit" });
}
