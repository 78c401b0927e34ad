import type { LaunchOptions } from "@playwright/test";

/** The browser that `scripts/lib/setup.sh` found, or else Playwright's own. */
export const chromiumOptions: LaunchOptions = {
  ...(process.env.CHROMIUM ? { executablePath: process.env.CHROMIUM } : {}),
  args: ["--disable-quic"],
};
