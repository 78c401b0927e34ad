// The first visit on a slow connection, and ten million keys beside the released build.

import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { serveDist } from "../../scripts/lib/server.ts";
import { median, Probe } from "./probe.ts";
import { browser, DIST, isWanted, ms, site, TEN_MILLION, table, verdict } from "./session.ts";

const SLOW_NETWORK = { offline: false, latency: 150, downloadThroughput: 1.6e6 / 8, uploadThroughput: 750e3 / 8 };
const MOST_MS_TO_PICTURE = 1000;
const LEAST_SPEED_UP = 3;
const RUNS = 5;

/** A copy of the site with a gzipped twin of every file, which the server prefers, as a real host would. */
function compressedCopy(): string {
  const folder = mkdtempSync(join(tmpdir(), "ringside-"));
  cpSync(DIST, folder, { recursive: true });
  for (const file of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    const path = join(folder, file);
    if (/\.(html|css|js|wasm|svg)$/.test(file)) writeFileSync(`${path}.gz`, gzipSync(readFileSync(path)));
  }
  return folder;
}

async function slowVisit(url: string): Promise<{ toPicture: number; toLive: number; kilobytes: number }> {
  const probe = await Probe.blank(browser, 4);
  const tools = await probe.page.context().newCDPSession(probe.page);
  await tools.send("Network.enable");
  await tools.send("Network.emulateNetworkConditions", SLOW_NETWORK);
  await probe.page.addInitScript(async () => {
    do await new Promise(requestAnimationFrame);
    while (!document.querySelector(".hero .circle :is(svg, canvas)"));
    // By the next task, this frame has been painted.
    setTimeout(() => performance.mark("picture"));
  });
  await probe.page.goto(url);
  await probe.settle();
  const visit = await probe.page.evaluate(() => {
    const files = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
    const needed = (files as PerformanceResourceTiming[]).filter((file) => file.startTime < openedAt);
    return {
      toPicture: Math.max(
        ...["picture", "first-contentful-paint"].map((name) => performance.getEntriesByName(name)[0].startTime),
      ),
      toLive: openedAt,
      kilobytes: needed.reduce((sum, file) => sum + file.encodedBodySize, 0) / 1000,
    };
  });
  await probe.page.close();
  return visit;
}

export async function firstVisit(): Promise<void> {
  if (!isWanted("first visit")) return;
  const folder = compressedCopy();
  const host = await serveDist(folder);
  const visits = [];
  for (let run = 0; run < RUNS; run++) visits.push(await slowVisit(host.url));
  host.close();
  rmSync(folder, { recursive: true });
  const toPicture = median(visits.map((visit) => visit.toPicture));
  table("First picture", "Controls live", "Downloaded by then")(
    verdict(ms(toPicture), toPicture <= MOST_MS_TO_PICTURE),
    ms(median(visits.map((visit) => visit.toLive))),
    `${visits[0].kilobytes.toFixed(0)} kB`,
  );
}

async function timeToOpen(url: string): Promise<number> {
  const probe = await Probe.open(browser, `${url}#${TEN_MILLION}`, 1);
  const time = await probe.timeToOpen();
  await probe.page.close();
  return time;
}

export async function tenMillion(): Promise<void> {
  if (!isWanted("ten million")) return;
  if (!process.env.RELEASED_DIST) throw new Error("RELEASED_DIST must name the released build. scripts/bench sets it.");
  const released = await serveDist(process.env.RELEASED_DIST);
  const runs: number[][] = [];
  for (let run = 0; run < RUNS; run++) runs.push([await timeToOpen(released.url), await timeToOpen(site.url)]);
  released.close();
  const [before, now] = [0, 1].map((build) => median(runs.map((times) => times[build])));
  table("Ten million keys, released build", "This build", "Ratio")(
    ms(before),
    ms(now),
    verdict(`${(before / now).toFixed(1)}×`, before / now >= LEAST_SPEED_UP),
  );
}
