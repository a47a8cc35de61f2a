// @ts-nocheck
// The treemap: a column for each owner of code, and its packages nested inside.
function makeTreemap(packages, address, table) {
  const map = byId("map");
  const GAP = 2, HEADER = 19, GROUP_HEADER = 42;
  const MIN_GROUP_WIDTH = 220; // so that a small app beside large libraries still shows
  const MIN_AREA = 220; // in square pixels; smaller tiles are drawn as one
  const CLASSES_AREA = 250000; // a library's package this large shows its classes
  const MAX_DEPTH = 3;

  // nest arranges packages, which share their first "depth" segments, as a tree
  // without levels that have one child. Labels leave out "skip" segments.
  function nest(list, depth, skip) {
    const bySegment = new Map();
    for (const p of list) {
      const segment = (p.segments ??= p.name.split("."))[depth];
      if (!bySegment.has(segment)) bySegment.set(segment, []);
      bySegment.get(segment).push(p);
    }
    return [...bySegment.values()].map(members => {
      const { segments, owner } = members[0];
      if (members.length === 1) {
        // A package with subpackages is both their frame and a tile in it.
        members[0].label = skip === segments.length ? `${segments.at(-1)}.*` : segments.slice(skip).join(".") || packageName(members[0]);
        return members[0];
      }
      let end = depth + 1;
      while (end < segments.length && members.every(p => p.segments[end] === segments[end])) end++;
      const node = branch("folder", segments.slice(0, end).join("."), owner, nest(members, end, end));
      node.label = segments.slice(skip, end).join(".");
      return node;
    });
  }

  const root = branch("root", "All code", "", data.owners.map(({ owner, label }) =>
    branch("group", label, owner, nest(packages.filter(p => p.owner === owner), 0, 0))));
  let path = [root];

  // squarify cuts a box into one for each node, as near to squares as it can.
  // The nodes are sorted, largest first.
  function squarify(nodes, { x, y, w, h }) {
    const boxes = [];
    let total = nodes.reduce((sum, node) => sum + node.bytes, 0);
    for (let start = 0; start < nodes.length;) {
      const side = Math.min(w, h), scale = w * h / total;
      let end = start, sum = 0, best = Infinity;
      for (; end < nodes.length; end++) {
        const square = ((sum + nodes[end].bytes) * scale / side) ** 2;
        const worst = Math.max(nodes[start].bytes * scale / square, square / (nodes[end].bytes * scale));
        if (worst > best) break;
        best = worst;
        sum += nodes[end].bytes;
      }
      const thickness = sum * scale / side, upright = w >= h;
      for (let along = 0; start < end; start++) {
        const length = side * nodes[start].bytes / sum;
        boxes.push(upright ? { x, y: y + along, w: thickness, h: length } : { x: x + along, y, w: length, h: thickness });
        along += length;
      }
      if (upright) { x += thickness; w -= thickness; } else { y += thickness; h -= thickness; }
      total -= sum;
    }
    return boxes;
  }

  // columns sets the owners side by side.
  function columns(groups, { w, h }) {
    const least = Math.min(MIN_GROUP_WIDTH, w / groups.length);
    const narrow = groups.filter(g => w * g.bytes / root.bytes < least);
    const scale = (w - narrow.length * least) / narrow.reduce((left, g) => left - g.bytes, root.bytes);
    let x = 0;
    return groups.map(g => {
      g.enlarged = narrow.includes(g);
      const box = { x, y: 0, w: g.enlarged ? least : g.bytes * scale, h };
      x += box.w;
      return { ...box, w: box.w - (g === groups.at(-1) ? 0 : 6) };
    });
  }

  const largestFirst = node => node.children.filter(child => child.bytes > 0).sort((a, b) => b.bytes - a.bytes);
  const rest = (node, all, keep) => ({ ...branch("rest", `${number(all.length - keep)} more`, node.owner, all.slice(keep)), keep });

  function visibleChildren(node, box) {
    const all = largestFirst(node);
    const cut = all.findIndex(child => box.w * box.h * child.bytes / node.bytes < MIN_AREA);
    // Whatever their size, some are drawn, so that zooming always gets further.
    const keep = Math.max(cut, path.at(-1) === node ? 200 : 1);
    if (cut < 0 || all.length - keep < 2) return all;
    return [...all.slice(0, keep), rest(node, all, keep)].sort((a, b) => b.bytes - a.bytes);
  }

  const colour = node => isBare(node) ? "c-bare" : node.compiled ? `c${1 + Math.min(Math.floor(4 * share(node)), 3)}` : "c0";
  const describe = node => `${fullName(node)}: ${percent(node)} of ${size(node.bytes)} compiled, ${count(node.methods, "method")}`;

  function drawChildren(trail, box) {
    const node = trail.at(-1), children = node === root ? root.children : visibleChildren(node, box);
    const boxes = (node === root ? columns : squarify)(children, box);
    children.forEach((child, i) => drawTile([...trail, child], boxes[i]));
  }

  function drawTile(trail, box) {
    const node = trail.at(-1), w = box.w - GAP, h = box.h - GAP;
    const isGroup = node.kind === "group";
    const roomy = w > 130 && h > 80 && trail.length - path.length <= MAX_DEPTH;
    const showsClasses = node.kind === "package" && (node.owner === "own" || w * h > CLASSES_AREA);
    const isFrame = isGroup || roomy && (node.kind === "folder" || showsClasses);
    const label = node.label ?? node.name;
    const tile = element("button", isGroup ? `frame group${isBare(node) ? " alarm" : ""}` : isFrame ? "frame" : colour(node));
    if (isGroup) {
      tile.append(element("span", "", label),
        element("span", "", `${percent(node)} of ${size(node.bytes)}${node.enlarged ? ", drawn larger" : " compiled"}`));
    } else if (w >= 30 && h >= 17 && (isFrame || w >= h || w > 10 + 7 * label.length || w > 90)) {
      tile.append(element("span", "", label));
      if (!isFrame && h > 33) tile.append(element("span", "", percent(node)));
    } else if (w >= 17 && h >= 30) {
      tile.classList.add("upright");
      tile.append(element("span", "", label));
      if (w > 33) tile.append(element("span", "", percent(node)));
    } else {
      tile.classList.add("bit");
    }
    Object.assign(tile.style, { left: `${box.x}px`, top: `${box.y}px`, width: `${Math.max(w, 1)}px`, height: `${Math.max(h, 1)}px` });
    tile.ariaLabel = tile.title = describe(node);
    tile.tabIndex = map.childElementCount ? -1 : 0;
    tile.node = node;
    tile.onclick = () => node.kind === "class" ? table.reveal(node) : zoom(trail);
    tile.onmouseenter = () => byId("detail").textContent = tile.title;
    tile.onfocus = () => {
      map.querySelector("[tabindex='0']").tabIndex = -1;
      tile.tabIndex = 0;
      tile.onmouseenter();
    };
    map.append(tile);
    if (isFrame) {
      const top = isGroup ? GROUP_HEADER : HEADER, edge = isGroup ? 5 : 3;
      drawChildren(trail, { x: box.x + edge, y: box.y + top, w: box.w - 2 * edge, h: box.h - top - edge });
    }
  }

  function draw() {
    map.replaceChildren();
    if (root.bytes) drawChildren(path, { x: 0, y: 0, w: map.clientWidth + GAP, h: map.clientHeight });
    byId("crumbs").replaceChildren(...path.map((node, i) => {
      const crumb = element("button", "", node.label ?? node.name);
      crumb.disabled = i === path.length - 1;
      crumb.onclick = () => zoom(path.slice(0, i + 1));
      return crumb;
    }));
  }

  const levelName = node => node.kind === "group" ? node.owner : node.kind === "rest" ? `/${node.keep}` : node.name;

  // show zooms as far as the view's levels exist.
  function show() {
    path = [root];
    for (const name of address.view.zoom) {
      const node = path.at(-1), all = largestFirst(node), keep = Number(/^\/(\d+)$/.exec(name)?.[1]);
      const child = node !== root && keep < all.length ? rest(node, all, keep) : all.find(c => c.children && levelName(c) === name);
      if (!child) break;
      path.push(child);
    }
    draw();
  }

  function zoom(trail) {
    const from = path[trail.length];
    path = trail;
    address.view.zoom = path.slice(1).map(levelName);
    address.push();
    draw();
    ([...map.children].find(tile => tile.node === from) ?? map.firstChild)?.focus();
  }

  const zoomOut = () => path.length > 1 && zoom(path.slice(0, -1));
  const next = tile => tile.nextSibling?.focus(), previous = tile => tile.previousSibling?.focus();
  const KEYS = {
    ArrowRight: next, ArrowDown: next, ArrowLeft: previous, ArrowUp: previous,
    Home: () => map.firstChild.focus(), End: () => map.lastChild.focus(), Escape: zoomOut, Backspace: zoomOut,
  };
  map.onkeydown = event => {
    if (!KEYS[event.key] || event.altKey) return;
    event.preventDefault();
    KEYS[event.key](event.target);
  };

  let width = map.clientWidth;
  new ResizeObserver(() => {
    if (width !== map.clientWidth) draw();
    width = map.clientWidth;
  }).observe(map);
  return { show };
}
