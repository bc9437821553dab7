// One gesture acts once, whatever its first half has put under the pointer or the focus.

const STRAY_MS = 1200;
const STRAY_PIXELS = 24;

let last = null;

// Cards are drawn anew after each move, and stepping is meant to be done quickly.
const groupThatRepeats = (node) => node.closest("[data-repeats], .steps");

// A slow double click is not counted as one. It shows by landing where a button has just been.
function isStray({ detail, clientX, clientY, timeStamp }, group) {
  if (!last || !detail || (group && group === last.group)) return false;
  const isNear = Math.hypot(clientX - last.clientX, clientY - last.clientY) < STRAY_PIXELS;
  const isSoon = timeStamp - last.timeStamp < STRAY_MS;
  return detail > 1 || (isNear && isSoon && last.button?.checkVisibility() === false);
}

addEventListener(
  "click",
  (click) => {
    const button = click.target.closest("button");
    const group = groupThatRepeats(click.target);
    if (button && isStray(click, group)) {
      click.preventDefault();
      click.stopPropagation();
    } else {
      const { clientX, clientY, timeStamp } = click;
      last = { clientX, clientY, timeStamp, button, group };
    }
  },
  true,
);

// Whoever has changed a control since their last click means the next one.
addEventListener("change", () => (last = null), true);

addEventListener(
  "keydown",
  (event) =>
    event.key === "Enter" &&
    event.repeat &&
    !event.target.closest(".steps") &&
    event.preventDefault(),
  true,
);
