// The cards in play: turning clicks, drags and keys into moves.

import { boardParts, markMove } from "../report/cards.js";

const DRAG_PIXELS = 6;
const HELD_BY_KEY = { R: "reserve", W: "waste" };

const zoneOf = (node) => node?.closest("[data-zone]")?.dataset.zone;
// Where a card may be sent: F, or a pile's number.
const placeOf = (node) => zoneOf(node)?.match(/^(F|\d)$/)?.[0];

// `onMove` is given a move in casino-sim's notation. Whether it is legal is not decided here.
export function boardView(root, onMove, onChoice) {
  let board = null;
  let chosen = null;
  let drag = null;
  let justDragged = false;
  const buttonOf = (card) => root.querySelector(`button[data-card="${card}"]`);
  const pileWith = (card) => board.piles.find((pile) => pile.includes(card)) ?? [card];

  function choose(card) {
    chosen = card;
    for (const button of root.querySelectorAll("[data-card]"))
      button.classList.toggle("chosen", button.dataset.card === card);
    onChoice(card);
  }

  function make(move) {
    choose(null);
    onMove(move);
  }

  // Any card of a pile stands for whichever of them can go there.
  function moveTo(card, place) {
    const meant = place === "F" ? [card] : [card, ...pileWith(card)];
    const moves = meant.map((each) => `${each}>${place}`);
    return moves.find((each) => board.legal.includes(each)) ?? moves[0];
  }

  function moveAnywhere(card) {
    const moves = [card, ...pileWith(card)].flatMap((each) =>
      board.legal.filter((legal) => legal.startsWith(each)),
    );
    return moves[0] ?? `${card}>F`;
  }

  // Returns the move that this completes, if it does.
  function pick(card, place) {
    if (card && (card === chosen || board.offer.includes(card))) return moveAnywhere(card);
    if (chosen && place && place !== placeOf(buttonOf(chosen))) return moveTo(chosen, place);
    choose(place === "F" ? null : (card ?? null));
  }

  root.addEventListener("click", ({ target }) => {
    if (justDragged) return;
    const card = target.closest("button[data-card]")?.dataset.card;
    const move = zoneOf(target) === "stock" ? "turn" : pick(card, placeOf(target));
    if (move) make(move);
  });

  root.addEventListener("pointerdown", (event) => {
    const button = event.target.closest("button[data-card]");
    justDragged = false;
    if (!button || event.button || placeOf(button) === "F") return;
    const siblings = [...button.parentNode.children];
    drag = {
      card: button.dataset.card,
      from: placeOf(button),
      carried: siblings.slice(siblings.indexOf(button)),
      x: event.clientX,
      y: event.clientY,
      hasMoved: false,
    };
  });
  addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!drag) return;
    const across = clientX - drag.x;
    const down = clientY - drag.y;
    drag.hasMoved ||= Math.hypot(across, down) > DRAG_PIXELS;
    for (const button of drag.hasMoved ? drag.carried : []) {
      button.classList.add("dragged");
      button.style.translate = `${across}px ${down}px`;
    }
  });
  function drop({ type, clientX, clientY }) {
    if (drag?.hasMoved) {
      const place = type === "pointerup" && placeOf(document.elementFromPoint(clientX, clientY));
      for (const button of drag.carried) {
        button.classList.remove("dragged");
        button.style.translate = "";
      }
      if (place && place !== drag.from) make(moveTo(drag.card, place));
      justDragged = true; // The click that follows a drag is not a choice.
      setTimeout(() => {
        justDragged = false;
      });
    }
    drag = null;
  }
  addEventListener("pointerup", drop);
  addEventListener("pointercancel", drop);

  function focusOn(card) {
    (buttonOf(card) ?? root.querySelector("button")).focus({ preventScroll: true });
  }

  return {
    show(next) {
      const focused = root.contains(document.activeElement) && document.activeElement;
      board = next;
      chosen = null;
      root.replaceChildren(...boardParts(board, !board.ending));
      if (focused && !board.ending) focusOn(focused.dataset.card);
    },
    focus: () => focusOn(board.offer[0]),
    point: (hinted) => markMove(root, hinted, "hinted"),
    // A key stands for a place, and for the card on top of it. Returns any move that it completes.
    press(key) {
      if (key === "T") return "turn";
      if (key === "ESCAPE") return choose(null);
      if (key in HELD_BY_KEY) return pick(board[HELD_BY_KEY[key]]?.seen.at(-1));
      if (key === "F") return pick(null, key);
      if (board.offer[key - 1]) return pick(board.offer[key - 1]);
      if (board.piles[key - 1]) return pick(board.piles[key - 1].at(-1), key);
    },
  };
}
