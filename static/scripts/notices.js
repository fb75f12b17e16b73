// What scripts say to the player. The server's own notices come with the screen.

export const announce = (type, detail) => document.dispatchEvent(new CustomEvent(type, { detail }));
export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

export function showNotices(...notices) {
  announce("screen:changing");
  const board = document.getElementById("notices") ?? document.body.appendChild(make("div", { id: "notices", className: "notices" }));
  board.setAttribute("role", "status");
  board.replaceChildren(...notices);
}

export const toast = (message, kind = "") => showNotices(make("p", { textContent: message, className: `toast ${kind}` }));
export const warn = (message) => toast(message, "refusal");

function dismiss(element) {
  announce("screen:changing");
  element.remove();
  document.querySelector(".late:not(:has(p))")?.remove();
}

// The player may not be looking, so this stays until it is dismissed. `remedy` has a label and a deed.
export function sayLate(text, remedy) {
  announce("screen:changing");
  let box = document.querySelector(".late");
  if (!box) {
    box = document.body.appendChild(make("div", { className: "late" }));
    box.setAttribute("role", "alert");
    box.append(make("button", { className: "button", textContent: "OK", onclick: () => dismiss(box) }));
  }
  const line = [...box.children].find((said) => said.text === text) ?? box.appendChild(make("p", { text, remedies: [] }));
  const count = line.remedies.push(remedy);
  line.replaceChildren(make("span", { textContent: count > 1 ? `${text} (${count} taps)` : text }));
  const onclick = () => {
    dismiss(line);
    for (const each of line.remedies) each?.deed();
  };
  if (remedy) line.append(make("button", { className: "button", textContent: remedy.label, onclick }));
}
