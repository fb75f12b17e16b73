// A morph keeps whatever the player opened, ticked or typed, unless the server changed it too.
// In the background it keeps all of that, and the notices. What has data-client is a script's own.

const PLAYERS_OWN = ["open", "value", "checked", "selected"];
const SCRIPTS_OWN = ["inert", "viewBox", "style", "data-closeness", "data-whole"];
const untouched = new WeakSet();
let backgroundJobs = 0;

// A job that gives a promise is in the background until that is settled.
export function inBackground(job) {
  backgroundJobs += 1;
  const end = () => { backgroundJobs -= 1; };
  let result;
  try {
    result = job();
  } finally {
    if (result instanceof Promise) result.then(end, end);
    else end();
  }
  return result;
}

function isUntouched(old, fresh) {
  if (old.localName === "details") return old.id === fresh.id;
  if (old.localName === "option") {
    return old.value === fresh.value && !isPlanned(old) && (backgroundJobs || old.defaultSelected === fresh.defaultSelected);
  }
  if (!old.matches?.("input:not([type=hidden], [data-served]), textarea")) return false;
  const isTick = old.type === "checkbox" || old.type === "radio";
  if (backgroundJobs && old.id === fresh.id && !(isTick && isPlanned(old))) return true;
  const isSame = old.defaultValue === fresh.defaultValue && old.defaultChecked === fresh.defaultChecked;
  return isSame || (!isTick && old === document.activeElement);
}

// The server has been told of these as they changed, and knows best.
const isPlanned = (control) => control.closest("[data-refresh]");

Object.assign(Idiomorph.defaults.callbacks, {
  beforeNodeMorphed(old, fresh) {
    if (old.id && old.id === fresh.id && old.matches(backgroundJobs ? "[data-client], #notices" : "[data-client]")) return false;
    untouched.delete(old);
    if (!isUntouched(old, fresh)) return true;
    untouched.add(old);
    if (old.matches("input:not([type=checkbox], [type=radio]), textarea")) {
      const typed = old.value;
      old.defaultValue = fresh.defaultValue;
      if (old.value !== typed && old.type !== "file") old.value = typed;
    }
    return old.localName !== "textarea";
  },
  // htmx reads a link's hx-get only when it is asked to, and a morph may add, change or remove one.
  afterNodeMorphed(old) {
    if (old.localName === "a") htmx.process(old);
  },
  afterNodeAdded(node) {
    if (node instanceof Element) htmx.process(node);
  },
  beforeAttributeUpdated(name, element) {
    return !SCRIPTS_OWN.includes(name) && !(PLAYERS_OWN.includes(name) && untouched.has(element));
  },
});
