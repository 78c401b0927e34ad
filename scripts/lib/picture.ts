import { chromium } from "@playwright/test";
import { chromiumOptions } from "./chromium.ts";
import { serveDist } from "./server.ts";

const site = await serveDist();
const browser = await chromium.launch(chromiumOptions);
const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, deviceScaleFactor: 1.5 });
await page.goto(site.url);
await page.getByRole("button", { name: "Add node" }).click();
// Two thirds of the way through, most of the moving keys are in the air.
await page.getByRole("slider", { name: "Scrub" }).fill("33");
await page.getByRole("slider", { name: "Scrub" }).blur();
await page.screenshot({ path: "docs/explore.png" });
await browser.close();
site.close();
