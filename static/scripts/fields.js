// A field's error stands beside it, in its label's words, whether the browser or the server found it.
// Enter presses the button that a form is for, and never one with data-decisive.

import { announce, make, warn } from "./notices.js";

// Each stands for as long as its field holds that value.
const errors = new Map();
let lastSent = null;
let hasFocused = false;

export function labelOf(field) {
  const label = field.labels?.[0];
  const words = (label?.querySelector(".label, b") ?? label ?? field).textContent;
  return (field.dataset.label ?? field.getAttribute("aria-label") ?? words).replace(/\s+/g, " ").trim();
}

function complaint({ validity, min, max, step, title, type }) {
  if (validity.valueMissing) return ["radio", "file"].includes(type) ? "must be chosen." : "can't be blank.";
  if (validity.rangeUnderflow) return `must be at least ${min}.`;
  if (validity.rangeOverflow) return `must be at most ${max}.`;
  if (validity.patternMismatch && title) return `must be ${title}.`;
  if (validity.stepMismatch && step) return `must go in steps of ${step}.`;
  if (type === "number") return `must be a ${step ? "" : "whole "}number.`;
  return type === "email" ? "must be a mail address." : null;
}

function drawErrors() {
  for (const old of document.querySelectorAll(".field-error")) old.remove();
  for (const [field, { text, value }] of errors) {
    if (field.isConnected && field.value === value) {
      const line = make("p", { id: `error-${[...errors.keys()].indexOf(field)}`, className: "remark problem field-error", textContent: text });
      line.setAttribute("role", "alert");
      (field.closest(".lab-row, .shot, .spread, .segments") ?? field.closest("label") ?? field).after(line);
      field.setAttribute("aria-invalid", "true");
      field.setAttribute("aria-errormessage", line.id);
    } else {
      errors.delete(field);
      for (const name of ["aria-invalid", "aria-errormessage"]) field.removeAttribute(name);
    }
  }
}

function blame(field, text) {
  announce("screen:changing");
  for (let fold = field; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  if (!field.getClientRects().length) return warn(text);
  errors.set(field, { text, value: field.value });
  drawErrors();
  if (hasFocused) return;
  hasFocused = true;
  setTimeout(() => { hasFocused = false; });
  // Someone who has gone on to type elsewhere is left there.
  if (!document.activeElement.matches("input, textarea")) field.focus({ preventScroll: true });
  document.getElementById(field.getAttribute("aria-errormessage")).scrollIntoView({ block: "nearest" });
}

// /card/range is the field card.range, and /heroes/1 the second of those named heroes that is filled in.
function fieldAt(path) {
  const steps = path.split("/").slice(1);
  const name = steps.filter((step) => !/^\d+$/.test(step)).join(".");
  const fields = [...document.querySelectorAll("input:not([type=hidden]), select, textarea")];
  const named = fields.filter((field) => (field.dataset.path ? field.dataset.path === path : field.name === name));
  const sent = named.filter(({ form }) => !lastSent?.isConnected || form === lastSent);
  const filled = sent.filter((field) => field.value.trim() || field.matches(".die-input"));
  return filled[steps.at(-1)] ?? sent[0];
}

function placeFault() {
  const notice = document.querySelector("[data-fault]");
  const field = notice && fieldAt(notice.dataset.fault);
  if (!field || field.closest("[hidden]")) return;
  const { complaint: words } = notice.dataset;
  notice.remove();
  blame(field, words && labelOf(field) ? `${labelOf(field)} ${words}` : notice.textContent);
}

document.addEventListener("invalid", (event) => {
  const field = event.target;
  const words = complaint(field);
  event.preventDefault();
  blame(field, words ? `${labelOf(field)} ${words}` : `${labelOf(field)}: ${field.validationMessage}`);
}, { capture: true });

document.addEventListener("submit", ({ target }) => {
  lastSent = target;
  for (const [field, error] of errors) if (field.form === target) error.value = null;
  drawErrors();
}, { capture: true });

document.addEventListener("input", ({ target }) => {
  if (errors.size) drawErrors();
  if (!target.matches(".die-input") || !target.value || !target.checkValidity()) return;
  const dice = [...target.form.querySelectorAll(".die-input")];
  dice[dice.indexOf(target) + 1]?.select();
});

function buttonFor(form) {
  const buttons = [...form.elements].filter(({ type }) => type === "submit");
  const meant = buttons.find((button) => button.matches("[data-enter], .primary")) ?? (buttons.length === 1 ? buttons[0] : null);
  return meant?.matches("[data-decisive], .danger") ? null : meant;
}

document.addEventListener("keydown", (event) => {
  const { target: field, key, isComposing } = event;
  if (key !== "Enter" || isComposing || !field.form || !field.matches("input:not([type=file], [type=submit]), select")) return;
  if (field.form.method === "get" && !field.closest("[data-refresh]")) return;
  event.preventDefault();
  const button = field.closest("[data-refresh]") ? null : buttonFor(field.form);
  // Leaving the field puts the keyboard away, and sends what is saved or refreshed as it changes.
  if (button) button.click();
  else if (field.matches("input:not([type=checkbox], [type=radio])")) field.blur();
});

document.addEventListener("screen:changed", () => {
  drawErrors();
  placeFault();
});
placeFault();
