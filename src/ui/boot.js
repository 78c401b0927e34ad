// Runs before the app, and still works when the app cannot.

/** @param {string} cause */
function showFailure(cause) {
  const [app, failure, text] = ["app", "failure", "cause"].map((id) => document.getElementById(id));
  if (app && failure && text && failure.hidden) {
    text.textContent = cause;
    app.hidden = true;
    failure.hidden = false;
  }
}

/** @param {unknown} error */
function onError(error) {
  if (typeof WebAssembly !== "object") {
    showFailure("It needs WebAssembly, which this browser lacks or has switched off. Try another browser.");
  } else if (error instanceof WebAssembly.RuntimeError) {
    showFailure("It hit a fault of its own. Your scenario is still in the address bar.");
  } else if (document.getElementById("loading")) {
    showFailure("Its program did not load. Check the connection, or try a newer browser.");
  }
}

let isCourseAskedFor = false;

/** Called by the page when Learn or Practice is opened. */
function loadCourse() {
  if (isCourseAskedFor) return;
  isCourseAskedFor = true;
  const address = "./ringside-course.js";
  import(address)
    .then((program) => program.default())
    .catch(() => showFailure("The lessons did not load. Check the connection."));
}
Object.assign(globalThis, { loadCourse });

// Capturing also catches a script that fails to load.
addEventListener("error", (event) => onError(event.error), true);
addEventListener("unhandledrejection", (event) => onError(event.reason));
document.getElementById("reload")?.addEventListener("click", () => location.reload());
if (typeof WebAssembly !== "object") onError(undefined);
