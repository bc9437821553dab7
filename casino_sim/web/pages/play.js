// The page with the card table. A game is kept as its settings, deal number and moves.

import { cardSign, rankSign, withSigns } from "../report/cards.js";
import { element, money, setText, table } from "../report/dom.js";
import { gamesView } from "../report/game.js";
import { showCommand } from "../report/shell.js";
import { boardView } from "./board.js";
import { Refusal, ask, linkToTable, recall, remember } from "./server.js";

const DECKS_RECORDED = 2000; // More would not fit in a request.
const part = (id) => document.getElementById(id);
const paragraph = (text) => element("p", {}, text);

// For the next deck. A link's are kept with its place in the history, and so outlast a reload.
let changes = history.state?.changes ?? recall("changes", {});
let game = recall("game", null);
let earlier = recall("earlier", []); // The price and payout of each deck before this one.
let board = null;
let reviewing = null;
let queue = Promise.resolve();

const isPlaying = () => board && !board.ending;
const view = boardView(
  part("board"),
  (move) => inTurn(() => play(move)),
  (card) => say(card ? `Where does ${cardSign(card)} go?` : board.prompt),
);

function say(text, isMistake = false) {
  setText(part("message"), text);
  part("message").classList.toggle("mistake", isMistake);
}

function sayFailure(error) {
  if (!(error instanceof Refusal)) throw error;
  say(
    error.causes ? `A setting on the Tweak page needs mending. ${error.message}` : error.message,
    true,
  );
}

// Each request builds on the last one's answer, however quickly the player clicks or types.
function inTurn(work) {
  queue = queue.then(work).catch(sayFailure);
}

const onMessage = ({ compiling }) =>
  compiling && say("Compiling. This is done once, and takes about half a minute…");

function showTally() {
  const purse = earlier.reduce(
    (sum, [price, payout]) => sum + payout - price,
    board.payout - board.price,
  );
  const facts = {
    Base: board.base ? rankSign(board.base) : "to choose",
    Placed: board.placed,
    [board.ending ? "Paid" : "Pays"]: money(board.payout),
    Purse: (purse > 0 ? "+" : "") + money(purse),
    Pass: board.passes === "unlimited" ? board.pass : `${board.pass} of ${board.passes}`,
    Deal: board.deal,
  };
  part("tally").replaceChildren(
    ...Object.entries(facts).map(([name, value]) =>
      element("div", {}, element("dt", {}, name), element("dd", {}, value)),
    ),
  );
}

async function offerDeck() {
  part("buying").hidden = false;
  const { terms, price, how_to_play } = await ask("terms", { changes });
  setText(part("buy"), `Buy ${board ? "another" : "a deck"} for ${money(price)}`);
  setText(part("offer"), `At ${terms}`);
  part("rules").replaceChildren(...how_to_play.map(paragraph));
}

async function showReview() {
  const showUnder = (...nodes) =>
    part("review").replaceChildren(element("h2", { class: "spoken" }, "Looking back"), ...nodes);
  reviewing = new AbortController();
  showUnder(paragraph("The other players and the solver are trying this deck…"));
  try {
    const review = await ask("review", { ...game, earlier }, { signal: reviewing.signal });
    say(review.games[0].outcome);
    part("board").hidden = true;
    showUnder(
      gamesView(review.games, review.rules),
      element("p", { class: "quiet" }, review.caveat),
    );
    part("others").replaceChildren(
      element("h2", {}, "On the same deck"),
      table(review.header, review.rows, "On the same deck"),
      paragraph(review.record),
    );
  } catch (error) {
    if (error.name === "AbortError") return;
    if (!(error instanceof Refusal)) throw error;
    const retry = () => {
      part("message").focus();
      showReview();
    };
    showUnder(
      element("p", { class: "mistake", role: "alert" }, `The review failed: ${error.message}`),
      element(
        "div",
        { class: "controls" },
        element("button", { type: "button", onclick: retry }, "Try again"),
      ),
    );
  }
}

async function show(next, ownChanges) {
  board = next;
  game = { changes: ownChanges, deal: board.deal, moves: board.moves };
  remember("game", game);
  remember("earlier", earlier);
  reviewing?.abort();
  for (const id of ["tally", "board", "sharing"]) part(id).hidden = false;
  for (const id of ["review", "others"]) part(id).replaceChildren();
  part("buying").hidden = true;
  part("moves").hidden = !isPlaying();
  setText(part("terms"), `It was dealt at ${board.terms}`);
  part("rules").replaceChildren(...board.how_to_play.map(paragraph));
  showCommand(part("command"), `${board.command} ${board.deal}`);
  view.show(board);
  showTally();
  if (isPlaying()) return say(withSigns(board.refusal ?? board.prompt), Boolean(board.refusal));
  say(`The game is over. You are paid ${money(board.payout)}.`);
  part("message").focus();
  scrollTo(0, 0);
  showReview();
  await offerDeck();
}

async function play(move) {
  if (isPlaying()) await show(await ask("move", { ...game, move }, { onMessage }), game.changes);
}

async function buy() {
  if (isPlaying()) return;
  const dealt = await ask("move", { changes, deal: part("deal").value }, { onMessage });
  if (board) earlier = [...earlier, [board.price, board.payout]].slice(-DECKS_RECORDED);
  part("deal").value = "";
  await show(dealt, changes);
  if (isPlaying()) view.focus();
  scrollTo(0, 0);
}

async function hint() {
  if (!isPlaying()) return;
  say("The advantage player is thinking…");
  const { move, text } = await ask("hint", game, { onMessage });
  view.point(move);
  say(withSigns(text));
}

async function press(key) {
  const move = isPlaying() && view.press(key);
  if (move) await play(move);
  if (key === "H") await hint();
}

// A link has the Tweak page's changes, and may have a deal. It never drops a deck that is in play.
async function followLink() {
  const { deal, ...linked } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (location.hash) changes = linked;
  if (!recall("changes", null)) remember("changes", changes);
  const kept = location.hash ? { changes } : history.state;
  history.replaceState(kept, "", location.pathname + location.search);
  part("to-play").href = linkToTable(changes);
  if (deal) part("deal").value = deal;
  if (isPlaying()) return deal && say(`Deal ${deal} is ready to buy when this game is over.`);
  await offerDeck();
  if (deal) await buy();
  else if (!board) say("Buy any deck, or type the number of a deal.");
}

part("buying").addEventListener("submit", (event) => {
  event.preventDefault();
  inTurn(buy);
});
part("hint").addEventListener("click", () => inTurn(hint));
part("resign").addEventListener("click", () => inTurn(() => play("resign")));
part("share").addEventListener("click", () =>
  navigator.clipboard.writeText(linkToTable(game.changes, { deal: game.deal })).then(
    () => say("Copied a link to this deal, on the same terms."),
    () => say("The browser did not allow the link to be copied.", true),
  ),
);
// A key that is held acts once, since the turns that it would make cannot be taken back.
addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey, repeat }) => {
  if (!(target.matches("input, select") || ctrlKey || metaKey || altKey || repeat))
    inTurn(() => press(key.toUpperCase()));
});
addEventListener("hashchange", () => inTurn(followLink));

if (game) inTurn(async () => show(await ask("move", game, { onMessage }), game.changes));
inTurn(followLink);
