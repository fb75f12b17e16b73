// The two buttons that need the browser's own help: print, and copy to the clipboard.

async function copy(button) {
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // The clipboard API is withheld over plain HTTP, where the old command still works.
  const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  const label = button.querySelector("span");
  label.textContent = copied || document.execCommand("copy") ? "Copied" : "Copy it by hand";
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  const button = target.closest("[data-copy]");
  if (button) copy(button);
});
