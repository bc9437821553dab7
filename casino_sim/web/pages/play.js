// The page with the card table. A game is kept as its settings, deal number and moves.

import { rankSign, withSigns } from "../report/cards.js";
import { element, money, setText, table } from "../report/dom.js";
import { showCommand } from "../report/shell.js";
import { boardView } from "./board.js";
import { reviewView } from "./review.js";
import { Refusal, ask, linkToTable, recall, remember } from "./server.js";

const DECKS_RECORDED = 2000; // More would not fit in a request.
const FINISHING_MS = 70; // Between the moves of a game that finishes by itself.
const MOVES_BY_KEY = { U: "undo", A: "up" };
const part = (id) => document.getElementById(id);
const paragraph = (text) => element("p", {}, text);

// For the next deck. A link's are kept with its place in the history, and so outlast a reload.
let changes = history.state?.changes ?? recall("changes", {});
let choice = recall("choice", { table: "main", draw: "" });
let game = recall("game", null);
// For each deck before this one: its price, and what it paid you, advantage and the playbook.
let earlier = recall("earlier", []);
let result = null; // The same for this deck, once it is over.
let board = null;
let queue = Promise.resolve();

const isPlaying = () => board && !board.ending;
const view = boardView(part("board"), (move) => inTurn(() => play(move)), say);
const review = reviewView(part("review"), part("others"), () => part("message").focus());

function say(text, isMistake = false) {
  setText(part("message"), withSigns(text));
  part("message").classList.toggle("mistake", isMistake);
}

function sayFailure(error) {
  if (!(error instanceof Refusal)) throw error;
  const isSetting = error.causes;
  say(`${isSetting ? "A setting on the Tweak page needs mending. " : ""}${error.message}`, true);
}

// Each request builds on the last one's answer, however quickly the player clicks or types.
function inTurn(work) {
  queue = queue.then(work).catch(sayFailure);
}

function onMessage({ compiling }) {
  if (compiling) say("Compiling. This is done once, and takes about half a minute…");
}

function showTally() {
  const purse = earlier.reduce(
    (sum, [price, payout]) => sum + payout - price,
    board.payout - board.price,
  );
  const facts = {
    ...(board.has_base ? { Base: board.base ? rankSign(board.base) : "to choose" } : {}),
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
  remember("choice", choice);
  const { terms, price, how_to_play, tables } = await ask("terms", { changes, ...choice });
  const option = ([value, text]) => element("option", { value }, text);
  const groups = Object.entries(tables).map(([label, own]) =>
    element("optgroup", { label }, ...own.map(option)),
  );
  part("table").replaceChildren(...groups);
  for (const [id, value] of Object.entries(choice)) part(id).value = value;
  setText(part("buy"), `Buy ${board ? "another" : "a deck"} for ${money(price)}`);
  setText(part("offer"), `At ${terms}`);
  part("rules").replaceChildren(...how_to_play.map(paragraph));
}

async function showTotal() {
  const found = await ask("total", { ...game, earlier });
  result = found.result;
  part("total").replaceChildren(element("h2", {}, "Your sitting"), ...found.total.map(paragraph));
}

async function showEnd() {
  say(`${board.ending === "won" ? "You have won! " : ""}${board.outcome}`);
  part("message").focus();
  await offerDeck();
  await showTotal();
  review.show(game);
}

async function show(next, settings) {
  board = next;
  game = { ...settings, deal: board.deal, moves: board.moves };
  remember("game", game);
  remember("earlier", earlier);
  review.clear();
  for (const id of ["tally", "board", "sharing"]) part(id).hidden = false;
  part("worths").replaceChildren();
  part("buying").hidden = true;
  part("moves").hidden = !isPlaying();
  part("undo").setAttribute("aria-disabled", !board.may_take_back);
  part("resign").classList.toggle("main", !board.may_gain);
  setText(part("terms"), `It was dealt at ${board.terms}`);
  part("rules").replaceChildren(...board.how_to_play.map(paragraph));
  showCommand(part("command"), `${board.command} ${board.deal}`);
  view.show(board);
  showTally();
  if (!isPlaying()) return showEnd();
  if (!board.sure_win.length) return;
  say("The win is certain, so the rest go up by themselves.");
  await new Promise((resolve) => setTimeout(resolve, FINISHING_MS));
  await play(board.sure_win[0]);
}

async function play(move) {
  if (!isPlaying()) return;
  if (!move.includes(">")) view.forget();
  const next = await ask("move", { ...game, move }, { onMessage });
  if (next.refusal) say(next.refusal, true);
  else await show(next, game);
}

async function buy() {
  if (isPlaying()) return;
  if (board && !result) await showTotal();
  const settings = { changes, ...choice };
  const dealt = await ask("move", { ...settings, deal: part("deal").value }, { onMessage });
  if (result) earlier = [...earlier, result].slice(-DECKS_RECORDED);
  result = null;
  part("deal").value = "";
  view.forget();
  await show(dealt, settings);
  if (isPlaying()) view.focus();
  scrollTo(0, 0);
}

async function hint() {
  if (!isPlaying()) return;
  say("Playing the moves out…");
  const { move, text, reason, header, rows, footnote } = await ask("hint", game, { onMessage });
  view.point(move);
  say(text);
  const signed = rows.map((row) => row.map(withSigns));
  part("worths").replaceChildren(
    element("h2", {}, "What the moves are worth"),
    paragraph(reason),
    table(header, signed, "What the moves are worth"),
    element("p", { class: "quiet" }, footnote),
  );
}

async function askToStop() {
  if (!isPlaying()) return;
  if (!board.may_gain) return play("resign");
  setText(part("question"), `This game is still alive. Stop now, for ${money(board.payout)}?`);
  part("stopping").returnValue = "";
  part("stopping").showModal();
}

async function press(key) {
  const move = isPlaying() && (MOVES_BY_KEY[key] ?? view.press(key));
  if (move) await play(move);
  if (key === "H") await hint();
}

// A link has the Tweak page's changes, and may have a deal. It never drops a deck that is in play.
async function followLink() {
  const asked = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const { deal, table = "main", draw = "", ...linked } = asked;
  if (location.hash) [changes, choice] = [linked, { table, draw }];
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

function share() {
  const { changes, table, draw, deal } = game;
  navigator.clipboard.writeText(linkToTable(changes, { table, draw, deal })).then(
    () => say("Copied a link to this deal, on the same terms."),
    () => say("The browser did not allow the link to be copied.", true),
  );
}

part("buying").addEventListener("submit", (event) => {
  event.preventDefault();
  inTurn(buy);
});
for (const id of Object.keys(choice))
  part(id).addEventListener("change", () => {
    choice = { ...choice, [id]: part(id).value };
    inTurn(offerDeck);
  });
part("hint").addEventListener("click", () => inTurn(hint));
for (const move of Object.values(MOVES_BY_KEY))
  part(move).addEventListener("click", () => inTurn(() => play(move)));
part("resign").addEventListener("click", () => inTurn(askToStop));
part("stopping").addEventListener("close", ({ target }) => {
  if (target.returnValue) inTurn(() => play("resign"));
});
part("share").addEventListener("click", share);
// A key that is held acts once, since the turns that it would make cannot be taken back.
addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey, repeat }) => {
  const held = view.release();
  const isUndo = (ctrlKey || metaKey) && key === "z";
  if (held) inTurn(() => play(held));
  if (target.closest("input, select, dialog") || repeat) return;
  if (isUndo || !(ctrlKey || metaKey || altKey))
    inTurn(() => press(isUndo ? "U" : key.toUpperCase()));
});
addEventListener("hashchange", () => inTurn(followLink));

if (game) inTurn(async () => show(await ask("move", game, { onMessage }), game));
inTurn(followLink);
