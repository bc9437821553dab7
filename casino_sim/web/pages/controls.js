// The form of settings. It holds text as it was typed; casino-sim decides what that means.

import { element, setText } from "../report/dom.js";

function controlView(control, id, onChange) {
  const { key, label, unit, choices } = control;
  const mistake = element("p", { class: "mistake", id: `${id}-mistake` });
  const remark = element("p", { class: "remark quiet", id: `${id}-remark` });
  const common = { id, name: key, "aria-describedby": `${mistake.id} ${remark.id}` };
  const altered = element("option", { hidden: true });
  const field = choices.length
    ? element("select", common, ...choices.map((choice) => element("option", {}, choice)), altered)
    : element("input", {
        ...common,
        type: "text",
        inputmode: key === "rules.passes" ? "text" : "decimal",
        placeholder: control.is_optional ? control.placeholder : null,
      });
  const range = {
    type: "range",
    min: control.least,
    max: control.most,
    step: control.step,
    "aria-label": `${label}, slider`,
  };
  const slider = control.most === null ? null : element("input", range);
  const hint = unit ? ` (${unit})` : "";
  const node = element(
    "div",
    { class: "control" },
    element("label", { for: id }, label + hint),
    ...(slider ? [slider] : []),
    field,
    mistake,
    remark,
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
    label,
    field,
    show(value, isChanged, departure) {
      setText(remark, departure ?? "");
      setText(altered, departure ? `${value}, altered` : "");
      if (departure) altered.selected = true;
      else if (field.value !== value) field.value = value;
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

// Shares make up the whole crowd, so the others give way, in proportion, to the one that is typed.
export function otherShares(keys, typedKey, text, current, given) {
  const share = Number(text.replace(/%\s*$/, ""));
  if (!text.trim() || !(share >= 0 && share <= 100)) return {};
  const others = keys.filter((key) => key !== typedKey);
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
  const weights = [current, given]
    .map((values) => others.map((key) => parseFloat(values[key])))
    .concat([others.map(() => 1)])
    .find((each) => sum(each) > 0);
  const shareAt = (index) => ((100 - share) * weights[index]) / sum(weights);
  return Object.fromEntries(
    others.map((key, index) => [key, String(Number(shareAt(index).toPrecision(4)))]),
  );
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
    show: ({ values, departures = {} }, typed) =>
      views.forEach((view, key) =>
        view.show(typed[key] ?? values[key], key in typed, departures[key]),
      ),
    labelOf: (key) => views.get(key).label,
    goTo: (key) => views.get(key).field.focus(),
    explain: (causes) => views.forEach((view, key) => view.explain(causes[key])),
  };
}
