// Operates the form whose button posts to `action`. The test injects this into each page.
// "Find" saves nothing, and a displaced class cannot be restored while its instructor has a conflict.
const SKIPPED_BUTTONS = "[type=button], [disabled], [name=find], [name=is_held][value=true]";
const buttons = [...document.querySelectorAll(`form[method=post] button:not(${SKIPPED_BUTTONS})`)];
const getTarget = (button) => new URL(button.getAttribute("formaction") ?? button.form.getAttribute("action"), location.href);
const button = buttons.find((candidate) => getTarget(candidate).pathname === action);
const form = button?.form;
const controls = [...(form?.querySelectorAll(":is(input, select, textarea)[name]:not([type=hidden], [type=file], [type=password])") ?? [])];
const isToggle = (control) => ["checkbox", "radio"].includes(control.type);
const findOptionValue = (control, label) => [...control.options ?? []].find((option) => option.text === label)?.value;
const getKey = (control) => (isToggle(control) ? `${control.name}=${control.value}` : control.name);
const isText = (control) => ["text", "tel", "textarea"].includes(control.type);
const STEPPABLE_TYPES = ["date", "number", "time", "datetime-local"];

/** Gives a control another value. It fires no event, as in a browser without JavaScript. */
function changeValue(control) {
  if (control.type === "checkbox") control.checked = !control.checked;
  else if (control.type === "radio") control.checked = true;
  else if (control.type === "select-one") control.selectedIndex = (control.selectedIndex + 1) % control.length;
  else if (STEPPABLE_TYPES.includes(control.type) && control.value) control.stepUp();
  else if (isText(control)) control.value += "x";
}

const probe = {
  getState: () => ({
    exists: Boolean(form),
    alert: document.querySelector("[role=alert]")?.innerText ?? null,
    is_error: Boolean(document.querySelector("main:not(:has(.flash)) .notice.bad[role=alert]")) || performance.getEntriesByType("navigation")[0].responseStatus >= 400,
    has_outcome: Boolean(form?.elements._outcome),
    has_input_digest: Boolean(form?.elements._inputs),
    needs_preview: ["Preview", "미리 보기"].includes(button?.textContent.trim()) && !form.elements._outcome && form.enctype !== "multipart/form-data",
    has_file: Boolean(form?.querySelector("[type=file]")),
    inputs: Object.fromEntries(controls.map((control) => [getKey(control), isToggle(control) ? control.checked : control.value])),
  }),

  /** Types `values` by field name, and `defaults` by name or type into each required control that is empty. */
  fill({ values, defaults }) {
    for (const control of form.querySelectorAll("[name]:not(button, [type=hidden], [type=file])")) {
      const value = values?.[control.name];
      if (isToggle(control)) control.checked = value === undefined ? control.checked : value === control.value;
      else if (value !== undefined) control.value = findOptionValue(control, value) ?? value;
      else if (control.required && !control.value) control.value = defaults[control.name] ?? defaults[control.type];
    }
    for (const control of controls) {
      if (control.type === "radio" && control.validity.valueMissing) control.checked = true;
    }
  },

  restore(inputs) {
    for (const control of controls.filter((control) => getKey(control) in inputs)) {
      control[isToggle(control) ? "checked" : "value"] = inputs[getKey(control)];
    }
  },

  /** Sets one control to a value that the server rejects, and changes every choice from its default. */
  makeInvalid() {
    const candidates = controls.filter((control) => isText(control) || ["number", "date"].includes(control.type));
    const target = candidates.find((control) => control.required) ?? candidates.find((control) => control.value) ?? candidates[0];
    if (!target) return false;
    controls.filter((control) => isToggle(control) || control.type === "select-one").forEach(changeValue);
    target.value = { number: "-99999999999", date: "1900-01-01" }[target.type] ?? "a\u202eb";
    return true;
  },

  /** Changes the previewed input at `index`, and returns its name, or null if there are no more. */
  changePreviewedInput(index) {
    const canChange = (control) => !["reason", "note"].includes(control.name)
      && (control.type === "radio" ? !control.checked : control.type === "select-one" ? control.length > 1 : control.value);
    const control = controls.filter(canChange)[index];
    if (control) changeValue(control);
    return control?.name ?? null;
  },

  /** Makes the form confirm an outcome that the server no longer gives. */
  outdateOutcome: () => void (form.elements._outcome.value = "outdated"),

  submit() {
    [window.isOldPage, form.noValidate] = [true, true];
    form.requestSubmit(button);
  },

  /** Scrolls the button into view, and returns its position and the request that the form would send. */
  locateButton() {
    for (let details = button.closest("details"); details; details = details.parentElement.closest("details")) details.open = true;
    button.scrollIntoView({ block: "center" });
    document.getAnimations().forEach((animation) => animation.finish());
    window.isOldPage = true;
    sessionStorage.submitCount = 0;
    addEventListener("submit", () => sessionStorage.submitCount++);
    const { x, y, width, height } = button.getBoundingClientRect();
    const fields = [...new FormData(form, button)].map(([name, value]) => [name, String(value).replace(/\r?\n/g, "\r\n")]);
    const { pathname, search } = getTarget(button);
    return { position: [x + width / 2, y + height / 2], url: pathname + search, body: String(new URLSearchParams(fields)) };
  },

  /** Scrolls one of the new page's buttons into view, and records whether a tap at its position reaches it. */
  locateAnyButton() {
    const next = buttons.find((candidate) => candidate.checkVisibility());
    next.scrollIntoView({ block: "center" });
    addEventListener("click", (click) => {
      window.wasButtonTapped = click.target === next;
      click.preventDefault();
    }, true);
    const { x, y, width, height } = next.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  },
};
// Without its form, a tap hits nothing, which the test reports with the route.
const withoutForm = { locateButton: () => ((sessionStorage.submitCount = 0), { position: [0, 0], url: "", body: "" }) };
const needsForm = !["getState", "locateAnyButton"].includes(method);
return form || !needsForm ? probe[method](argument) : withoutForm[method]?.();
