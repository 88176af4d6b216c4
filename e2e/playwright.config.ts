import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name));

export default defineConfig({
  outputDir: "../test-results",
  globalSetup: "./build.ts",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    actionTimeout: 15_000,
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? ["chromium", "chromium-browser"].flatMap(onPath).find(existsSync),
    },
  },
});
