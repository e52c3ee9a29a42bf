// Refreshes the page on each change notification from its studio, and polls every 15 seconds as a fallback.
const POLL_INTERVAL_MS = 15000;
// No refresh this soon after a touch, and no click this soon after a refresh, so a layout shift cannot misdirect a tap.
const INTERACTION_GUARD_MS = 500;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const refreshUrl = document.querySelector("[data-live]")?.getAttribute("data-live") ?? "";
/** @type {EventSource | undefined} */
let stream;
let renderedContent = serializeContent(document);
let touchedAt = 0;
let changedAt = 0;
let isFetching = false;
let isStale = false;

/** Serializes the page without what differs on every load: idempotency keys and the flash message. @param {Document} page */
function serializeContent(page) {
  const parts = [...page.querySelectorAll("main > :not(.flash), .tabs, .side")].map((part) => part.outerHTML);
  return parts.join().replace(/name="_key" value="\w+"/g, "");
}

function isUserInteracting() {
  const isEdited = [...main.querySelectorAll("input")].some((input) =>
    ["checkbox", "radio"].includes(input.type) ? input.checked !== input.defaultChecked : input.value !== input.defaultValue);
  const isTyping = main.querySelector(":is(input, select, textarea):focus") !== null;
  const isSelectionChanged = [...main.querySelectorAll("option")].some((option) => option.selected && option.index > 0 && !option.defaultSelected);
  const hasDraft = [...main.querySelectorAll("textarea")].some((textarea) => textarea.value !== textarea.defaultValue);
  return isEdited || hasDraft || isTyping || isSelectionChanged || Date.now() - touchedAt < INTERACTION_GUARD_MS;
}

async function refresh() {
  isStale = true;
  if (isFetching || document.hidden || isUserInteracting()) return;
  [isFetching, isStale] = [true, false];
  try {
    const response = await fetch(refreshUrl, { headers: { "X-Requested-With": "live" }, redirect: "error", signal: AbortSignal.timeout(POLL_INTERVAL_MS) });
    if (response.ok) applyUpdate(new DOMParser().parseFromString(await response.text(), "text/html"));
  } catch {
    // Offline or signed out. The next poll retries.
  }
  isFetching = false;
}

/** Identifies an element by its label and target, which are stable when its row moves. @param {Element} element */
function getElementKey(element) {
  const form = element.closest("form") ?? element.closest("details")?.querySelector("form");
  const label = element.matches("details") ? element.querySelector("b, summary") : element;
  return [element.tagName, form?.getAttribute("action"), element.getAttribute("href"), label?.firstChild?.textContent].join();
}

/** @param {Document} page */
function applyUpdate(page) {
  const content = serializeContent(page);
  if (content === renderedContent) return;
  if (isUserInteracting()) return void (isStale = true);
  const openKeys = [...main.querySelectorAll("details[open]")].map(getElementKey);
  const focusedKeys = [...main.querySelectorAll(":focus")].map(getElementKey);
  // Other flash messages may be stale, but one with an Undo form must be kept until it is used.
  const undoMessages = main.querySelectorAll(".flash:has(form)");
  for (const selector of ["main", ".tabs", ".side"]) {
    document.querySelector(selector)?.replaceChildren(...(page.querySelector(selector)?.childNodes ?? []));
  }
  main.prepend(...undoMessages);
  for (const details of main.querySelectorAll("details")) details.open ||= openKeys.includes(getElementKey(details));
  const controls = /** @type {NodeListOf<HTMLElement>} */ (main.querySelectorAll("a, button, summary"));
  [...controls].find((control) => focusedKeys.includes(getElementKey(control)))?.focus({ preventScroll: true });
  [renderedContent, changedAt] = [content, Date.now()];
}

// Browsers limit connections per host, so a hidden tab closes its event stream.
function reconnectStream() {
  stream?.close();
  if (document.hidden) return;
  stream = new EventSource("/live");
  stream.onmessage = refresh;
}

addEventListener("pointerdown", () => (touchedAt = Date.now()));
main.addEventListener("click", (click) => Date.now() - changedAt < INTERACTION_GUARD_MS && click.preventDefault(), true);
addEventListener("pagehide", () => stream?.close());
document.addEventListener("visibilitychange", () => (reconnectStream(), refresh()));
setInterval(() => isStale && refresh(), INTERACTION_GUARD_MS);
setInterval(() => (stream?.readyState === EventSource.CLOSED && reconnectStream(), refresh()), POLL_INTERVAL_MS);
reconnectStream();
