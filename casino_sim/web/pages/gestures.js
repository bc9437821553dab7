// One gesture acts once, whatever its first half has put under the pointer or the focus.

let firstClicked = null;

// Cards are drawn anew after each move, and stepping is meant to be done quickly.
const mayRepeat = (node) => node?.closest("[data-repeats], .steps");

addEventListener(
  "click",
  (event) => {
    if (event.detail < 2) firstClicked = mayRepeat(event.target);
    else if (
      event.target.closest("button") &&
      !(firstClicked && firstClicked === mayRepeat(event.target))
    ) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

addEventListener(
  "keydown",
  (event) =>
    event.key === "Enter" &&
    event.repeat &&
    !event.target.closest(".steps") &&
    event.preventDefault(),
  true,
);
