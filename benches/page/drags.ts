// Each slider dragged to its end in two seconds, at full speed and with the processor slowed to a phone's.

import type { Page } from "@playwright/test";
import { FRAME_MS, isWanted, MILLION, open, SLOWDOWNS, table, verdict } from "./session.ts";

const SCENARIOS = {
  opening: "",
  million: MILLION,
  replicas: "nodes=12&vnodes=40&keys=1500&replicas=3&do=zones:3,spread:1",
  maglev: "nodes=30&keys=50000&scheme=maglev&vs=ring&hash=xxh3",
  zipf: "nodes=20&vnodes=30&keys=100000&do=load:zipf,skew:1.1",
  bounded: "nodes=40&vnodes=60&keys=200000&scheme=bounded&do=cap:1.05",
  rendezvous: "nodes=16&keys=30000&scheme=rendezvous&vs=ring&replicas=2",
  cache: "nodes=10&vnodes=20&keys=20000&topic=cache",
};
const SLIDERS = ["Nodes", "Virtual nodes", "Keys"];
const DRAG_MS = 2000;
const MOST_STILL_FRAMES = 15;
const MOST_FRAMES_TO_EXACT = 45;

interface Drag {
  framesPerSecond: number;
  /** The longest that the figures stood still while they were out of date. */
  stillMs: number;
  /** From the release until the page is no longer busy. */
  toExactMs: number;
}

/** Moves the thumb once a frame, which is how often a browser reports a moving pointer. */
export function drag(page: Page, label: string): Promise<Drag> {
  return page.evaluate(
    async ({ label, duration }) => {
      const slider = document.querySelector(`[type=range][aria-label="${label}"]`) as HTMLInputElement;
      let [shown, stillMs, frames] = [figures(), 0, 0];
      let outdatedAt: number | undefined;
      const nextFrame = async (): Promise<number> => {
        await new Promise(requestAnimationFrame);
        const now = performance.now();
        if (figures() !== shown) {
          stillMs = Math.max(stillMs, now - (outdatedAt ?? now));
          [shown, outdatedAt] = [figures(), isBusy() ? now : undefined];
        }
        if (!isBusy()) outdatedAt = undefined;
        return now;
      };

      const [from, to, start] = [slider.valueAsNumber, Number(slider.max), await nextFrame()];
      let [now, stop] = [start, from];
      while (stop < to) {
        now = await nextFrame();
        frames++;
        const next = Math.min(to, Math.floor(from + ((to - from) * (now - start)) / duration));
        if (next === stop) continue;
        slider.valueAsNumber = stop = next;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        outdatedAt ??= now;
      }
      slider.dispatchEvent(new Event("change", { bubbles: true }));
      const released = now;
      do now = await nextFrame();
      while (isBusy());
      return { framesPerSecond: (1000 * frames) / (released - start), stillMs, toExactMs: now - released };
    },
    { label, duration: DRAG_MS },
  );
}

export async function drags(): Promise<void> {
  const row = table("Drag", "Frame rate ÷ idle", "Longest standstill, frames", "Release to exact, frames");
  for (const slowdown of SLOWDOWNS) {
    for (const [scenario, fragment] of Object.entries(SCENARIOS)) {
      // Start shows only the ring and mod N, with one copy of each key.
      for (const view of ["opening", "million"].includes(scenario) ? ["start", "explore"] : ["explore"]) {
        for (const slider of SLIDERS) {
          const name = `${view}, ${scenario}, ${slider}, ${slowdown > 1 ? "throttled" : "full speed"}`;
          if (!isWanted(`drags, ${name}`)) continue;
          const probe = await open(`view=${view}&${fragment}`, slowdown);
          await probe.rest();
          const idle = await probe.frameRate(20);
          const { framesPerSecond, stillMs, toExactMs } = await drag(probe.page, slider);
          const rate = Math.round((100 * framesPerSecond) / idle);
          const [still, toExact] = [stillMs, toExactMs].map((time) => Math.round(time / FRAME_MS));
          row(
            name,
            verdict(`${rate}%`, rate >= (slowdown > 1 ? 50 : 90)),
            verdict(still, still <= MOST_STILL_FRAMES),
            verdict(toExact, toExact <= MOST_FRAMES_TO_EXACT),
          );
          await probe.page.close();
        }
      }
    }
  }
}
