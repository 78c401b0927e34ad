// Makes the worker that hashes and counts keys. A link to a million or more has it start before the program arrives.

/** @type {Worker | undefined} */
let earlyWorker;

/** Only a release build has one, and a sandboxed frame may refuse it. The page then does without. */
function engineWorker() {
  const address = document.querySelector("#program")?.getAttribute("data-worker");
  try {
    return earlyWorker ?? (address ? new Worker(address, { type: "module" }) : undefined);
  } catch {
    return undefined;
  }
}
Object.assign(globalThis, { engineWorker });

// A frame may be off screen, and then it leaves long work until it is seen.
if (window === top && /keys[=:]\d{7}/.test(location.hash)) {
  earlyWorker = engineWorker();
  earlyWorker?.postMessage({ number: 0, link: location.hash, patience: Number.POSITIVE_INFINITY });
  earlyWorker?.addEventListener("error", (event) => {
    event.preventDefault();
    earlyWorker = undefined;
  });
}
