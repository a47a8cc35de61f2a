// The rules for a row, and the rule file that the ticked rows make.

const FLAGS = "HSP", ALL_METHODS = "->**(**)**";

/** Spells the rules for what the filters leave of a node. */
class RuleWriter {
  /** @param {Code} code */
  constructor(code) {
    this.code = code;
    // No wildcard matches a letter outside ASCII, so such names need rules of their own.
    this.fitsStar = wildcardTest("**");
    const fitsProto = wildcardTest("(**)**");
    this.plainMember = remembered(code.memberName.length, id =>
      this.fitsStar(code.names[code.memberName[id]]) && fitsProto(code.protos[code.memberProto[id]]));
    /** Whether a class rule selects each class. R8 removes some whose methods it keeps. */
    this.defined = new Uint8Array(code.descriptors.length);
    const handles = code.handles("classes");
    handles.class.forEach((id, i) => this.defined[id] |= Number(handles.reach[i] === ANY_RULE));
  }

  /**
   * @param {PackageNode | ClassNode} node
   * @returns {string} The pattern for its classes.
   */
  type(node) {
    return node.kind === "class" ? node.key : `L${node.name && `${node.name.replaceAll(".", "/")}/`}*;`;
  }

  /**
   * @param {ClassNode} node
   * @param {(row: number) => boolean} test
   */
  hasRow({ first, methods }, test) {
    for (let row = first; row < first + methods; row++) {
      if (test(row)) return true;
    }
    return false;
  }

  /** @param {number} row */
  fitsWildcard = row => this.code.reach[row] === ANY_RULE && this.plainMember(this.code.member[row]);

  /** @param {number} row */
  needsOwnRule = row => this.code.reach[row] !== MADE_UP && !this.fitsWildcard(row);

  /**
   * @param {CodeNode} node
   * @param {Uint8Array | null} mask
   * @returns {Generator<string>}
   */
  *rules(node, mask) {
    if (node.kind === "method") return yield FLAGS + node.key;
    const classes = node.kind === "class" ? [node] : node.children;
    /** @param {ClassNode} c */
    const inPattern = c => c === node || this.fitsStar(c.name);
    const whole = node.shown === node && !(node.kind === "package" && node.shared);
    if (whole && classes.some(c => inPattern(c) && this.defined[c.id])) yield this.type(node);
    if (whole && classes.some(c => inPattern(c) && this.hasRow(c, this.fitsWildcard))) {
      yield FLAGS + this.type(node) + ALL_METHODS;
      for (const c of classes) {
        if (!inPattern(c)) yield* this.rules(c, mask);
        else if (this.hasRow(c, this.needsOwnRule)) yield* this.code.methods(c, null).filter(m => this.needsOwnRule(m.row)).map(m => FLAGS + m.key);
      }
      return;
    }
    for (const child of node.kind === "class" ? this.code.methods(node, mask) : classes.filter(c => c.shown)) yield* this.rules(child, mask);
  }
}

/** The selection. It is kept for the tab, and not in the address, which could not hold a large one. */
class Picks {
  /**
   * @param {Code} code
   * @param {() => void} redraw Called when ticks have changed.
   */
  constructor(code, redraw) {
    this.code = code;
    this.redraw = redraw;
    this.writer = new RuleWriter(code);
    this.storageKey = `rules of ${location.pathname}`;
    /** @type {Set<string>} */
    this.rules = new Set(this.stored(storage => storage.getItem(this.storageKey))?.split("\n").filter(Boolean));
    /** What the filters leave. @type {Uint8Array | null} */
    this.mask = null;

    copyOnClick(elementOf("copy-picks", HTMLElement), () => this.file());
    elementOf("save-picks", HTMLElement).onclick = () => this.save();
    elementOf("clear-picks", HTMLElement).onclick = () => this.change(() => this.rules.clear());
    elementOf("pick-all", HTMLElement).onclick = () => this.change(() => {
      for (const p of code.packages) if (p.shown) this.add(p);
    });
    this.showCount();
  }

  /**
   * A browser may deny a page its storage, or run out of it. The selection then lasts until a reload.
   * @template T
   * @param {(storage: Storage) => T} use
   * @returns {T | undefined}
   */
  stored(use) {
    try {
      return use(sessionStorage);
    } catch {
      return undefined;
    }
  }

  /**
   * @param {CodeNode} node
   * @returns {boolean} Whether it is selected as part of a whole class or package.
   */
  comesWithParent({ parent }) {
    return !!parent && (this.rules.has(FLAGS + this.writer.type(parent) + ALL_METHODS) || this.comesWithParent(parent));
  }

  /** @param {CodeNode} node */
  has(node) {
    if (!this.rules.size) return false;
    if (this.comesWithParent(node) || node.kind !== "method" && this.rules.has(FLAGS + this.writer.type(node) + ALL_METHODS)) return true;
    for (const rule of this.writer.rules(node, this.mask)) {
      if (!this.rules.has(rule)) return false;
    }
    return true;
  }

  /** @param {CodeNode} node */
  add(node) {
    for (const rule of this.writer.rules(node, this.mask)) this.rules.add(rule);
  }

  /** @param {CodeNode} node */
  toggle(node) {
    if (this.comesWithParent(node)) return;
    this.change(() => this.has(node) ? this.remove(node) : this.add(node));
  }

  /** @param {CodeNode} node */
  remove(node) {
    for (const rule of this.writer.rules(node, this.mask)) this.rules.delete(rule);
    if (node.kind === "method") return;
    // It may have been ticked while no filter was on.
    this.rules.delete(this.writer.type(node));
    this.rules.delete(FLAGS + this.writer.type(node) + ALL_METHODS);
  }

  /** @param {() => void} edit */
  change(edit) {
    edit();
    this.stored(storage => {
      storage.removeItem(this.storageKey);
      storage.setItem(this.storageKey, [...this.rules].join("\n"));
    });
    this.showCount();
    this.redraw();
  }

  showCount() {
    elementOf("picked", HTMLElement).textContent = `${count(this.rules.size, "rule")} selected`;
    for (const id of ["copy-picks", "save-picks", "clear-picks"]) elementOf(id, HTMLButtonElement).disabled = !this.rules.size;
  }

  /** @returns {string} The rules, by class and then by method. */
  file() {
    const subjects = [...this.rules].map(rule => rule.replace(FLAGS, (flags, at) => at ? flags : "")).sort();
    return subjects.map(subject => `${subject.includes("->") ? FLAGS : ""}${subject}\n`).join("");
  }

  save() {
    const link = element("a");
    link.href = URL.createObjectURL(new Blob([this.file()], { type: "text/plain" }));
    link.download = "selected-rules.txt";
    link.click();
  }

  /**
   * Shows the rules for the current row.
   * @param {CodeNode | undefined} node
   */
  showRulesOf(node) {
    const MOST_SHOWN = 50;
    const lines = [], button = elementOf("copy-rule", HTMLButtonElement);
    for (const rule of node ? this.writer.rules(node, this.mask) : []) {
      if (lines.push(lines.length < MOST_SHOWN ? rule : "… and more, which Copy includes") > MOST_SHOWN) break;
    }
    if (node?.kind === "method" && this.code.reach[node.row] === MADE_UP) {
      lines.push("# A compiler made this name up. Select the method that the code was made for.");
    }
    elementOf("rule", HTMLElement).textContent = lines.join("\n");
    button.disabled = !node;
    if (node) copyOnClick(button, () => [...this.writer.rules(node, this.mask)].map(rule => `${rule}\n`).join(""));
  }
}
