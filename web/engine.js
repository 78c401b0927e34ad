// The worker that hashes and counts keys. This starts src/worker.rs, and carries its messages.

/** @type {DedicatedWorkerGlobalScope} */
const scope = /** @type {never} */ (self);

// @ts-expect-error The build writes this module.
import start, { Worker } from "worker";

/** @param {Uint8Array} bytes */
const send = (bytes) => scope.postMessage(bytes, [bytes.buffer]);
Object.assign(scope, { send });

/** @type {Promise<{ ask(number: number, link: string, patience: number): void; stop(): void; work(): boolean }>} */
const worker = start().then(() => new Worker());

// Slices of work are messages too, so that the page's own get their turn in between.
const { port1: slices, port2: nextSlice } = new MessageChannel();
let isWorking = false;

slices.onmessage = async () => {
  isWorking = (await worker).work();
  if (isWorking) nextSlice.postMessage(null);
};

scope.onmessage = async ({ data }) => {
  if (!data) return (await worker).stop();
  (await worker).ask(data.number, data.link, data.patience);
  if (!isWorking) nextSlice.postMessage(null);
  isWorking = true;
};

// The page hears only of errors. It then counts on its own thread.
scope.onunhandledrejection = ({ reason }) => reportError(reason);
