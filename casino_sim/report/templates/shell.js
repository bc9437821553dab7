// A file beside this page, in full and quoted for the shell, so that a command works from any folder.
export function besidePage(name) {
  if (location.protocol !== "file:") return name;
  const path = decodeURIComponent(new URL(name, location.href).pathname);
  const isWindows = /^\/[A-Za-z]:/.test(path);
  if (isWindows) return `"${path.slice(1)}"`;
  return /^[\w/.-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}
