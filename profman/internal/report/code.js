// The app's code, as code.go lays it out. The largest apps have millions of
// methods, so those stay in columns, and get a node only when a row shows them.

/** @typedef {{bytes: number, compiled: number, methods: number, missed: number}} Figures */

/**
 * A package or a class. "shown" has the figures of what the filters leave of it:
 * the node itself if that is all, and null if nothing.
 * @typedef {Figures & {name: string, owner: string, key: string, shown: Figures | null, openAtFirst: boolean}} Branch
 */
/** @typedef {Branch & {kind: "package", parent?: undefined, children: ClassNode[], shared: boolean}} PackageNode */
/** @typedef {Branch & {kind: "class", parent: PackageNode, id: number, first: number, classMissed: boolean}} ClassNode */
/**
 * @typedef {Figures & {kind: "method", name: string, owner: string, key: string, parent: ClassNode, row: number,
 *   signature: string, state: number, flags: number, ran: boolean, missedPercent: number | undefined}} MethodNode
 */
/** @typedef {PackageNode | ClassNode | MethodNode} CodeNode */

/**
 * Names by which rules reach code. The target is a row, or -1 for no bytecode; for classes it is a class.
 * @typedef {{class: Int32Array, member: Int32Array, reach: Int32Array, target: Int32Array}} Handles
 */

// As baseline.Reach numbers them. No rule reaches a name that a compiler made up.
const MADE_UP = 0, ANY_RULE = 1, EXACT_RULE = 2, RESIDUAL_RULE = 4;

class Code {
  /** @param {Sections} sections */
  constructor(sections) {
    this.sections = sections;
    this.descriptors = sections.lines("classes");
    this.names = sections.lines("names");
    this.protos = sections.lines("protos");
    this.signatures = sections.lines("signatures");
    this.memberName = sections.numbers("member.name");
    this.memberProto = sections.numbers("member.proto");
    this.member = sections.numbers("row.member");
    this.reach = sections.numbers("row.reach");
    this.bytes = sections.numbers("row.bytes");
    this.state = sections.numbers("row.state");
    this.flags = sections.numbers("row.flags");
    /** @type {Set<number>} */
    this.ran = new Set(data.recorded?.ran);
    /** @type {Map<number, number>} Each missed row's share of the work. */
    this.missed = new Map(Object.entries(data.recorded?.missed ?? {}).map(([row, percent]) => [Number(row), Number(percent)]));
    /** @type {Map<string, Handles>} */
    this.decoded = new Map();
    /** @type {ClassNode[]} By position among the descriptors. */
    this.classes = [];
    this.packages = this.readPackages();
  }

  /** @returns {PackageNode[]} */
  readPackages() {
    /** @type {{name: string, owner: string, classes: number}[]} */
    const list = data.packages;
    const rows = this.sections.numbers("class.rows"), missedClasses = new Set(data.recorded?.missedClasses);
    let first = 0;
    return list.map(({ name, owner, classes }, at) => {
      /** @type {PackageNode} */
      const parent = {
        kind: "package", name, owner, key: `${name}~${owner}`, children: [], shown: null, openAtFirst: false,
        shared: list[at - 1]?.name === name || list[at + 1]?.name === name, ...noFigures(),
      };
      while (parent.children.length < classes) {
        const id = this.classes.length, key = this.descriptors[id];
        const { bytes, compiled, methods, missed } = this.figures(first, first + rows[id], null);
        /** @type {ClassNode} */
        const node = {
          kind: "class", name: key.slice(key.lastIndexOf("/") + 1 || 1, -1), owner, key, parent, id, first,
          classMissed: missedClasses.has(id), shown: null, openAtFirst: false, bytes, compiled, methods, missed,
        };
        first += methods;
        addFigures(parent, node);
        parent.children.push(node);
        this.classes.push(node);
      }
      return parent;
    });
  }

  /**
   * Adds up a run of rows, or those of them that a mask has.
   * @param {number} first
   * @param {number} end
   * @param {Uint8Array | null} mask
   * @returns {Figures}
   */
  figures(first, end, mask) {
    const sum = noFigures(), anyMissed = this.missed.size > 0;
    for (let row = first; row < end; row++) {
      if (mask && !mask[row]) continue;
      sum.methods++;
      sum.bytes += this.bytes[row];
      if (this.state[row] === COMPILED) sum.compiled += this.bytes[row];
      if (anyMissed && this.missed.has(row)) sum.missed++;
    }
    return sum;
  }

  /**
   * @param {ClassNode} parent
   * @param {Uint8Array | null} mask
   * @returns {MethodNode[]}
   */
  methods(parent, mask) {
    /** @type {MethodNode[]} */
    const nodes = [];
    for (let row = parent.first; row < parent.first + parent.methods; row++) {
      if (mask && !mask[row]) continue;
      const name = this.names[this.memberName[this.member[row]]], proto = this.memberProto[this.member[row]];
      nodes.push({
        kind: "method", name, owner: parent.owner, key: `${parent.key}->${name}${this.protos[proto]}`, parent, row,
        signature: this.signatures[proto], state: this.state[row], flags: this.flags[row],
        ran: this.ran.has(row), missedPercent: this.missed.get(row), ...this.figures(row, row + 1, null),
      });
    }
    return nodes;
  }

  /**
   * Decodes a table when a rule first needs it.
   * @param {"classes" | "original" | "residual" | "inlined"} table
   * @returns {Handles}
   */
  handles(table) {
    /** @param {string} name */
    const column = name => this.sections.numbers(`${table}.${name}`);
    const handles = this.decoded.get(table) ??
      { class: column("class"), member: column("member"), reach: column("reach"), target: column("target") };
    this.decoded.set(table, handles);
    return handles;
  }
}

/** @returns {Figures} */
function noFigures() {
  return { bytes: 0, compiled: 0, methods: 0, missed: 0 };
}

/**
 * @param {Figures} sum
 * @param {Figures} part
 */
function addFigures(sum, part) {
  sum.bytes += part.bytes;
  sum.compiled += part.compiled;
  sum.methods += part.methods;
  sum.missed += part.missed;
}

/**
 * Tests each number below a limit once at most.
 * @param {number} limit
 * @param {(n: number) => boolean} test
 * @returns {(n: number) => boolean}
 */
function remembered(limit, test) {
  const known = new Int8Array(limit);
  return n => (known[n] ||= test(n) ? 1 : -1) > 0;
}
