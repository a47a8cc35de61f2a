// The checked rules that take no effect, by kind and package, as rules.go lists them.

/** @typedef {{place: string, rule: string, now?: string}} RuleLine */
/** @typedef {{name: string, own: boolean, rules: RuleLine[]}} RulePackage */
/** @typedef {{kind: string, title: string, meaning: string, advice: string, command: string, packages: RulePackage[]}} RuleKind */

/** @type {RuleKind[]} */
const ruleKinds = data.ruleKinds;

/**
 * @param {Rule} rule
 * @returns {{kind: RuleKind, line: RuleLine} | undefined} What "check" said of the rule, if it takes no effect.
 */
function checkedRule({ type, method, subject }) {
  const part = method && method.name !== "**" ? `${type}->${method.name}(` : type;
  for (const kind of ruleKinds) {
    for (const { rules } of kind.packages) {
      const line = rules.find(({ rule }) => rule.includes(part) && parseRule(rule)?.subject === subject);
      if (line) return { kind, line };
    }
  }
  return undefined;
}

/**
 * @param {RuleKind} kind
 * @param {RuleLine} [line]
 * @returns {string}
 */
function explainKind(kind, line) {
  const why = line?.now ? `Kotlin names the method ${line.now} in this build variant.` : kind.meaning;
  return `${kind.title}${line ? ` (${line.place})` : ""}: ${why}`;
}

class RuleList {
  /**
   * @param {Address} address
   * @param {(rule: string) => void} find Puts a rule into the search.
   */
  constructor(address, find) {
    this.address = address;
    this.find = find;
  }

  draw() {
    byId("rule-kinds")?.replaceChildren(...ruleKinds.filter(kind => kind.packages.length).map(kind => this.drawKind(kind)));
  }

  /**
   * Makes a list that is filled when it is first opened, as there may be very many rules.
   * @param {string} key
   * @param {(Node | string)[]} summary
   * @param {() => Node[]} content
   * @returns {HTMLDetailsElement}
   */
  folder(key, summary, content) {
    /** @type {HTMLDetailsElement} */
    const details = element("details", "", element("summary", "", ...summary));
    const fill = () => details.open && details.childElementCount === 1 && details.append(...content());
    details.open = this.address.view.open.has(key);
    fill();
    details.ontoggle = () => {
      const { open } = this.address.view;
      if (details.open === open.has(key) || !details.isConnected) return;
      fill();
      if (!open.delete(key)) open.add(key);
      this.address.replace();
    };
    return details;
  }

  /** @param {RuleKind} kind */
  drawKind(kind) {
    /** @param {RulePackage[]} packages */
    const total = packages => packages.reduce((sum, p) => sum + p.rules.length, 0);
    const counts = `: ${count(total(kind.packages), "rule")}, ${number(total(kind.packages.filter(p => p.own)))} for own code`;
    return this.folder(`rules:${kind.kind}`, [element("b", "", kind.title), counts], () => [
      element("p", "soft", `${kind.meaning} ${kind.advice}`),
      ...kind.command ? [commandBox(kind.command)] : [],
      ...kind.packages.map(p => this.folder(`rules:${kind.kind}:${p.name}`,
        [packageName(p), element("span", "soft", ` ${number(p.rules.length)}`), p.own ? element("span", "tag", "own") : ""],
        () => this.drawLines(p.rules))),
    ]);
  }

  /**
   * @param {RuleLine[]} lines
   * @returns {HTMLElement[]}
   */
  drawLines(lines) {
    const AT_A_TIME = 500;
    const items = lines.slice(0, AT_A_TIME).map(({ place, rule, now }) => {
      const link = element("button", "link", element("code", "", rule));
      link.onclick = () => getSelection()?.isCollapsed && this.find(rule);
      return element("div", "rule-line", link, element("span", "soft small", ` ${place}${now ? `, now ${now}` : ""}`));
    });
    if (lines.length <= AT_A_TIME) return items;
    const more = element("button", "action", `Show more of the other ${number(lines.length - AT_A_TIME)}`);
    more.onclick = () => more.replaceWith(...this.drawLines(lines.slice(AT_A_TIME)));
    return [...items, more];
  }
}
