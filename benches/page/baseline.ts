// A fair JavaScript ring: cached hashes and owners, typed arrays, and a binary search per key.

import { createHash } from "node:crypto";
import type { Page } from "@playwright/test";
import { median } from "./probe.ts";

export interface Recount {
  milliseconds: number;
  moved: number;
}

/** The top 53 bits of the page's position, which a double holds exactly. */
function position(text: string): number {
  return Number(createHash("md5").update(text).digest().readBigUInt64BE() >> 11n);
}

function nodeName(index: number): string {
  return (index < 26 ? "" : nodeName(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

function ring(nodes: number, vnodes: number): [number, number][] {
  const point = (_: unknown, index: number): [number, number] => {
    const node = Math.floor(index / vnodes);
    return [position(`${nodeName(node)}#${index % vnodes}`), node];
  };
  return Array.from({ length: nodes * vnodes }, point).sort((a, b) => a[0] - b[0]);
}

/** Times the loads and keys moved for one join. Building the ring is left out, in JavaScript's favour. */
export async function javascriptRecount(page: Page, nodes: number, vnodes: number, keys: number): Promise<Recount> {
  const hashes = Float64Array.from({ length: keys }, (_, key) => position(`key-${key}`));
  const input = {
    encoded: Buffer.from(hashes.buffer).toString("base64"),
    rings: [nodes, nodes + 1].map((count) => ring(count, vnodes)),
  };
  const runs = await page.evaluate(({ encoded, rings }) => {
    const hashes = new Float64Array(Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0)).buffer);
    const [before, after] = rings.map((points) => ({
      positions: Float64Array.from(points, (point) => point[0]),
      nodes: Uint16Array.from(points, (point) => point[1]),
    }));
    const [oldOwners, newOwners] = [new Uint16Array(hashes.length), new Uint16Array(hashes.length)];
    function recount({ positions, nodes }: typeof before, previous: Uint16Array, owners: Uint16Array): Recount {
      const [start, loads] = [performance.now(), new Uint32Array(1024)];
      let moved = 0;
      for (let key = 0; key < hashes.length; key++) {
        const hash = hashes[key];
        let low = 0;
        let high = positions.length;
        while (low < high) {
          const middle = (low + high) >>> 1;
          if (positions[middle] < hash) low = middle + 1;
          else high = middle;
        }
        const owner = nodes[low === positions.length ? 0 : low];
        owners[key] = owner;
        loads[owner]++;
        if (owner !== previous[key]) moved++;
      }
      return { milliseconds: performance.now() - start, moved };
    }
    recount(before, newOwners, oldOwners);
    return Array.from({ length: 9 }, () => recount(after, oldOwners, newOwners));
  }, input);
  return { milliseconds: median(runs.map((run) => run.milliseconds)), moved: runs[0].moved };
}
