// What the scripts share for working with the document.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function elementOf(id, type) {
  const found = byId(id);
  if (!(found instanceof type)) throw new Error(`the page lacks #${id}`);
  return found;
}

/**
 * Has a button copy some text. navigator.clipboard would not do, as a page from a
 * CI server on plain HTTP lacks it.
 * @param {HTMLElement} button
 * @param {() => string} text
 */
function copyOnClick(button, text) {
  button.onclick = () => {
    const area = element("textarea", "offscreen");
    area.value = text();
    document.body.append(area);
    area.select();
    button.dataset.outcome = document.execCommand("copy") ? "Copied" : "Failed";
    area.remove();
    button.focus({ preventScroll: true });
    setTimeout(() => delete button.dataset.outcome, 1500);
  };
}

/**
 * @param {string} command
 * @returns {HTMLElement} The command, with a button that copies it.
 */
function commandBox(command) {
  const button = element("button", "action", "Copy");
  copyOnClick(button, () => command);
  return element("div", "command", element("code", "", command), button);
}
