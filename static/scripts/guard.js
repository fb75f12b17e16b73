// A control that has just appeared or changed its meaning takes no tap, and nor does one that was
// just tapped, unless it has data-repeat. Whatever changes the page sends screen:changing first.
// This is no module, since it must be listening before the page is drawn.

(() => {
  const CONTROLS = "a[href], button, summary, label:has([type=checkbox], [type=radio]), select, svg.map";
  // From the lowest up.
  const LAYERS = [".scrim", ".sheet", ".sheet-body", ".dock", ".toast .button", ".late"];
  // A browser gives a control the taps that just miss it.
  const NEAR = 16;

  let views = [{ at: performance.now(), things: [] }];
  let lastTap = null;
  let press = null;
  let isScrolling = false;

  const doubleTap = () => parseFloat(getComputedStyle(document.documentElement).getPropertyValue("--double-tap") || 500);
  const recentViews = (since) => views.filter(({ at }) => since - at < doubleTap() && doubleTap());
  const repeats = (control) => control.hasAttribute("data-repeat");

  function meaningOf(control) {
    if (repeats(control) && control.id) return control.id;
    const { localName, id, name, value, form } = control.control ?? control;
    if (localName === "a") return control.getAttribute("href");
    if (localName !== "button") return localName === "input" ? `${name} ${value} ${id}` : `${localName} ${id || control.parentElement.id}`;
    const turn = form?.querySelector("[name=expected_turn]") ?? form?.elements.expected_turn;
    return `${name} ${value || id || control.textContent} ${turn?.value}`;
  }

  function isShown(element) {
    const toast = element.closest(".toast");
    return !element.closest("details:not([open]) > :not(summary)") && !(toast && getComputedStyle(toast).visibility === "hidden");
  }

  function note() {
    if (!doubleTap()) return;
    const things = [...document.querySelectorAll(`${CONTROLS}, ${LAYERS}`)].filter(isShown).map((element) => {
      const layer = element.closest(`${LAYERS}`);
      return {
        meaning: element.matches(CONTROLS) ? meaningOf(element) : null,
        box: element.getBoundingClientRect(),
        clip: layer?.getBoundingClientRect(),
        height: LAYERS.findLastIndex((selector) => layer?.matches(selector)),
      };
    });
    views = [...recentViews(press?.at ?? performance.now()).slice(-20), { at: performance.now(), things }];
  }

  const holds = ({ left, right, top, bottom, width }, { x, y }, margin = 0) =>
    width > 0 && x >= left - margin && x <= right + margin && y >= top - margin && y <= bottom + margin;

  function wasAt(point, meaning, { things }) {
    const inSight = things.filter(({ clip }) => !clip || holds(clip, point));
    const top = Math.max(...inSight.filter(({ box }) => holds(box, point)).map(({ height }) => height), -1);
    const controls = inSight.filter((thing) => thing.height === top && thing.meaning !== null);
    const area = ({ box }) => box.width * box.height;
    const [hit] = controls.filter(({ box }) => holds(box, point)).sort((a, b) => area(a) - area(b));
    if (hit?.meaning === meaning) return true;
    return controls.some((thing) => thing.meaning === meaning && holds(thing.box, point, NEAR) && (!hit || area(hit) > 20 * area(thing) || !holds(hit.box, point, -NEAR / 2)));
  }

  // A key or a screen reader gives no point, and once the player has scrolled, places mean nothing.
  function isNew(control, point, since) {
    const meaning = meaningOf(control);
    const was = (view) => (point && !view.isScrolled ? wasAt(point, meaning, view) : view.things.some((thing) => thing.meaning === meaning));
    return !recentViews(since).every(was);
  }

  function isRepeat(control, point, now) {
    if (!lastTap || now - lastTap.at >= doubleTap() || repeats(control) || control !== lastTap.control) return false;
    return !control.matches("svg.map") || Math.hypot(point.x - lastTap.point.x, point.y - lastTap.point.y) < NEAR;
  }

  function swallow(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  const controlOf = ({ target }) => target.closest?.(CONTROLS);
  const pointOf = ({ clientX: x, clientY: y }) => ({ x, y });
  const listen = (type, listener) => addEventListener(type, listener, { capture: true });
  const refused = new Set();

  listen("pointerdown", (event) => {
    const [control, point, at] = [controlOf(event), pointOf(event), performance.now()];
    const isRefused = control ? isNew(control, point, at) || isRepeat(control, point, at) : false;
    press = { at, control, isRefused };
    isScrolling = false;
    refused[isRefused ? "add" : "delete"](event.pointerId);
    if (isRefused) swallow(event);
    else if (control) lastTap = { control, point, at };
  });

  listen("mousedown", (event) => press?.isRefused && swallow(event));

  // The page may have changed under the finger. A map is left to finish its drag.
  listen("pointerup", (event) => {
    const control = controlOf(event);
    const hasChanged = press && control?.matches("[data-instant]") && isNew(control, pointOf(event), press.at);
    if (refused.delete(event.pointerId) || hasChanged) swallow(event);
  });

  listen("pointercancel", () => { press = lastTap = null; });
  listen("keydown", () => { press = null; });
  for (const type of ["wheel", "touchmove"]) addEventListener(type, () => { isScrolling = true; }, { passive: true });
  listen("scroll", () => views.forEach((view) => { view.isScrolled ||= isScrolling; }));

  listen("click", (event) => {
    const [control, pressed, now] = [controlOf(event), press, performance.now()];
    press = null;
    // A label passes its click on to its input.
    if (!control || !event.isTrusted || (!pressed && control.matches("label, select, svg"))) return;
    const isRefused = pressed
      ? pressed.isRefused || isNew(control, pointOf(event), pressed.at)
      : isNew(control, null, now) || isRepeat(control, null, now);
    if (isRefused) return swallow(event);
    if (!pressed) lastTap = { control, at: now };
    if (control.matches("summary, label, button:not([name])")) note();
  });

  for (const type of ["screen:changing", "htmx:beforeSwap"]) listen(type, note);
  listen("animationstart", ({ target }) => target.matches(".toast") && note());
  listen("pageshow", ({ persisted }) => {
    if (persisted) views = [{ at: performance.now(), things: [] }];
  });
})();
