import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

/** Everything in dist/, in kB once gzipped. The first screen loads all of it. */
export function gzippedKilobytes(): number {
  return readdirSync("dist").reduce((sum, file) => sum + gzipSync(readFileSync(`dist/${file}`)).length, 0) / 1000;
}
