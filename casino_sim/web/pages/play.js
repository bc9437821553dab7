// The page with the card table. A game is kept as its settings, deal number and moves.

import { element, money, setText, table } from "../report/dom.js";
import { boardView, rankSign } from "./board.js";
import { Refusal, ask, recall, remember } from "./server.js";

const DECKS_RECORDED = 2000; // More would not fit in a request.
const part = (id) => document.getElementById(id);
const view = boardView(part("board"), (move) => inTurn(() => play(move)));

let game = recall("game", null);
let earlier = recall("earlier", []); // The price and payout of each deck before this one.
let board = null;
let queue = Promise.resolve();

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

// Each request builds on the last one's answer, however quickly the player clicks.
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
    "Base rank": board.base ? rankSign(board.base) : "to choose",
    Placed: board.placed,
    [board.ending ? "Paid" : "Pays"]: money(board.payout),
    "Your purse": (purse > 0 ? "+" : "") + money(purse),
    Pass: board.passes === "unlimited" ? board.pass : `${board.pass} of ${board.passes}`,
    Deal: board.deal,
  };
  part("tally").replaceChildren(
    ...Object.entries(facts).map(([name, value]) =>
      element("div", {}, element("dt", {}, name), element("dd", {}, value)),
    ),
  );
}

async function showReview() {
  const reviewed = game;
  const heading = element("h2", {}, "Looking back");
  part("review").replaceChildren(
    heading,
    element("p", {}, "The other players and the solver are trying this deck…"),
  );
  const review = await ask("review", { ...game, earlier }, { onMessage });
  if (game !== reviewed) return;
  say(review.outcome);
  const rest = [review.hindsight, review.record].map((text) => element("p", {}, text));
  part("review").replaceChildren(
    heading,
    table(review.header, review.rows, "On the same deck"),
    ...rest,
  );
}

function show(next, changes) {
  board = next;
  game = { changes, deal: board.deal, moves: board.moves };
  remember("game", game);
  remember("earlier", earlier);
  part("game").hidden = false;
  part("hint").disabled = part("resign").disabled = Boolean(board.ending);
  setText(part("terms"), `This deck is at ${board.terms}`);
  setText(part("buy"), board.ending ? "Buy another deck" : "Stop, and buy another");
  view.show(board);
  showTally();
  part("review").replaceChildren();
  if (board.ending) {
    say(`The game is over. You are paid ${money(board.payout)}.`);
    showReview().catch(sayFailure);
  } else {
    say(
      board.refusal ??
        (board.is_last_pass ? "Move a card in this pass, or the table will stop the game." : ""),
      Boolean(board.refusal),
    );
  }
}

async function play(move) {
  if (board && !board.ending)
    show(await ask("move", { ...game, move }, { onMessage }), game.changes);
}

async function buy(deal) {
  const changes = recall("changes", {});
  const dealt = await ask("move", { changes, deal }, { onMessage });
  if (board) earlier = [...earlier, [board.price, board.payout]].slice(-DECKS_RECORDED);
  part("deal").value = "";
  show(dealt, changes);
}

async function hint() {
  if (!board || board.ending) return;
  say("The advantage player is thinking…");
  const { move, text } = await ask("hint", game, { onMessage });
  view.point(move);
  say(text);
}

// A link holds the deal after its #, which is never sent anywhere.
function takeDealFromLink() {
  const deal = new URLSearchParams(location.hash.slice(1)).get("deal");
  if (deal === null) return;
  history.replaceState(null, "", location.pathname + location.search);
  inTurn(() => buy(deal));
}

part("buying").addEventListener("submit", (event) => {
  event.preventDefault();
  inTurn(() => buy(part("deal").value));
});
part("hint").addEventListener("click", () => inTurn(hint));
part("resign").addEventListener("click", () => inTurn(() => play("resign")));
part("share").addEventListener("click", async () => {
  const elsewhere = `On another machine, enter deal ${game.deal}, or run: casino-sim play --deal ${game.deal}`;
  const copied = navigator.clipboard.writeText(
    `${location.origin}/play${location.search}#deal=${game.deal}`,
  );
  say(
    await copied.then(
      () => `Copied a link for this machine. ${elsewhere}`,
      () => elsewhere,
    ),
  );
});
addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
  if (target.matches("input") || ctrlKey || metaKey || altKey) return;
  if (key.toLowerCase() === "t") inTurn(() => play("turn"));
  if (key.toLowerCase() === "h") inTurn(hint);
});
addEventListener("hashchange", takeDealFromLink);

if (game) inTurn(async () => show(await ask("move", game, { onMessage }), game.changes));
takeDealFromLink();
