"use strict";
const AT_ONCE = 200; // rows that are drawn before a button offers more
const byId = id => document.getElementById(id);
const data = id => JSON.parse(byId(id).textContent);
const folded = text => text.normalize("NFKD").replace(/\p{M}|[.'’]/gu, "").toLowerCase();
const counted = (count, one, many = one + "s") => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
const typeName = type => ({ GPE: "Country or city", UNK: "Other" })[type] ?? type[0] + type.slice(1).toLowerCase();

const [search, types, list, main] = [byId("search"), byId("type"), byId("list"), document.querySelector("main")];
const about = data("about");
const entities = data("entities").map(([id, name, type, aliases, mentions, documents]) => ({
  name, type, aliases,
  link: `#${id}`,
  block: `mentions-${id}`,
  names: [name, ...aliases].map(folded),
  facts: `${typeName(type)} · ${counted(mentions, "mention")} in ${counted(documents, "document")}`,
}));
let found = entities;
let opened;

// Strings become text nodes, and are never read as HTML.
function element(tag, children, properties = {}) {
  const made = Object.assign(document.createElement(tag), { dir: "auto" }, properties);
  made.append(...children);
  return made;
}

function drawSome(parent, items, draw, start = 0) {
  const end = Math.min(start + AT_ONCE, items.length);
  for (let i = start; i < end; i++) parent.append(...draw(items[i], items[i - 1]));
  if (end === items.length) return;
  const more = element("button", [`Show more (${(items.length - end).toLocaleString("en")} left)`]);
  more.onclick = () => {
    more.remove();
    drawSome(parent, items, draw, end);
  };
  parent.append(more);
}

function drawEntity(entity) {
  const row = element("a", [element("b", [entity.name]), element("small", [entity.facts])], { href: entity.link });
  row.onclick = () => show(entity);
  if (entity === opened) row.setAttribute("aria-current", "true");
  return [row];
}

function drawSentence([id, ...pieces], previous) {
  const sentence = element("p", pieces.map((piece, i) => (i % 2 ? element("mark", [piece]) : piece)));
  return previous?.[0] === id ? [sentence] : [element("h3", [id]), sentence];
}

function show(entity) {
  if (entity && entity === opened) return;
  opened = entity;
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  main.replaceChildren();
  if (!entity) return main.append(element("p", [entities.length ? "No name matches." : "There are no entities."]));
  list.querySelector(`[href="${entity.link}"]`)?.setAttribute("aria-current", "true");
  main.append(element("h2", [entity.name]), element("small", [entity.facts]));
  const others = entity.aliases.filter(alias => alias !== entity.name);
  if (others.length) main.append(element("small", [`Also called ${others.join(" · ")}`]));
  drawSome(main, data(entity.block), drawSentence);
  main.scrollTop = 0;
}

function filter() {
  const query = folded(search.value).trim();
  const words = query.split(/\s+/);
  const matches = entity => words.every(word => entity.names.some(name => name.includes(word)));
  found = entities.filter(entity => ["", entity.type].includes(types.value) && matches(entity));
  found.sort((a, b) => b.names.includes(query) - a.names.includes(query)); // a whole name first
  const total = counted(entities.length, "entity", "entities");
  const share = found.length < entities.length ? `${found.length.toLocaleString("en")} of ` : "";
  byId("count").textContent = `${share}${total} in ${counted(about.documents, "document")}`;
  list.replaceChildren();
  drawSome(list, found, drawEntity);
  list.scrollTop = 0;
  show(found[0]);
}

const followLink = () => show(entities.find(entity => entity.link === location.hash) ?? found[0]);

document.title = document.querySelector("h1").textContent = about.title;
for (const type of new Set(entities.map(entity => entity.type))) {
  types.append(element("option", [typeName(type)], { value: type }));
}
search.oninput = types.onchange = filter;
window.onhashchange = followLink;
filter();
followLink();
