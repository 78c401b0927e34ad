import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

/** The first screen's files, or else the course's, in kB once gzipped. */
export function gzippedKilobytes(part: "first screen" | "course"): number {
  const files = readdirSync("dist").filter((file) => file.startsWith("ringside-course") === (part === "course"));
  return files.reduce((sum, file) => sum + gzipSync(readFileSync(`dist/${file}`)).length, 0) / 1000;
}
