// The search for names, and the filters that narrow what it finds.

/**
 * @param {Code} code
 * @param {string} query
 * @returns {Found | null} Null for an empty query.
 */
function search(code, query) {
  const text = query.trim(), rule = parseRule(text);
  if (rule) return findRule(code, rule);
  if (!text) return null;
  const mask = findNames(code, text);
  // A class list spells its rules with dots.
  const listed = !mask.some(Boolean) && /^([a-z]\w*\.)+[A-Z][\w$]*$/.test(text) && parseRule(`L${text.replaceAll(".", "/")};`);
  if (listed) return findRule(code, listed);
  return { mask, verdict: "", answer: /->|;/.test(text) ? "This is not one whole rule, so it is taken as parts of names." : "" };
}

/**
 * Makes a pattern of a word in which "*" is anything, and "." any way of joining names.
 * @param {string} word
 * @returns {string}
 */
function loosePattern(word) {
  return word.replace(/\*+|\W/g, part => part[0] === "*" ? ".*" : part === "." ? "[/$]" : `\\${part}`);
}

/**
 * A word is part of a class's full name, part of a method's name, or the end of
 * the one and the start of the other around a dot.
 * @param {Code} code
 * @param {string} word
 * @param {boolean} whole Whether it must end with the whole name of a method.
 * @returns {{inClass: RegExp | null, splits: {head: RegExp | null, fits: (name: number) => boolean}[]}}
 */
function readWord(code, word, whole) {
  const splits = [];
  for (let dot = -1; dot < word.length; dot++) {
    if (dot >= 0 && word[dot] !== ".") continue;
    const tail = new RegExp((whole || dot >= 0 ? "^" : "") + loosePattern(word.slice(dot + 1)) + (whole ? "$" : ""), "i");
    if (!code.names.some(name => tail.test(name))) continue;
    splits.push({
      head: dot > 0 ? new RegExp(`${loosePattern(word.slice(0, dot))};$`, "i") : null,
      fits: remembered(code.names.length, name => tail.test(code.names[name])),
    });
  }
  return { inClass: whole ? null : new RegExp(`(?!^)${loosePattern(word)}`, "i"), splits }; // not at the descriptor's "L"
}

/**
 * @param {Code} code
 * @param {string} text Words, and perhaps the start of a signature or the end of a stack trace's line.
 * @returns {Uint8Array} The rows that fit every word.
 */
function findNames(code, text) {
  const [, names, rest] = /^(?:at\s+|[HSP]*L(?=[a-z]\w*\/|\S*;))?([^(]*)(.*)/s.exec(text) ?? [];
  const list = names.replace(/;?->|::|[/#$]/g, ".").replaceAll(";", "").split(/\s+/).map(word => word.replace(/^\*+|\*+$/g, "")).filter(Boolean);
  const words = list.map((word, i) => readWord(code, word, rest !== "" && i === list.length - 1 && !/[*\s]$/.test(names)));
  const signature = /\.(kt|java)\b|SourceFile|Unknown Source|^\([^)]*:/.test(rest) ? "" : rest.replace(/\s/g, "");
  const start = new RegExp(`^${loosePattern(signature)}`, "i");
  const fitsProto = remembered(code.protos.length, id => start.test(code.protos[id]) || start.test(code.signatures[id].replaceAll(" ", "")));

  const mask = new Uint8Array(code.member.length);
  for (const { key, first, methods } of code.classes) {
    const left = words.filter(word => !word.inClass?.test(key)).map(word => word.splits.filter(split => split.head?.test(key) ?? true));
    if (!left.length && !signature) {
      mask.fill(WITH_CLASS, first, first + methods);
    } else if (left.every(splits => splits.length)) {
      for (let row = first; row < first + methods; row++) {
        const member = code.member[row];
        if (fitsProto(code.memberProto[member]) && fitsAll(left, code.memberName[member])) mask[row] = BY_NAME;
      }
    }
  }
  return mask;
}

/**
 * Has plain loops, as it runs for each method on each key.
 * @param {{fits: (name: number) => boolean}[][]} words
 * @param {number} name
 */
function fitsAll(words, name) {
  for (let w = 0; w < words.length; w++) {
    let at = 0;
    while (at < words[w].length && !words[w][at].fits(name)) at++;
    if (at === words[w].length) return false;
  }
  return true;
}

/**
 * @typedef {object} Filtered
 * @property {Uint8Array | null} mask The rows that are left, or null for all.
 * @property {Figures} total
 * @property {Found | null} found
 */

/**
 * Applies the view's search and filters, and sets "shown" and "openAtFirst" on each package and class.
 * @param {Code} code
 * @param {View} view
 * @returns {Filtered}
 */
function applyFilters(code, { query, owner, state }) {
  const MOST_OPENED = 1000; // more rows than this say less than their sums
  const found = search(code, query), recorded = state === "ran" || state === "missed";
  const mask = narrowByState(code, found?.mask ?? null, state), total = noFigures();
  let classes = 0;
  for (const p of code.packages) {
    const sum = noFigures(), wanted = !owner || p.owner === owner;
    for (const c of p.children) {
      const part = !wanted ? null : mask ? code.figures(c.first, c.first + c.methods, mask) : c;
      c.shown = !part?.methods ? null : part.methods === c.methods ? c : part;
      if (!c.shown) continue;
      addFigures(sum, c.shown);
      classes++;
    }
    p.shown = !sum.methods ? null : sum.methods === p.methods ? p : sum;
    addFigures(total, sum);
  }
  for (const p of code.packages) p.openAtFirst = (recorded || !!found) && classes <= MOST_OPENED;
  for (const c of code.classes) {
    c.openAtFirst = !!c.shown && total.methods <= MOST_OPENED && (recorded || !!mask?.subarray(c.first, c.first + c.methods).includes(BY_NAME));
  }
  return { mask, total, found };
}

/**
 * @param {Code} code
 * @param {Uint8Array | null} mask It is changed in place.
 * @param {string} state
 * @returns {Uint8Array | null}
 */
function narrowByState(code, mask, state) {
  /** @type {Record<string, (row: number) => boolean>} */
  const tests = {
    yes: row => code.state[row] === COMPILED, no: row => code.state[row] !== COMPILED,
    ran: row => code.ran.has(row), missed: row => code.missed.has(row),
  };
  if (!state) return mask;
  const left = mask ?? new Uint8Array(code.member.length).fill(WITH_CLASS), passes = tests[state];
  for (let row = 0; row < left.length; row++) {
    if (!passes(row)) left[row] = 0;
  }
  return left;
}
