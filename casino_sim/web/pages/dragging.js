// Carrying cards with the pointer, and finding what they are dropped on.

const DRAG_PIXELS = 6;

function overlap(one, other) {
  const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
  const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
  return Math.max(across, 0) * Math.max(down, 0);
}

// `cardsLifted` gives the buttons that a button takes with it, the leading one first. `onDrop` is
// given that card, and the zones that it covers, with the most covered first.
export function allowDragging(root, cardsLifted, onDrop) {
  let drag = null;
  let justDragged = false;

  root.addEventListener("pointerdown", ({ target, button, clientX, clientY }) => {
    const held = target.closest("button[data-card]");
    justDragged = false;
    if (held && !button) drag = { held, carried: cardsLifted(held), clientX, clientY };
  });

  addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!drag) return;
    const across = clientX - drag.clientX;
    const down = clientY - drag.clientY;
    drag.hasMoved ||= Math.hypot(across, down) > DRAG_PIXELS;
    for (const button of drag.hasMoved ? drag.carried : []) {
      button.classList.add("dragged");
      button.style.translate = `${across}px ${down}px`;
    }
  });

  function drop({ type }) {
    const { held, carried, hasMoved } = drag ?? {};
    drag = null;
    if (!hasMoved) return;
    const card = held.getBoundingClientRect();
    for (const button of carried) {
      button.classList.remove("dragged");
      button.style.translate = "";
    }
    const covered = [...root.querySelectorAll("[data-zone]")]
      .map((zone) => [zone, overlap(card, zone.getBoundingClientRect())])
      .filter(([, area]) => area > 0)
      .sort(([, one], [, other]) => other - one);
    justDragged = true;
    setTimeout(() => (justDragged = false));
    if (type === "pointerup" && held.isConnected)
      onDrop(
        carried[0],
        covered.map(([zone]) => zone),
      );
  }
  addEventListener("pointerup", drop);
  addEventListener("pointercancel", drop);
  // The click that follows a drag is not a choice.
  root.addEventListener("click", (click) => justDragged && click.stopImmediatePropagation());
}
