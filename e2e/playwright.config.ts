import { defineConfig } from "@playwright/test";
import { findProgram } from "./programs.ts";

// Chromium features to switch off. The first stops WebRTC from sending multicast DNS onto the network. This list
// replaces Playwright's own, so the others repeat the entries of that list which matter here.
const unwanted = [
  "WebRtcHideLocalIpsWithMdns",
  "AimEnabled",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable",
  "HttpsUpgrades",
  "LensOverlay",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "Translate",
];

// Two simulated cameras. The browser encodes their video in software, and at the default 20 frames a second that leaves
// a small machine too little processor time for the pages.
const cameras = "device-count=2,fps=5";

export default defineConfig({
  outputDir: "../test-results",
  globalSetup: "./build.ts",
  // Every test has a server and a database of its own.
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    actionTimeout: 15_000,
    launchOptions: {
      args: [`--use-fake-device-for-media-stream=${cameras}`, `--disable-features=${unwanted.join(",")}`],
      executablePath: process.env.CHROMIUM ?? findProgram("chromium", "chromium-browser"),
    },
  },
});
