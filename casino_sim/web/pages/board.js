// The cards in play: turning clicks, drags and keys into moves.
// A gesture moves only the cards that it picks. Whether the move is legal is not decided here.

import { boardParts, cardSign, markMove } from "../report/cards.js";
import { allowDragging } from "./dragging.js";

const DOUBLE_CLICK_MS = 350;
const HELD_BY_KEY = { R: "reserve", W: "waste" };
const NO_WAY_BACK = "No card comes back from a foundation.";

const zoneOf = (node) => node?.closest("[data-zone]")?.dataset.zone;
// Where a card may be sent: F, or a pile's number.
const placeOf = (node) => zoneOf(node)?.match(/^(F|\d)$/)?.[0];
const cardOf = (node) => node.closest("button[data-card]")?.dataset.card;

// `onMove` is given a move in casino-sim's notation, and `say` whatever the player should be told.
export function boardView(root, onMove, say) {
  let board = null;
  let chosen = []; // The cards that may lead the next move. A pile's key chooses all of its own.
  let waiting = null; // A move onto a card, held back in case that card is clicked again.
  const buttonOf = (card) => root.querySelector(`button[data-card="${card}"]`);
  const pileWith = (card) => board.piles.find((pile) => pile.includes(card)) ?? [card];
  const isLegal = (move) => board.legal.includes(move);

  // Where piles move only whole, a covered card stands for its pile.
  function leaderFor(card) {
    const pile = pileWith(card);
    return board.moves_whole_piles && card !== pile.at(-1) ? pile[0] : card;
  }

  const withThoseOnIt = (card) => pileWith(card).slice(pileWith(card).indexOf(card));

  function choose(cards) {
    chosen = cards;
    const lifted = cards.flatMap(withThoseOnIt);
    for (const button of root.querySelectorAll("[data-card]"))
      button.classList.toggle("chosen", lifted.includes(button.dataset.card));
    const what = cards.length > 1 ? "that pile" : cards[0] && cardSign(cards[0]);
    say(what ? `Where does ${what} go?` : board.prompt);
  }

  // If none is legal, the top card's move is tried, for the table to say why not.
  function moveTo(cards, place) {
    const moves = cards.map((card) => `${card}>${place}`);
    return moves.find(isLegal) ?? moves.at(-1);
  }

  // To a foundation if it can go, or else onto a pile, or else into a space.
  function moveAnywhere(cards) {
    const moves = board.legal.filter((move) => cards.includes(move.split(">")[0]));
    const isToSpace = (move) => board.piles[move.at(-1) - 1]?.length === 0;
    return moves.find((move) => !isToSpace(move)) ?? moves[0];
  }

  // These two return the move that they complete, if there is one.
  function send(cards) {
    const move = moveAnywhere(cards);
    choose([]);
    if (!move) say(`${cardSign(cards.at(-1))} has nowhere to go.`, true);
    return move;
  }

  function pick(cards, place) {
    if (cards.length && (`${cards}` === `${chosen}` || board.offer.includes(cards[0])))
      return send(cards);
    const isTarget = chosen.length && place && place !== placeOf(buttonOf(chosen[0]));
    const move = isTarget && moveTo(chosen, place);
    choose(isLegal(move) || place === "F" ? [] : cards);
    return move;
  }

  function make(move) {
    if (move) onMove(move);
  }

  function stopWaiting() {
    const move = waiting?.move;
    clearTimeout(waiting?.timer);
    waiting = null;
    return move;
  }

  allowDragging(
    root,
    (button) => withThoseOnIt(leaderFor(button.dataset.card)).map(buttonOf),
    (button, zones) => {
      const from = placeOf(button);
      const moves = zones.map(placeOf).filter((place) => place && place !== from);
      const tried = moves.map((place) => `${button.dataset.card}>${place}`);
      const isAtHome = zoneOf(zones[0]) === zoneOf(button);
      make(stopWaiting());
      choose([]);
      if (from === "F") say(NO_WAY_BACK, true);
      else if (tried.length && !isAtHome) make(tried.find(isLegal) ?? tried[0]);
      else if (!isAtHome) say("Drop a card on a pile or on the foundations.", true);
    },
  );

  // A second press on the same card may be a double click, which only its release can tell.
  addEventListener("pointerdown", ({ target, button }) => {
    if (!button && waiting && cardOf(target) === waiting.card) clearTimeout(waiting.timer);
    else make(stopWaiting());
  });

  root.addEventListener("click", ({ target, detail }) => {
    if (board.ending) return;
    const card = cardOf(target);
    const place = placeOf(target);
    if (zoneOf(target) === "stock") return make("turn");
    if (card && place === "F" && !chosen.length) return say(NO_WAY_BACK, true);
    if (card && card === waiting?.card) {
      stopWaiting();
      return make(send([leaderFor(card)]));
    }
    const isOntoCard = chosen.length && card && place !== "F" && leaderFor(card) !== chosen[0];
    const move = pick(card ? [leaderFor(card)] : [], place);
    if (!(isOntoCard && detail && isLegal(move))) return make(move);
    waiting = { move, card, timer: setTimeout(() => make(stopWaiting()), DOUBLE_CLICK_MS) };
  });

  // On a card it sends that one up, and on the bare table all that can go.
  root.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    if (board.ending || event.pointerType === "touch") return;
    const card = cardOf(event.target);
    choose([]);
    if (card || !event.target.closest(".card")) make(card ? `${card}>F` : "up");
  });

  function focusOn(card) {
    (buttonOf(card) ?? root.querySelector("button")).focus({ preventScroll: true });
  }

  return {
    show(next) {
      const focused = root.contains(document.activeElement) && document.activeElement;
      board = next;
      root.replaceChildren(...boardParts(board, !board.ending));
      root.classList.toggle("won", board.ending === "won");
      // A quick player may have chosen their next card while the last move was on its way.
      choose(chosen.filter((card) => buttonOf(card) && placeOf(buttonOf(card)) !== "F"));
      if (focused && !board.ending) focusOn(focused.dataset.card);
    },
    forget: () => board && choose([]),
    focus: () => focusOn(board.offer[0]),
    point: (hinted) => markMove(root, hinted, "hinted"),
    // Returns a move that was held back, which must be made before any key is acted on.
    release: stopWaiting,
    // A key stands for a place, and for the cards in it. Returns any move that it completes.
    press(key) {
      if (key === "T") return "turn";
      if (key === "ESCAPE") return choose([]);
      if (key in HELD_BY_KEY) return pick(board[HELD_BY_KEY[key]]?.seen.slice(-1) ?? []);
      if (key === "F") return pick([], key);
      if (board.offer[key - 1]) return pick([board.offer[key - 1]]);
      if (board.piles[key - 1]) return pick(board.piles[key - 1], key);
    },
  };
}
