// Runs before the app, and still works when the app cannot.

let isLive = false;

/** @param {string} cause */
function showFailure(cause) {
  const [app, failure, text] = ["app", "failure", "cause"].map((id) => document.getElementById(id));
  if (app && failure && text && failure.hidden) {
    text.textContent = cause;
    // Start can still be read without the program.
    app.hidden = isLive || location.hash.length > 1;
    failure.classList.toggle("above-start", !app.hidden);
    failure.hidden = false;
  }
}

/** @param {unknown} error */
function onError(error) {
  if (typeof WebAssembly !== "object") {
    showFailure("It needs WebAssembly, which this browser lacks or has switched off. Try another browser.");
  } else if (error instanceof WebAssembly.RuntimeError) {
    showFailure("It hit a fault of its own. Your scenario is still in the address bar.");
  } else if (!isLive) {
    showFailure("Its program did not load. Check the connection, or try a newer browser.");
  }
}

const PROGRAM = document.querySelector("#program")?.getAttribute("href") ?? "";

/**
 * What the visitor did with Start's controls before the program arrived: each control's `data-early`, and its value.
 * @type {[string, string][]}
 */
const early = [];

/** @param {Event} event */
function noteEarlyInput({ target, type }) {
  const control = target instanceof Element && target.closest(type === "click" ? "button[data-early]" : "[data-early]");
  if (!isLive && (control instanceof HTMLButtonElement || control instanceof HTMLInputElement)) {
    early.push([control.dataset.early ?? "", control.value]);
  }
}

function replayEarlyInput() {
  for (const [name, value] of early.splice(0)) {
    const control = document.querySelector(`[data-early="${name}"]`);
    if (control instanceof HTMLButtonElement) control.click();
    if (control instanceof HTMLInputElement) {
      control.value = value;
      for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
    }
  }
}

function loadOtherViewsStyles() {
  for (const link of document.querySelectorAll("link[disabled]")) link.removeAttribute("disabled");
}

async function start() {
  if (location.hash.length > 1) loadOtherViewsStyles();
  const program = await import(PROGRAM);
  const wasm = document.querySelector("#wasm")?.getAttribute("href");
  // The live page takes the place of the written one, which must not cost the visitor their focus.
  let focused = "";
  addEventListener("focusin", ({ target }) => {
    focused = target instanceof HTMLElement ? (target.dataset.early ?? "") : "";
  });
  await program.default({ module_or_path: wasm });
  isLive = true;
  const control = document.querySelector(`[data-early="${focused}"]`);
  if (control instanceof HTMLElement) control.focus({ preventScroll: true });
  replayEarlyInput();
  setTimeout(loadOtherViewsStyles, 200);
}

/** The page works without it, as it must over plain HTTP, in a private window or in a sandboxed frame. */
async function keepForOffline() {
  // Only a release build gives the worker its list of files.
  if (!document.querySelector("#program[data-offline]")) return;
  const { serviceWorker } = navigator;
  const sayWhatRuns = () => serviceWorker.controller?.postMessage(PROGRAM);
  serviceWorker.addEventListener("controllerchange", sayWhatRuns);
  sayWhatRuns();
  await serviceWorker.register("./worker.js");
}

const { classList } = document.documentElement;
if (classList.contains("awaits-paint")) requestAnimationFrame(() => setTimeout(() => classList.remove("awaits-paint")));
addEventListener("hashchange", loadOtherViewsStyles);
addEventListener("click", loadOtherViewsStyles);
addEventListener("click", noteEarlyInput);
addEventListener("change", noteEarlyInput);
// Capturing also catches a script that fails to load.
addEventListener("error", (event) => onError(event.error), true);
addEventListener("unhandledrejection", (event) => onError(event.reason));
document.getElementById("reload")?.addEventListener("click", () => location.reload());
start().then(() => keepForOffline().catch(() => {}), onError);
