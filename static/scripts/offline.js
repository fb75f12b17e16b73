// Runs the page that stands in for any other: it shows the copy of this address, or lists the copies.

import { all } from "./offline-copies.js";

const main = document.querySelector("main");
const part = (id) => document.getElementById(id).content.cloneNode(true);
const when = ({ seen }) => new Date(seen).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });

function refuse(event) {
  if (!event.target.closest("a[href^='?'], button:not([data-print])")) return;
  event.preventDefault();
  main.querySelector(".notices").replaceChildren(part("refusal"));
}

function show(copy) {
  document.title = `${copy.name} · ${document.title}`;
  main.insertAdjacentHTML("beforeend", copy.html);
  main.append(part("copy"));
  main.querySelector(".dock time").textContent = when(copy);
  main.addEventListener("click", refuse);
}

function entry(copy) {
  const row = part("entry");
  row.querySelector("a").href = copy.path;
  row.querySelector("b").textContent = copy.name + (copy.path.endsWith("/print/") ? ", to print" : "");
  row.querySelector("small").textContent = `As seen on ${when(copy)}`;
  return row;
}

function list(copies) {
  const shelf = part("shelf");
  shelf.querySelector("nav").append(...copies.map(entry).reverse());
  shelf.querySelector(copies.length ? ".empty" : "nav").remove();
  main.append(shelf);
}

const copies = await all();
const here = copies.find(({ path }) => path === location.pathname);
if (here) show(here);
else list(copies);
