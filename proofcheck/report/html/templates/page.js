// A browser goes back to a height on the page, which open folds have changed since.
// So an address names the entry that was left, and the page goes to what the address names.
function goToAddress() {
  const named = document.getElementById(location.hash.slice(1));
  history.scrollRestoration = named ? "manual" : "auto";
  for (let outer = named; outer; outer = outer.parentElement) {
    if (outer.matches("details")) outer.open = true;
  }
  named?.scrollIntoView();
}
addEventListener("DOMContentLoaded", goToAddress);
addEventListener("popstate", goToAddress);
addEventListener("click", ({ target }) => {
  if (!target.closest("a")) return;
  if (target.closest("nav")) return document.querySelector("nav").hidePopover?.();
  const left = target.closest("article") ?? target.closest("main [id]");
  history.replaceState(null, "", left ? `#${left.id}` : location.href.split("#")[0]);
  history.scrollRestoration = left ? "manual" : "auto";
});
