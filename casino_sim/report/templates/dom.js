// Making elements and writing amounts. Text is only ever added as text, so no name becomes markup.

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "ink") node.style.setProperty("--type", value);
    else if (value !== false && value !== null)
      node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children);
  return node;
}

export function element(tag, attributes = {}, ...children) {
  // After Back, a browser would put old values in controls whose page has begun afresh.
  const usual = tag === "input" || tag === "select" ? { autocomplete: "off" } : {};
  return filled(document.createElement(tag), { ...usual, ...attributes }, children);
}

export function shape(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

// These two leave alone what has not changed, which keeps the focus and lets a click land.
export function setText(node, text) {
  if (node.textContent !== String(text)) node.textContent = text;
}

export function setChildren(parent, children) {
  for (const child of [...parent.children]) {
    if (!children.includes(child)) child.remove();
  }
  children.forEach((child, index) => {
    if (parent.children[index] !== child)
      parent.insertBefore(child, parent.children[index] ?? null);
  });
}

export function table(header, rows, label) {
  const heading = (text, index) =>
    element("th", { scope: "col", class: index ? null : "words" }, text);
  const row = ([first, ...rest]) =>
    element(
      "tr",
      {},
      element("th", { scope: "row", class: "words" }, first),
      ...rest.map((cell) => element("td", {}, cell)),
    );
  return element(
    "div",
    { class: "scrolls", tabindex: 0, role: "group", "aria-label": label },
    element(
      "table",
      {},
      element("thead", {}, element("tr", {}, ...header.map(heading))),
      element("tbody", {}, ...rows.map(row)),
    ),
  );
}

export function money(cents) {
  const digits = cents % 100 ? 2 : 0;
  return (cents / 100).toLocaleString("en-US", {
    style: "currency",
    currency: "USD",
    minimumFractionDigits: digits,
  });
}

export function counted(count, noun) {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}
