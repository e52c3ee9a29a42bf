// Keyboard shortcuts for the member search, which is a plain form with an access key without this script.
const search = /** @type {HTMLInputElement | null} */ (document.querySelector("#global-search"));

/** Returns true for Ctrl+K or Cmd+K, and for `/` outside a form control. @param {KeyboardEvent} event */
function isSearchShortcut({ key, code, ctrlKey, metaKey, altKey, target }) {
  if (altKey) return false;
  // `code` is the physical key, because `key` is a jamo while the Korean layout is active.
  if (ctrlKey || metaKey) return code === "KeyK";
  return key === "/" && !(target instanceof Element && target.matches("input, select, textarea"));
}

addEventListener("keydown", (event) => {
  if (!search || !isSearchShortcut(event)) return;
  event.preventDefault();
  search.focus();
  search.select();
});

document.querySelector(".finder kbd")?.removeAttribute("hidden");

// Each page load resets the side menu's scroll position, which can hide the current item in a short window.
const [menu, currentItem] = [".side", ".side [aria-current]"].map((selector) => document.querySelector(selector));
if (menu && currentItem) menu.scrollTop = currentItem.getBoundingClientRect().bottom - innerHeight + 48;
