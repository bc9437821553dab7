// The form of settings. It holds text as it was typed; casino-sim decides what that means.

import { element, setText } from "../report/dom.js";

function controlView(control, id, onChange) {
  const { key, label, unit, choices } = control;
  const mistake = element("p", { class: "mistake", id: `${id}-mistake` });
  const common = { id, name: key, "aria-describedby": mistake.id };
  const field = choices.length
    ? element("select", common, ...choices.map((choice) => element("option", {}, choice)))
    : element("input", {
        ...common,
        type: "text",
        inputmode: key === "rules.passes" ? "text" : "decimal",
        placeholder: control.is_optional ? "no limit" : null,
      });
  const range = {
    type: "range",
    min: control.least,
    max: control.most,
    step: control.step,
    "aria-label": `${label}, slider`,
  };
  const slider = control.most === null ? null : element("input", range);
  const hint = { $: " ($)", "%": " (0 to 1)" }[unit] ?? "";
  const node = element(
    "div",
    { class: "control" },
    element("label", { for: id }, label + hint),
    ...(slider ? [slider] : []),
    field,
    mistake,
  );

  function moveSlider() {
    if (slider && field.value.trim() && Number.isFinite(Number(field.value)))
      slider.value = field.value;
  }
  field.addEventListener("input", () => {
    moveSlider();
    onChange(key, field.value);
  });
  slider?.addEventListener("input", () => {
    field.value = slider.value;
    onChange(key, field.value);
  });
  return {
    node,
    show(value, isChanged) {
      if (field.value !== value) field.value = value;
      moveSlider();
      node.classList.toggle("changed", isChanged);
    },
    explain(cause) {
      setText(mistake, cause ?? "");
      field.setAttribute("aria-invalid", Boolean(cause));
      if (cause) node.closest("details").open = true;
    },
  };
}

export function controlsForm(form, groups, changes, onChange) {
  const views = new Map();
  groups.forEach(({ title, controls }, index) => {
    for (const control of controls)
      views.set(control.key, controlView(control, `control-${views.size}`, onChange));
    const open = index === 0 || controls.some(({ key }) => key in changes);
    form.append(
      element(
        "details",
        { open },
        element("summary", {}, title),
        ...controls.map(({ key }) => views.get(key).node),
      ),
    );
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  return {
    show: (values, typed) =>
      views.forEach((view, key) => view.show(typed[key] ?? values[key], key in typed)),
    explain: (causes) => views.forEach((view, key) => view.explain(causes[key])),
  };
}
