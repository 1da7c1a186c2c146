// Starts the page in the way that this browser and frame allow. Browsers that are too old must be able to read it.
(() => {
  function say(text) {
    const message = document.createElement("p");
    message.setAttribute("role", "alert");
    message.style.cssText = "max-width: 34em; margin: 3em auto; padding: 1em; font: 18px/1.5 sans-serif";
    message.textContent = text;
    document.getElementById("app").appendChild(message);
  }

  // Each of these came last, of all that Orrery needs, in one of the browsers.
  const isRecent = window.CompressionStream && "".toWellFormed && CSS.supports("selector(:has(a))");
  if (!isRecent) {
    say("This browser is too old for Orrery. It needs Safari or iOS 16.4, Chrome or Edge 111, Firefox 121, or later.");
    return;
  }
  if (!window.WebAssembly) {
    say("Orrery needs WebAssembly, which is turned off in this browser, perhaps by Lockdown Mode.");
    return;
  }
  const script = document.createElement("script");
  if (window.origin === "null") script.src = "sandbox.js";
  else Object.assign(script, { type: "module", src: document.getElementById("main").href });
  script.onerror = () => say("Orrery could not be loaded. Check the connection, and reload.");
  document.head.appendChild(script);
})();
