// A link to a rule opens the section that it is folded in. Only the newest browsers do so by themselves.

function unfold() {
  const target = document.getElementById(location.hash.slice(1));
  const fold = target?.closest("details");
  if (!fold) return;
  fold.open = true;
  target.scrollIntoView();
}

// A link to the rule that the address already names changes no hash.
document.addEventListener("click", ({ target }) => {
  if (target.closest("a")?.href === location.href) unfold();
});
addEventListener("hashchange", unfold);
unfold();
