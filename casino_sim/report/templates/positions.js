// Each position of a recorded game, and each move in words. report/pages/games.py writes the record.
// It names every card that changes place, the table's fills too, so no rule is known here.
// A card that lies face down in a pile is in lower case.

import { SUITS, cardSign } from "./cards.js";
import { counted } from "./dom.js";

function placesAsDealt(dealt) {
  const [stock, reserve, offer, placed, ...piles] = dealt
    .split(" ")
    .map((cards) => cards.match(/../g) ?? []);
  const numbered = piles.map((cards, index) => [index + 1, cards]);
  return { stock, waste: [], reserve, offer, F: placed, ...Object.fromEntries(numbered) };
}

const isFaceUp = (card) => card === card.toUpperCase();

function seenIn(places, rules, hasReserve) {
  const { stock, waste, reserve, offer, F: placed, ...piles } = structuredClone(places);
  const topOf = (suit) => placed.findLast((card) => card[1] === suit) ?? null;
  return {
    base: offer.length ? null : (placed[0]?.[0] ?? "A"),
    placed: placed.length,
    offer,
    foundations: Object.fromEntries(Object.keys(SUITS).map((suit) => [suit, topOf(suit)])),
    piles: Object.values(piles).map((cards) => cards.filter(isFaceUp)),
    face_down: Object.values(piles).map((cards) => cards.length - cards.filter(isFaceUp).length),
    reserve: hasReserve
      ? { size: reserve.length, seen: rules.open_reserve ? reserve : reserve.slice(-1) }
      : null,
    waste: { size: waste.length, seen: waste.slice(-rules.draw) },
    stock: stock.length,
  };
}

function turnStock(places, rules) {
  const beginsPass = !places.stock.length;
  if (beginsPass) places.stock = places.waste.splice(0).reverse();
  const turned = places.stock.splice(-rules.draw).reverse();
  places.waste.push(...turned);
  const words = beginsPass ? "begin a new pass, and turn" : "turn";
  return `${words} ${counted(turned.length, "card")} from the stock.`;
}

function carry(places, move) {
  const [card, to] = move.split(">");
  const from = Object.keys(places).find((name) => places[name].includes(card));
  const under = places[to].at(-1);
  const carried = places[from].splice(places[from].indexOf(card), from === "offer" ? 1 : Infinity);
  places[to].push(...carried);
  return { sign: cardSign(card), from, to, under, riders: carried.length - 1 };
}

function fill(places, move) {
  const [card, to] = move.split(">");
  if (places[to].includes(card.toLowerCase())) {
    places[to].splice(-1, 1, card);
    return `That turns up ${cardSign(card)}.`;
  }
  carry(places, move);
  return `The reserve's ${cardSign(card)} fills pile ${to}.`;
}

function makeMove(places, move, fills) {
  const { sign, from, to, under, riders } = carry(places, move);
  const filled = fills.map((each) => fill(places, each));
  if (from === "offer") return `choose ${sign} as the base. The others start the piles.`;
  const what = riders ? `${sign}, with the ${counted(riders, "card")} on it,` : sign;
  const source = Number(from) ? `pile ${from}` : `the ${from}`;
  const pile = under ? `pile ${to}, on ${cardSign(under)}` : `the space at pile ${to}`;
  return [
    `${what} from ${source} to ${to === "F" ? "its foundation" : pile}.`,
    ...filled,
  ].join(" ");
}

// Each but the last has the move that was made from it.
export function positionsOf(game, rules) {
  const places = placesAsDealt(game.dealt);
  const hasReserve = places.reserve.length > 0;
  const positions = game.steps
    .split(" ")
    .filter(Boolean)
    .map((step) => {
      const position = seenIn(places, rules, hasReserve);
      const [move, ...fills] = step.split("+");
      const words = move === "turn" ? turnStock(places, rules) : makeMove(places, move, fills);
      return { ...position, move, words };
    });
  return [...positions, seenIn(places, rules, hasReserve)];
}
