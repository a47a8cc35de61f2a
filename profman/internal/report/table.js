// @ts-nocheck
// The table. Only the rows in view exist in the document, so its size does not
// depend on the app's.
function makeTable(code, address) {
  const MAX_EXTENT = 8e6; // in pixels; browsers cut off taller elements
  const grid = byId("table"), scroller = byId("scroller"), body = byId("rows"), search = byId("search");
  const { view } = address, picks = new Picks(code, draw), searchHelp = byId("answer").textContent;

  const SORT_KEYS = {
    name: node => node.name.toLowerCase(), methods: node => shownOf(node).methods, bytes: node => shownOf(node).bytes,
    left: node => shownOf(node).bytes - shownOf(node).compiled, share: node => share(shownOf(node)),
  };
  const shownOf = node => node.shown ?? node;
  let rows = [], opened = new Set(), first = 0, active = 0;
  let mask, chosen; // the methods that the filters leave, and the node that view.at names
  let rowHeight, rowsInView; // the style sheet has them, by the page's width

  function measure() {
    const style = getComputedStyle(grid);
    rowHeight = parseInt(style.getPropertyValue("--row"));
    rowsInView = parseInt(style.getPropertyValue("--rows"));
  }

  function filter() {
    const filtered = applyFilters(code, view), { total, found } = filtered;
    picks.mask = mask = filtered.mask;
    byId("found").textContent = `${count(total.methods, "method")}, ${percent(total)} of ${size(total.bytes)} compiled`;
    const hidden = found?.verdict && (view.owner || view.state) ? " The filters apply as well." : "";
    byId("answer").textContent = found?.answer ? found.answer + hidden : searchHelp;
    byId("answer").dataset.verdict = found?.verdict ?? "";
    byId("nothing").hidden = total.methods > 0;
  }

  function sorted(nodes) {
    const key = SORT_KEYS[view.sort.replace("-", "")], sign = view.sort[0] === "-" ? -1 : 1;
    return nodes.map(node => [key(node), node]).sort(([x], [y]) => x === y ? 0 : x < y ? -sign : sign).map(([, node]) => node);
  }

  function flatten() {
    rows = [];
    opened = new Set();
    const add = node => {
      rows.push(node);
      if (node.kind !== "method" && (view.open.has(node.key) || node.openAtFirst && !view.shut.has(node.key))) {
        opened.add(node);
        sorted(node.kind === "class" ? code.methods(node, mask) : node.children.filter(c => c.shown)).forEach(add);
      }
    };
    sorted(code.packages.filter(p => p.shown)).forEach(add);
    byId("extent").style.height = `${Math.min(rows.length * rowHeight, MAX_EXTENT)}px`;
    grid.ariaRowCount = rows.length + 1;
  }

  const chosenIndex = () => view.at ? rows.findIndex(node => node.key === view.at) : -1;

  function keepOpen(node) {
    for (; node; node = node.parent) view.open.add(node.key);
  }

  // show makes the controls and the rows say what the view does.
  function show() {
    search.value = view.query;
    byId("owner").value = view.owner;
    byId("state").value = view.state;
    markSort();
    filter();
    flatten();
    chosen = rows[chosenIndex()];
    active = Math.max(chosenIndex(), 0);
    scrollTo(view.top);
  }

  // refilter follows a change of the controls. The row that the reader went to
  // stays in sight when they are cleared.
  function refilter(run) {
    Object.assign(view, { query: search.value, owner: byId("owner").value, state: byId("state").value, shut: new Set() });
    const cleared = !view.query.trim();
    if (cleared) keepOpen(chosen?.parent);
    filter();
    flatten();
    active = cleared ? Math.max(chosenIndex(), 0) : 0;
    scrollTo(active - 2);
    address.push(cleared ? "" : run);
  }

  const lastFirst = () => Math.max(rows.length - rowsInView, 0);
  const scrollRange = () => scroller.scrollHeight - scroller.clientHeight;

  function scrollTo(index) {
    view.top = first = Math.max(Math.min(index, lastFirst()), 0);
    draw();
    picks.showRulesOf(rows[active]);
    scroller.scrollTop = first / (lastFirst() || 1) * scrollRange();
  }

  function moveTo(index) {
    active = Math.max(Math.min(index, rows.length - 1), 0);
    chosen = rows[active];
    view.at = chosen.key;
    scrollTo(Math.min(Math.max(first, active - rowsInView + 1), active));
    address.endRun();
    address.replace();
  }

  function draw() {
    body.replaceChildren(...rows.slice(first, first + rowsInView).map((node, i) => drawRow(node, first + i)));
    if (byId("active-row")) grid.setAttribute("aria-activedescendant", "active-row");
    else grid.removeAttribute("aria-activedescendant");
  }

  function drawRow(node, index) {
    const shown = shownOf(node), isBranch = node.kind !== "method";
    // A package loses its start if it must be cut, since its end tells it from the others.
    const label = element("span", "label", element("bdi", "", node.kind === "package" ? packageName(node) : node.name));
    const name = element("div", "name", label);
    const last = element("div", isBranch && shown === node && isBare(node) ? "bare" : "");
    if (isBranch) {
      const fill = element("span");
      fill.style.width = `${100 * share(shown)}%`;
      last.append(element("span", "percent", percent(shown)), element("span", "bar", fill));
    } else {
      const flags = [..."HSP"].filter((_, bit) => node.flags >> bit & 1).join("");
      name.append(element("span", "signature soft", node.signature));
      last.append(element("span", node.state === COMPILED ? "compiled" : "soft", STATES[node.state]));
      if (flags) last.append(element("code", "soft", flags));
      last.title = [STATES[node.state], ...["hot", "ran at startup", "ran after startup"].filter((_, bit) => node.flags >> bit & 1)].join(", ");
    }
    name.title = name.textContent;
    if (node.kind === "package" && node.owner === "own") name.append(element("span", "tag", "own"));
    markRecorded(name, node);
    name.prepend(drawTick(node, index));

    const left = shown.bytes - shown.compiled;
    const methods = !isBranch ? "" : shown === node ? number(node.methods) : `${number(shown.methods)} of ${number(node.methods)}`;
    const row = element("div", "row", name, element("div", "soft", methods),
      element("div", "", size(shown.bytes)), element("div", "", left ? size(left) : ""), last);
    for (const cell of row.children) cell.role = "gridcell";
    row.role = "row";
    row.ariaRowIndex = index + 2;
    row.ariaLevel = { package: 1, class: 2, method: 3 }[node.kind];
    row.ariaSelected = index === active;
    if (isBranch) row.ariaExpanded = opened.has(node);
    if (index === active) row.id = "active-row";
    row.onclick = () => {
      if (getSelection().isCollapsed) toggle(index);
      grid.focus({ preventScroll: true });
    };
    return row;
  }

  function drawTick(node, index) {
    const tick = element("input");
    Object.assign(tick, {
      type: "checkbox", tabIndex: -1, ariaLabel: "Select", checked: picks.has(node), disabled: picks.comesWithParent(node),
    });
    tick.onclick = event => {
      event.stopPropagation();
      picks.toggle(node);
      moveTo(index);
      grid.focus({ preventScroll: true });
    };
    return tick;
  }

  // A method's mark comes first, as a long signature is cut off at its end.
  function markRecorded(name, node) {
    if (node.kind !== "method") {
      const { missed } = shownOf(node);
      if (node.classMissed) name.append(element("span", "tag missed", "class missed"));
      if (missed) name.append(element("span", "tag missed", `${count(missed, "method")} missed`));
    } else if (node.missed) {
      const weight = node.missedPercent >= 0.05 ? ` ${node.missedPercent.toFixed(1)}%` : "";
      name.prepend(element("span", "tag first missed", `missed${weight}`));
    } else if (node.ran) {
      name.prepend(element("span", "tag first", "ran"));
    }
  }

  function toggle(index) {
    const node = rows[index];
    if (opened.has(node)) {
      view.open.delete(node.key);
      if (node.openAtFirst) view.shut.add(node.key);
    } else if (node.kind !== "method") {
      view.shut.delete(node.key);
      keepOpen(node);
    }
    flatten();
    moveTo(index);
  }

  const KEYS = {
    ArrowDown: () => moveTo(active + 1),
    ArrowUp: () => moveTo(active - 1),
    PageDown: () => moveTo(active + rowsInView),
    PageUp: () => moveTo(active - rowsInView),
    Home: () => moveTo(0),
    End: () => moveTo(rows.length),
    ArrowRight: node => opened.has(node) ? moveTo(active + 1) : toggle(active),
    ArrowLeft: node => opened.has(node) ? toggle(active) : node.parent && moveTo(rows.lastIndexOf(node.parent, active)),
    Enter: () => toggle(active),
    " ": node => picks.toggle(node),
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
    view.top = first = wanted;
    draw();
    address.replace();
  };

  const sortButtons = byId("columns").querySelectorAll("button");
  function markSort() {
    for (const b of sortButtons) {
      b.parentElement.ariaSort = view.sort === b.dataset.sort ? "ascending" : view.sort === `-${b.dataset.sort}` ? "descending" : null;
    }
  }
  for (const button of sortButtons) {
    button.onclick = () => {
      const key = button.dataset.sort;
      const usual = key === "name" ? key : `-${key}`;
      view.sort = view.sort !== usual ? usual : key === "name" ? `-${key}` : key;
      markSort();
      flatten();
      active = 0;
      scrollTo(0);
      address.push();
    };
  }

  search.oninput = () => refilter("typing");
  search.onblur = () => address.endRun();
  byId("owner").onchange = byId("state").onchange = () => refilter();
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

  measure();
  addEventListener("resize", () => {
    const before = rowHeight;
    measure();
    if (rowHeight === before) return;
    flatten();
    scrollTo(first);
  });

  // ask starts afresh from a query, and brings the table into sight.
  function ask(query) {
    search.value = query;
    byId("owner").value = byId("state").value = "";
    refilter();
    grid.focus({ preventScroll: true });
    byId("code").scrollIntoView();
  }

  return {
    show,
    find: ask,
    // reveal opens a class and puts it at the top of the view.
    reveal(node) {
      keepOpen(chosen = node);
      view.at = node.key;
      ask("");
    },
  };
}
