// From a click on Add node to the frame that has its figures, and against plain JavaScript.

import { javascriptRecount } from "./baseline.ts";
import { median } from "./probe.ts";
import { FRAME_MS, isWanted, MILLION, ms, open, TEN_MILLION, table, verdict } from "./session.ts";

const SCHEMES = ["mod", "rendezvous", "jump", "maglev", "bounded", "slots"];
/** Each link, and the frame periods that its join may take. */
const LINKS: [string, number][] = [
  [`${MILLION}&view=start`, 2],
  [MILLION, 2],
  [`${MILLION}&replicas=3`, 2],
  [`${MILLION}&do=load:zipf,skew:1.1`, 2],
  ...SCHEMES.map((scheme): [string, number] => [`${MILLION}&scheme=${scheme}`, 2]),
  [`${TEN_MILLION}&view=start`, 3],
  [TEN_MILLION, 3],
  ["nodes=37&vnodes=23&keys=7654321&hash=murmur3", 3],
];
const JOINS = 9;

export async function joins(): Promise<void> {
  const row = table("A join on", "Median", "Frame periods");
  for (const [fragment, most] of LINKS.filter(([fragment]) => isWanted(`joins, ${fragment}`))) {
    const probe = await open(fragment);
    const times = [];
    for (let join = 0; join < JOINS; join++) {
      await probe.page.waitForTimeout(150);
      times.push(await probe.timeToFigures("Add node"));
      await probe.settle();
    }
    const frames = median(times) / FRAME_MS;
    row(`\`${fragment}\``, ms(median(times)), verdict(frames.toFixed(1), frames <= most));
    await probe.page.close();
  }

  if (!isWanted("joins, JavaScript")) return;
  const probe = await open(`${MILLION}&do=add`);
  await probe.rest();
  const { milliseconds, moved } = await javascriptRecount(probe.page, 100, 160, 1_000_000);
  const said = await probe.page.evaluate(() => figures());
  if (!said?.includes(`${moved.toLocaleString("en")} of`)) throw new Error(`JavaScript moved ${moved}, but: ${said}`);
  row("A million keys, recounted in plain JavaScript", ms(milliseconds), (milliseconds / FRAME_MS).toFixed(1));
  await probe.page.close();
}
