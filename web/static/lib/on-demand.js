// Code that is fetched only when it is first drawn.

import { pause } from "./requests.js";
import { redraw } from "./store.js";

// `load` imports a module. The result gives that module, or null while it is on its way.
/** @type {<Module>(load: () => Promise<Module>) => () => Module | null} */
export function onDemand(load) {
  let module = null;
  let asked = false;
  return () => {
    if (!asked) {
      asked = true;
      load().then((loaded) => {
        module = loaded;
        redraw();
      }, reloadWhenInReach);
    }
    return module;
  };
}

// A browser remembers that an import failed, so only a fresh page can try again.
async function reloadWhenInReach() {
  do await pause(1000);
  while (!(await fetch("/ui/release").catch(() => null))?.ok);
  location.reload();
}
