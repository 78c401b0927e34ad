import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./scripts/lib/chromium.ts";

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  reporter: "list",
  use: { viewport: { width: 1280, height: 720 }, launchOptions: chromiumOptions },
});
