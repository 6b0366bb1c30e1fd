// A link to a name on the core's index, such as bluffstopp.html#bluffstopp.State.memory, goes on to
// the page that describes that name.
if (location.pathname.endsWith("/api/bluffstopp.html")) {
  const name = location.hash.split(".").slice(0, 2).join(".");
  const link = [...document.querySelectorAll("article a.autorefs")].find((a) => a.hash === name);
  if (link) location.replace(link.pathname + location.hash);
}
