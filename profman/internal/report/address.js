// The view, which lives in the address so that links, reloads and Back keep the place.

/**
 * @typedef {object} View
 * @property {string} query
 * @property {string} owner
 * @property {string} state
 * @property {string} sort A column, after "-" for descending.
 * @property {string} at The key of the current row.
 * @property {number} top The first row in sight.
 * @property {Set<string>} open The keys of the rows and lists that the reader opened.
 * @property {Set<string>} shut The keys of the rows that a search opened and the reader closed.
 * @property {string[]} zoom The treemap's levels.
 */

const DEFAULT_SORT = "-bytes";

class Address {
  /** @param {() => void} show Called when the browser has gone to another view. */
  constructor(show) {
    this.view = readView();
    this.timer = 0;
    /** What the newest history entry is for, if later changes may join it. */
    this.joinable = "";
    /** The address that is yet to be written, or null. @type {string | null} */
    this.pending = null;
    addEventListener("popstate", () => {
      this.pending = null;
      this.joinable = "";
      Object.assign(this.view, readView());
      show();
    });
  }

  /**
   * Records a change that Back undoes.
   * @param {string} [run] Changes in a row that give the same name, as typing does, are one step.
   */
  push(run = "") {
    if (run && run === this.joinable) return this.replace();
    this.flush();
    this.joinable = run;
    history.pushState(null, "", spellView(this.view));
  }

  /** Records a change within the current step. Browsers refuse a page that does so too often. */
  replace() {
    const PAUSE_MS = 120;
    this.pending = spellView(this.view);
    if (this.timer) return;
    this.flush();
    this.timer = setTimeout(() => {
      this.timer = 0;
      if (this.pending !== null) this.replace();
    }, PAUSE_MS);
  }

  /** Makes the next change a step of its own. */
  endRun() {
    this.joinable = "";
  }

  flush() {
    if (this.pending !== null) history.replaceState(null, "", this.pending);
    this.pending = null;
  }
}

/** @returns {View} */
function readView() {
  const fields = new URLSearchParams(location.hash.slice(1));
  /**
   * An address may come from another report, so a choice that this page lacks is dropped.
   * @param {string} id
   */
  const choice = id => [...elementOf(id, HTMLSelectElement).options].find(option => option.value === fields.get(id))?.value ?? "";
  return {
    query: fields.get("q") ?? "", owner: choice("owner"), state: choice("state"),
    sort: /^-?(name|methods|bytes|left|share)$/.exec(fields.get("sort") ?? "")?.[0] ?? DEFAULT_SORT,
    at: fields.get("at") ?? "", top: Math.max(parseInt(fields.get("top") ?? "") || 0, 0),
    open: new Set(fields.getAll("open")), shut: new Set(fields.getAll("shut")), zoom: fields.getAll("zoom"),
  };
}

/**
 * @param {View} view
 * @returns {string}
 */
function spellView({ query, owner, state, sort, at, top, open, shut, zoom }) {
  const single = { q: query, owner, state, sort: sort === DEFAULT_SORT ? "" : sort, at, top: top ? String(top) : "" };
  const fields = new URLSearchParams(Object.entries(single).filter(([, value]) => value));
  for (const [name, values] of Object.entries({ zoom, open, shut })) {
    for (const value of values) fields.append(name, value);
  }
  return `#${fields}`;
}
