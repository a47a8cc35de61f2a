// The table. Only the rows in view exist in the document, so its size does not
// depend on the app's.
const table = (() => {
  const ROW_HEIGHT = 28, ROWS_IN_VIEW = 18;
  const MAX_EXTENT = 8e6; // in pixels; browsers cut off taller elements
  const grid = byId("table"), scroller = byId("scroller"), body = byId("rows"), search = byId("search");

  const OWNERS = ["own", "library", "obfuscated"];
  const SORT_KEYS = {
    name: node => node.name, methods: node => node.methods, bytes: node => node.bytes,
    left: node => node.bytes - node.compiled, share,
  };
  const STATE_FILTERS = {
    yes: m => m.state === COMPILED, no: m => m.state !== COMPILED, ran: m => m.ran, missed: m => m.missed,
  };
  let sort = { key: "bytes", sign: -1 };
  let flipped = new Set(); // opened or closed against the default
  let rows = [], opened = new Set(), first = 0, active = 0;
  let lowerNames;

  // A term is part of a class's full name, part of a method's name, or the end
  // of the one and the start of the other around a dot.
  function searchTerms() {
    const text = search.value.replace(/^\s*[HSP]*L(?=\S*[/;])/, "").replace(/\(.*/, "")
      .replace(/;?->|[/#]/g, ".").replace(/[;*]/g, "").toLowerCase();
    return text.split(/\s+/).filter(Boolean).map(term => {
      lowerNames ??= data.names.map(name => name.toLowerCase());
      const dot = term.lastIndexOf("."), tail = term.slice(dot + 1);
      const fits = lowerNames.map(name => dot < 0 ? name.includes(term) : name.startsWith(tail));
      return { term, head: term.slice(0, Math.max(dot, 0)), fits };
    });
  }

  // filter marks what the controls leave of the tree: a package or class keeps
  // its remaining children in "shown".
  function filter() {
    const terms = searchTerms(), owner = byId("owner").value, state = byId("state").value;
    const recorded = state === "ran" || state === "missed";
    let found = 0;
    for (const p of packages) {
      p.shown = owner && p.owner !== owner ? [] : p.children.filter(c => {
        const left = terms.filter(t => !(c.lower ??= fullName(c).toLowerCase()).includes(t.term));
        if (!left.every(t => c.lower.endsWith(t.head))) return false;
        c.shown = !left.length && !state ? c.children : c.children.filter(m =>
          (!state || STATE_FILTERS[state](m)) && left.every(t => t.fits[m.nameIndex]));
        c.openAtFirst = left.length > 0 || recorded;
        found += c.shown.length;
        return c.shown.length > 0;
      });
      p.openAtFirst = terms.length > 0 || recorded;
    }
    byId("found").textContent = count(found, "method");
    byId("nothing").hidden = found > 0;
    flipped = new Set();
    flatten();
    moveTo(0);
  }

  function sorted(nodes) {
    const key = SORT_KEYS[sort.key];
    return nodes.length < 2 ? nodes : nodes.slice().sort((a, b) => {
      const x = key(a), y = key(b);
      return x === y ? 0 : x < y ? -sort.sign : sort.sign;
    });
  }

  function flatten() {
    rows = [];
    opened = new Set();
    const add = node => {
      rows.push(node);
      if (node.children && node.openAtFirst !== flipped.has(node)) {
        opened.add(node);
        sorted(node.shown).forEach(add);
      }
    };
    const shown = sorted(packages.filter(p => p.shown.length));
    for (const owner of OWNERS) shown.filter(p => p.owner === owner).forEach(add);
    byId("extent").style.height = `${Math.min(rows.length * ROW_HEIGHT, MAX_EXTENT)}px`;
    scroller.style.height = `${Math.min(rows.length, ROWS_IN_VIEW) * ROW_HEIGHT}px`;
    grid.ariaRowCount = rows.length + 1;
  }

  const lastFirst = () => Math.max(rows.length - ROWS_IN_VIEW, 0);
  const scrollRange = () => scroller.scrollHeight - scroller.clientHeight;

  function moveTo(index) {
    active = Math.max(Math.min(index, rows.length - 1), 0);
    first = Math.min(Math.max(first, active - ROWS_IN_VIEW + 1), active, lastFirst());
    draw();
    scroller.scrollTop = first / (lastFirst() || 1) * scrollRange();
  }

  function draw() {
    body.replaceChildren(...rows.slice(first, first + ROWS_IN_VIEW).map((node, i) => drawRow(node, first + i)));
    if (byId("active-row")) grid.setAttribute("aria-activedescendant", "active-row");
    else grid.removeAttribute("aria-activedescendant");
  }

  function drawRow(node, index) {
    const name = element("div", "name", node.kind === "package" ? packageName(node) : node.name);
    const last = element("div", isBare(node) ? "bare" : "");
    if (node.children) {
      const fill = element("span");
      fill.style.width = `${100 * share(node)}%`;
      last.append(element("span", "percent", percent(node)), element("span", "bar", fill));
    } else {
      const flags = [..."HSP"].filter((_, bit) => node.flags >> bit & 1).join("");
      name.append(element("span", "soft", node.signature));
      last.append(element("span", node.state === COMPILED ? "compiled" : "soft", STATES[node.state]));
      if (flags) last.append(element("code", "soft", flags));
    }
    name.title = name.textContent;
    if (node.kind === "package" && node.owner === "own") name.append(element("span", "tag", "own code"));
    markRecorded(name, node);

    const left = node.bytes - node.compiled;
    const row = element("div", "row", name, element("div", "soft", node.children ? number(node.methods) : ""),
      element("div", "", size(node.bytes)), element("div", "", left ? size(left) : ""), last);
    for (const cell of row.children) cell.role = "gridcell";
    row.role = "row";
    row.ariaRowIndex = index + 2;
    row.ariaLevel = { package: 1, class: 2, method: 3 }[node.kind];
    row.ariaSelected = index === active;
    if (node.children) row.ariaExpanded = opened.has(node);
    if (index === active) row.id = "active-row";
    row.onclick = () => {
      if (getSelection().isCollapsed) toggle(index);
      grid.focus({ preventScroll: true });
    };
    return row;
  }

  // A method's mark comes first, as a long signature is cut off at its end.
  function markRecorded(name, node) {
    if (node.children) {
      if (node.classMissed) name.append(element("span", "tag missed", "class missed"));
      if (node.missed) name.append(element("span", "tag missed", `${count(node.missed, "method")} missed`));
    } else if (node.missed) {
      const weight = node.missedPercent >= 0.05 ? ` ${node.missedPercent.toFixed(1)}%` : "";
      name.prepend(element("span", "tag first missed", `missed${weight}`));
    } else if (node.ran) {
      name.prepend(element("span", "tag first", "ran"));
    }
  }

  function toggle(index) {
    if (!flipped.delete(rows[index])) flipped.add(rows[index]);
    flatten();
    moveTo(index);
  }

  const KEYS = {
    ArrowDown: () => moveTo(active + 1),
    ArrowUp: () => moveTo(active - 1),
    PageDown: () => moveTo(active + ROWS_IN_VIEW),
    PageUp: () => moveTo(active - ROWS_IN_VIEW),
    Home: () => moveTo(0),
    End: () => moveTo(rows.length),
    ArrowRight: node => opened.has(node) ? moveTo(active + 1) : toggle(active),
    ArrowLeft: node => opened.has(node) ? toggle(active) : node.parent && moveTo(rows.lastIndexOf(node.parent, active)),
    Enter: () => toggle(active),
    " ": () => toggle(active),
  };
  grid.onkeydown = event => {
    if (event.target !== grid || !KEYS[event.key] || event.altKey || !rows.length) return;
    event.preventDefault();
    KEYS[event.key](rows[active]);
    byId("active-row")?.scrollIntoView({ block: "nearest" });
  };
  scroller.onscroll = () => {
    const wanted = Math.max(Math.min(Math.round(scroller.scrollTop / (scrollRange() || 1) * lastFirst()), lastFirst()), 0);
    if (wanted === first) return;
    first = wanted;
    draw();
  };

  const sortButtons = byId("columns").querySelectorAll("button");
  function markSort() {
    for (const b of sortButtons) {
      b.parentElement.ariaSort = b.dataset.sort !== sort.key ? null : sort.sign > 0 ? "ascending" : "descending";
    }
  }
  for (const button of sortButtons) {
    button.onclick = () => {
      const key = button.dataset.sort;
      sort = { key, sign: key === sort.key ? -sort.sign : key === "name" ? 1 : -1 };
      markSort();
      flatten();
      moveTo(0);
    };
  }

  search.oninput = byId("owner").onchange = byId("state").onchange = filter;
  search.onkeydown = event => {
    if (event.key !== "ArrowDown" && event.key !== "Enter") return;
    event.preventDefault();
    grid.focus();
  };
  document.addEventListener("keydown", event => {
    if (event.key !== "/" || event.target === search || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    search.focus();
    search.select();
  });

  markSort();
  filter();
  return {
    // reveal opens a class and puts it at the top of the view.
    reveal(node) {
      search.value = byId("owner").value = byId("state").value = "";
      filter();
      flipped = new Set([node.parent, node]);
      flatten();
      const index = rows.indexOf(node);
      first = Math.max(index - 1, 0);
      moveTo(index);
      grid.focus();
    },
  };
})();
