// Commands that paste into sh, cmd.exe and PowerShell alike. Its twin, basics/shell.py, has the reasons.

const SPECIAL = String.raw`[^\p{L}\p{N}_./:=+\-]`;
const EXPANDS = "[$!]|%.*%";
const UNSHARED =
  String.raw`["\x60\u201c-\u201e\x00-\x1f]|\\(?![\p{L}\p{N}_])` +
  String.raw`|[$!]${SPECIAL}|^(?=.*(?:${EXPANDS}))(?:${SPECIAL}|.*\\)`;

function quoted(word) {
  const holds = (pattern) => new RegExp(pattern, "u").test(word);
  if (holds(UNSHARED)) return `'${word.replace(/['\u2018-\u201b]+/g, `'"$&"'`)}'`;
  if (holds(EXPANDS)) return word.replace(new RegExp(`${SPECIAL}+`, "gu"), '"$&"');
  return !word || holds(SPECIAL) ? `"${word}"` : word;
}

export const commandLine = (words) => words.map(quoted).join(" ");

// A file beside this page, in full, so that a command works from any folder.
export function pathBeside(name) {
  if (location.protocol !== "file:") return name;
  const folder = decodeURIComponent(new URL(".", location.href).pathname);
  const server = location.host ? `//${location.host}` : "";
  return server + folder.replace(/^\/(?=[A-Za-z]:)/, "") + name;
}

export const besidePage = (name) => quoted(pathBeside(name));

// Once a later run takes its place, this page moves from reports/NAME to reports/earlier/NAME-N.
const SET_ASIDE = /\/earlier\/([^/]+)-\d+\/[^/]*$/;

export const wasSetAside = () => SET_ASIDE.test(location.pathname);

export const folderOfLatestRun = () =>
  quoted(pathBeside(".").replace(SET_ASIDE, "/$1").replace(/\/\.$/, ""));

// A line breaks between options, and inside one only if that is wider than the screen.
export function showCommand(node, line) {
  const pieces = line
    .split(/ (?=--)/)
    .flatMap((text) => [
      " ",
      Object.assign(document.createElement("span"), { className: "option", textContent: text }),
    ]);
  node.replaceChildren(...(line ? pieces.slice(1) : []));
}
