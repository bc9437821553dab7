// The cards on the table, and turning clicks, drags and keys into moves.

import { element } from "../report/dom.js";

const SUITS = { C: ["♣", "clubs"], D: ["♦", "diamonds"], H: ["♥", "hearts"], S: ["♠", "spades"] };
const RANK_NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const AS_TEXT = "\uFE0E"; // Or a phone would draw a suit as an emoji.
const DRAG_PIXELS = 6;

export const rankSign = (rank) => "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ")[rank - 1];

// A card shows its sign, and a screen reader is given its name.
function cardButton(look, name, ...signs) {
  const shown = signs.map((sign, index) =>
    element("span", { class: index ? "pip" : "index", "aria-hidden": "true" }, sign),
  );
  return element(
    "button",
    { type: "button", ...look },
    element("span", { class: "spoken" }, name),
    ...shown,
  );
}

function face(card) {
  const [rank, suit] = card;
  const [sign, suitName] = SUITS[suit];
  const look = {
    class: "DH".includes(suit) ? "card red" : "card",
    "data-card": card,
    "data-focus": card,
  };
  return cardButton(
    look,
    `${RANK_NAMES[rank] ?? rank} of ${suitName}`,
    rank.replace("T", "10") + sign + AS_TEXT,
    sign + AS_TEXT,
  );
}

const blank = (name, sign = "") =>
  cardButton({ class: "card empty", "data-focus": name }, name, sign);
const zone = (title, ...content) =>
  element("div", { class: "zone" }, element("p", {}, title), ...content);

function emptyFoundation(suit, base) {
  const [sign, suitName] = SUITS[suit];
  return blank(`Foundation of ${suitName}`, base ? rankSign(base) + sign + AS_TEXT : "");
}

function stockButton(board) {
  const look = {
    class: board.stock ? "card back" : "card empty",
    id: "stock",
    "data-focus": "stock",
  };
  if (board.stock) return cardButton(look, "Turn the stock");
  return board.legal.includes("turn")
    ? cardButton(look, "Begin a new pass", "↻")
    : cardButton(look, "No passes left", "×");
}

function layOut(board) {
  const foundations = Object.entries(board.foundations).map(([suit, top]) =>
    top ? face(top) : emptyFoundation(suit, board.base),
  );
  const piles = board.piles.map((cards, index) =>
    element(
      "div",
      { class: "stack", "data-place": index + 1, role: "group", "aria-label": `Pile ${index + 1}` },
      ...(cards.length ? cards.map(face) : [blank(`Space ${index + 1}`)]),
    ),
  );
  const held = (cards, name, layout) =>
    element(
      "div",
      { class: layout },
      ...(cards.length ? cards.map(face) : [blank(`Empty ${name}`)]),
    );
  const tableau = board.offer.length
    ? zone("Choose the base", element("div", { class: "places" }, ...board.offer.map(face)))
    : zone("Piles", element("div", { class: "places" }, ...piles));
  return [
    element(
      "div",
      { class: "row" },
      element(
        "div",
        { class: "places" },
        zone(`Stock ${board.stock}`, stockButton(board)),
        zone(`Waste ${board.waste.size}`, held(board.waste.seen, "waste", "spread")),
      ),
      zone("Foundations", element("div", { class: "places", "data-place": "F" }, ...foundations)),
    ),
    element(
      "div",
      { class: "row" },
      zone(`Reserve ${board.reserve.size}`, held(board.reserve.seen, "reserve", "stack")),
      tableau,
    ),
  ];
}

// `onMove` is given a move in casino-sim's notation. Whether it is legal is not decided here.
export function boardView(root, onMove) {
  let board = null;
  let chosen = null;
  let drag = null;
  let justDragged = false;
  const placeOf = (node) => node?.closest("[data-place]")?.dataset.place;
  const buttonOf = (card) => root.querySelector(`[data-card="${card}"]`);

  function choose(card) {
    chosen = card;
    for (const button of root.querySelectorAll("[data-card]"))
      button.classList.toggle("chosen", button.dataset.card === card);
  }

  function move(text) {
    choose(null);
    onMove(text);
  }

  root.addEventListener("click", ({ target }) => {
    const card = target.closest("[data-card]")?.dataset.card;
    const place = placeOf(target);
    if (justDragged) return;
    if (target.closest("#stock")) move("turn");
    else if (card && (card === chosen || board.offer.includes(card)))
      move(board.legal.find((legal) => legal.startsWith(card)) ?? `${card}>F`);
    else if (chosen && place && place !== placeOf(buttonOf(chosen))) move(`${chosen}>${place}`);
    else choose(place === "F" ? null : (card ?? null));
  });
  root.addEventListener("keydown", ({ key }) => key === "Escape" && choose(null));

  root.addEventListener("pointerdown", (event) => {
    const button = event.target.closest("[data-card]");
    justDragged = false;
    if (!button || event.button || placeOf(button) === "F") return;
    const siblings = [...button.parentNode.children];
    const carried = placeOf(button) ? siblings.slice(siblings.indexOf(button)) : [button];
    drag = {
      card: button.dataset.card,
      from: placeOf(button),
      carried,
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
      if (place && place !== drag.from) move(`${drag.card}>${place}`);
      justDragged = true; // The click that follows a drag is not a choice.
      setTimeout(() => {
        justDragged = false;
      });
    }
    drag = null;
  }
  addEventListener("pointerup", drop);
  addEventListener("pointercancel", drop);

  return {
    show(next) {
      const focused = root.contains(document.activeElement) && document.activeElement.dataset.focus;
      board = next;
      chosen = null;
      root.replaceChildren(...layOut(board));
      root.inert = Boolean(board.ending);
      if (focused)
        (root.querySelector(`[data-focus="${focused}"]`) ?? root.querySelector("#stock")).focus();
    },
    point(hinted) {
      const [card, place] = hinted.split(">");
      const target =
        place === "F" ? null : root.querySelector(`[data-place="${place}"]`)?.lastChild;
      for (const button of [
        hinted === "turn" ? root.querySelector("#stock") : buttonOf(card),
        target,
      ])
        button?.classList.add("hinted");
    },
  };
}
