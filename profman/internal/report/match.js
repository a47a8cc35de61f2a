// What a pasted rule selects. The grammar and the wildcards are those of the
// packages rules and wildcard, and agree_test.go holds the outcome against theirs.

/**
 * @typedef {object} Rule
 * @property {string} type The descriptor or its pattern.
 * @property {boolean} forClass
 * @property {{name: string, proto: string} | null} method
 * @property {string} subject The rule without flags, annotation and inline caches.
 */

/**
 * What a search found.
 * @typedef {object} Found
 * @property {Uint8Array} mask For each row: 0, WITH_CLASS or BY_NAME.
 * @property {string} verdict For a rule: "matched", "absent", or the kind that "check" gives it.
 * @property {string} answer In sentences.
 */
const WITH_CLASS = 1, BY_NAME = 2;

/**
 * @typedef {object} RuleHits
 * @property {Uint8Array} mask
 * @property {number} classes
 * @property {number} codeless The abstract and native methods.
 * @property {number} renamed The rows that it reaches by another name than their own.
 * @property {number} passedOver The rows that fit a wildcard only by a name that a compiler made up.
 */

/**
 * @param {string} text
 * @returns {Rule | null} Null unless the text is one whole rule.
 */
function parseRule(text) {
  const line = text.split("#")[0].trim().replace(/^\{[^}]*\}|\s*->$/g, "");
  const parts = /^[HSP]*([L*?[][^;().>]*?;?)(?:->(\*|([^;()]+)(\([^()]*\)(?:[^;()+]+;|[^;()+\s]+))(?:\+.*)?))?$/.exec(line);
  if (!parts) return null;
  const [, type, member, name, proto] = parts;
  // A word such as "List*" is a search for names.
  if (!/;$|^\[|^L\*+$/.test(type) && !(/[*?]/.test(type) && (member || type.includes("/")))) return null;
  if (/\)\[*(L[^;*?]*)?$/.test(proto)) return null; // its return type is still being typed
  if (!member) return { type, forClass: true, method: null, subject: type };
  if (member === "*") return { type, forClass: true, method: { name: "**", proto: "(**)**" }, subject: `${type}->*` };
  return { type, forClass: false, method: { name, proto }, subject: `${type}->${name}${proto}` };
}

const WORD = String.raw`\w<>[\]`;

/**
 * @param {string} pattern
 * @returns {(name: string) => boolean}
 */
function wildcardTest(pattern) {
  if (!/[*?]/.test(pattern)) return name => name === pattern;
  const source = pattern.replace(/\*+|\W/g, part => part === "?" ? `[${WORD}]` :
    part === "*" ? `[${WORD}$-]*` : part[0] === "*" ? `[${WORD}$/;-]*` : `\\${part}`);
  const regexp = new RegExp(`^${source}$`);
  return name => regexp.test(name);
}

/** One rule, ready to be held against an app's names. */
class RuleMatcher {
  /**
   * @param {Code} code
   * @param {Rule} rule
   */
  constructor(code, rule) {
    this.code = code;
    this.rule = rule;
    this.exact = !/[*?]/.test(rule.subject);
    const type = wildcardTest(rule.type), name = wildcardTest(rule.method?.name ?? ""), proto = wildcardTest(rule.method?.proto ?? "");
    this.fitsClass = remembered(code.descriptors.length, id => type(code.descriptors[id]));
    this.fitsMember = remembered(code.memberName.length, id => {
      const own = code.protos[code.memberProto[id]]; // a constructor whose parameters are lost has none
      return name(code.names[code.memberName[id]]) && (own ? proto(own) : this.exact);
    });
  }

  /** @param {number} reach */
  reaches(reach) {
    return reach === EXACT_RULE ? this.exact : reach !== MADE_UP;
  }

  /**
   * @param {boolean} residual Whether to read the rule in the names of the dex files, and not of the mapping.
   * @returns {RuleHits}
   */
  select(residual) {
    const { code, rule } = this;
    const hits = { mask: new Uint8Array(code.member.length), classes: 0, codeless: 0, renamed: 0, passedOver: 0 };
    if (rule.forClass) this.selectClasses(hits, residual);
    if (!rule.method) return hits;
    if (!residual) this.markRows(hits.mask, reach => this.reaches(reach));
    const handles = code.handles(residual ? "residual" : "original");
    for (let i = 0; i < handles.class.length; i++) {
      if (!this.fitsClass(handles.class[i]) || !this.reaches(handles.reach[i]) || !this.fitsMember(handles.member[i])) continue;
      const row = handles.target[i];
      if (row < 0) {
        hits.codeless++;
      } else if (!hits.mask[row]) {
        hits.mask[row] = BY_NAME;
        hits.renamed++;
      }
    }
    if (!residual && !this.exact) this.eachFittingRow(row => hits.passedOver += Number(!hits.mask[row]));
    return hits;
  }

  /**
   * Marks the rows whose own names fit.
   * @param {Uint8Array} mask
   * @param {(reach: number) => boolean} counts
   */
  markRows(mask, counts) {
    this.eachFittingRow(row => {
      if (counts(this.code.reach[row])) mask[row] = BY_NAME;
    });
  }

  /** @param {(row: number) => void} visit */
  eachFittingRow(visit) {
    const { classes, member } = this.code;
    for (const { id, first, methods } of classes) {
      if (!this.fitsClass(id)) continue;
      for (let row = first; row < first + methods; row++) {
        if (this.fitsMember(member[row])) visit(row);
      }
    }
  }

  /**
   * @param {RuleHits} hits
   * @param {boolean} residual
   */
  selectClasses(hits, residual) {
    const { classes } = this.code, handles = this.code.handles("classes");
    const selected = new Set();
    handles.class.forEach((id, i) => {
      if ((handles.reach[i] === RESIDUAL_RULE) !== residual || !this.fitsClass(id)) return;
      selected.add(handles.target[i]);
      const node = classes[id] ?? classes[handles.target[i]];
      if (node && !this.rule.method) hits.mask.fill(WITH_CLASS, node.first, node.first + node.methods);
    });
    hits.classes = selected.size;
  }

  /**
   * Marks the method or class that has the rule's name, although the rule did not select it.
   * @param {Uint8Array} mask
   * @returns {boolean} Whether there is one.
   */
  markMadeUp(mask) {
    if (this.rule.method) {
      this.markRows(mask, reach => reach === MADE_UP);
      return mask.includes(BY_NAME);
    }
    const id = this.code.handles("classes").target.find(target => this.fitsClass(target));
    if (id === undefined) return false;
    const node = this.code.classes[id];
    if (node) mask.fill(WITH_CLASS, node.first, node.first + node.methods);
    return true;
  }

  isInlined() {
    const handles = this.code.handles("inlined");
    return handles.class.some((id, i) => this.fitsClass(id) && (this.rule.forClass || this.fitsMember(handles.member[i])));
  }
}

/**
 * @param {Code} code
 * @param {Rule} rule
 * @returns {Found}
 */
function findRule(code, rule) {
  const matcher = new RuleMatcher(code, rule), checked = checkedRule(rule);
  const mask = new Uint8Array(code.member.length);
  // What "check" found in the rule's own file comes first.
  if (!checked || checked.kind.kind === "not-shipped") {
    for (const residual of [false, true]) {
      const hits = matcher.select(residual);
      if (!hits.classes && !hits.codeless && !hits.mask.includes(BY_NAME)) continue;
      const more = checked ? ` ${explainKind(checked.kind, checked.line)}` : "";
      return { mask: hits.mask, verdict: checked?.kind.kind ?? "matched", answer: describeHits(code, rule, hits, residual) + more };
    }
  }
  const madeUp = matcher.exact && matcher.markMadeUp(mask);
  const name = rule.type[0] === "[" ? "array" : matcher.isInlined() ? "inlined" : madeUp ? "synthetic" : "";
  const kind = checked?.kind ?? ruleKinds.find(k => k.kind === name);
  if (!kind) return { mask, verdict: "absent", answer: explainAbsence(rule) };
  const here = madeUp ? ` This build has a ${rule.method ? "method" : "class"} of that name. ` +
    'The rule selects it only if every rule of its file names code of this very build, as in the output of "profman show --rules".' : "";
  return { mask, verdict: kind.kind, answer: explainKind(kind, checked?.line) + here };
}

/**
 * @param {Code} code
 * @param {Rule} rule
 * @param {RuleHits} hits
 * @param {boolean} residual
 * @returns {string}
 */
function describeHits(code, rule, { mask, classes, codeless, renamed, passedOver }, residual) {
  let methods = 0, compiled = 0;
  for (let row = 0; row < mask.length; row++) {
    if (mask[row] !== BY_NAME) continue;
    methods++;
    if (code.state[row] === COMPILED) compiled++;
  }
  return [
    residual && "This rule has the obfuscated names of this build.",
    classes && `Selects ${number(classes)} ${classes === 1 ? "class" : "classes"}, to be loaded early.`,
    !rule.method && (mask.includes(WITH_CLASS) ? "A class rule compiles no method." : "No code: it has no method with bytecode."),
    methods && `Selects ${count(methods, "method")}, of which the app's profile compiles ${number(compiled)}.`,
    renamed && !residual && `R8 merged or reshaped ${number(renamed)}, listed under another name.`,
    codeless && (methods ? `It also selects ${number(codeless)} without code.` :
      `No code: it selects only ${count(codeless, "abstract or native method")}, so there is nothing to compile.`),
    passedOver && `It does not list ${number(passedOver)} whose names a compiler made up; such code follows the method that it was made for.`,
  ].filter(Boolean).join(" ");
}

/**
 * @param {Rule} rule
 * @returns {string}
 */
function explainAbsence(rule) {
  if (data.needsMapping) return "Nothing has this name, but the app is obfuscated. Write the page again with --mapping.";
  const what = `Dead: no ${rule.method ? "method" : "class"} in this build fits the rule. It was deleted, renamed, or removed by R8 as unused.`;
  return rule.subject.includes("$") ? `${what} If a compiler made the name up, it may only have changed; "${data.checkCommand}" tells.` : what;
}
