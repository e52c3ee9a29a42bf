// For a page that shows a preview or redisplays a submitted form. Every form works without this script.

// Replaces the POST in the history with a GET of the form's page, so that Back and Reload do not post again.
history.replaceState(null, "", document.querySelector("[data-page]")?.getAttribute("data-page"));

// After a submission the page is scrolled to the top, and the preview may be outside the viewport.
document.querySelector("form:has([name=_inputs]) .outcome")?.scrollIntoView({ block: "center" });

// The server previews again when an input differs from the previewed one. Show that before the form is submitted.
addEventListener("input", ({ target }) => {
  const { form, name } = /** @type {HTMLInputElement} */ (target);
  const button = form?.querySelector("[data-preview-label]");
  if (!form || !button || ["reason", "note"].includes(name)) return;
  for (const digest of form.querySelectorAll("[name=_outcome], [name=_inputs]")) digest.remove();
  button.textContent = button.getAttribute("data-preview-label");
  button.className = "button quiet";
  form.classList.add("stale");
  document.querySelector(".notice.urgent[role=alert]")?.setAttribute("hidden", "");
});
