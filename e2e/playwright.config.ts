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
      // Two made-up cameras. Without multicast DNS, WebRTC says nothing on the network. The other features are among those
      // that Playwright turns off, since this list replaces its own.
      args: [
        "--use-fake-device-for-media-stream=device-count=2",
        "--disable-features=WebRtcHideLocalIpsWithMdns,MediaRouter,DialMediaRouteProvider,OptimizationHints,Translate,HttpsUpgrades,PaintHolding",
      ],
      executablePath: process.env.CHROMIUM ?? ["chromium", "chromium-browser"].flatMap(onPath).find(existsSync),
    },
  },
});
