// Drawing a position: the one board of the card table, its review, a replay and the playback.

import { element } from "./dom.js";

export const SUITS = {
  C: ["♣", "clubs"],
  D: ["♦", "diamonds"],
  H: ["♥", "hearts"],
  S: ["♠", "spades"],
};
export const RANKS = "A23456789TJQK";
const RANK_NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const AS_TEXT = "\uFE0E"; // Or a phone would draw a suit as an emoji.

const suitSign = (suit) => SUITS[suit][0] + AS_TEXT;
export const rankSign = (rank) => rank.replace("T", "10");
export const cardSign = ([rank, suit]) => rankSign(rank) + suitSign(suit);
// casino-sim writes TS where the board has 10♠.
export const withSigns = (text) => text.replace(/\b[A2-9TJQK][CDHS]\b/g, cardSign);

// A card shows its signs, and a screen reader is given its name. Only a live one can be chosen.
function cardNode(isLive, look, name, ...signs) {
  const shown = signs.map((sign, index) =>
    element("span", { class: index ? "pip" : "index", "aria-hidden": "true" }, sign),
  );
  if (!isLive) return element("span", { role: "img", "aria-label": name, ...look }, ...shown);
  const spoken = element("span", { class: "spoken" }, name);
  return element("button", { type: "button", ...look }, spoken, ...shown);
}

function faceOf(card, isLive) {
  const [rank, suit] = card;
  const look = { class: "DH".includes(suit) ? "card red" : "card", "data-card": card };
  const name = `${RANK_NAMES[rank] ?? rank} of ${SUITS[suit][1]}`;
  return cardNode(isLive, look, name, cardSign(card), suitSign(suit));
}

const emptyPlace = (name, isLive, sign = "") =>
  cardNode(isLive, { class: "card empty" }, name, sign);

const backs = (count) =>
  Array.from({ length: count }, () => cardNode(false, { class: "card back" }, "Face down"));

function zone(title, place, layout, cards) {
  return element(
    "div",
    { class: "zone", role: "group", "aria-label": title, "data-zone": place },
    element("p", { "aria-hidden": "true" }, title),
    element("div", { class: layout }, ...cards),
  );
}

function stockOf({ stock, legal }, isLive) {
  const look = { class: stock ? "card back" : "card empty", id: isLive && "stock" };
  if (stock) return cardNode(isLive, look, isLive ? "Turn the stock" : "Face down");
  if (!isLive) return emptyPlace("Empty", false);
  return legal.includes("turn")
    ? cardNode(true, look, "Begin a new pass", "↻")
    : cardNode(true, look, "No passes left", "×");
}

// A position holds only what the player sees. web/playing.py and game.js each make them.
export function boardParts(position, isLive) {
  const { base, offer, reserve, waste } = position;
  const topPlays = ({ seen }) =>
    seen.length
      ? seen.map((card) => faceOf(card, isLive && card === seen.at(-1)))
      : [emptyPlace("Empty", false)];
  const foundations = Object.entries(position.foundations).map(([suit, top]) =>
    top
      ? faceOf(top, isLive)
      : emptyPlace(`No ${SUITS[suit][1]} yet`, isLive, base ? cardSign(base + suit) : ""),
  );
  const piles = position.piles.map((cards, index) =>
    zone(`Pile ${index + 1}`, index + 1, "stack", [
      ...backs(position.face_down[index]),
      ...cards.map((card) => faceOf(card, isLive)),
      ...(cards.length ? [] : [emptyPlace("Space", isLive)]),
    ]),
  );
  const choices = offer.map((card, index) =>
    zone(`Base ${index + 1}`, index + 1, "stack", [faceOf(card, isLive)]),
  );
  const group = (name, ...parts) => element("div", { class: name }, ...parts);
  return [
    group(
      "row",
      group(
        "places",
        zone(`Stock ${position.stock}`, "stock", "places", [stockOf(position, isLive)]),
        zone(`Waste ${waste.size}`, "waste", "spread", topPlays(waste)),
      ),
      zone(`Foundations ${position.placed}`, "F", "places", foundations),
    ),
    group(
      "row",
      ...(reserve ? [zone(`Reserve ${reserve.size}`, "reserve", "stack", topPlays(reserve))] : []),
      group("places", ...(offer.length ? choices : piles)),
    ),
  ];
}

// Rings the card that a move takes, and the place where it goes.
export function markMove(board, move, look) {
  const [card, place] = move.split(">");
  const cardsIn = (name) => [...board.querySelectorAll(`[data-zone="${name}"] .card`)];
  const target =
    place === "F" ? cardsIn("F")[Object.keys(SUITS).indexOf(card[1])] : cardsIn(place).at(-1);
  const source =
    move === "turn" ? cardsIn("stock")[0] : board.querySelector(`[data-card="${card}"]`);
  for (const node of [source, target]) node?.classList.add(look);
}
