// Starts the page, once the code is unpacked.

async function start() {
  for (const code of document.querySelectorAll("#steps code")) code.replaceWith(commandBox(code.textContent));
  const code = new Code(await unpack(data.code));
  const address = new Address(show);
  const table = makeTable(code, address), treemap = makeTreemap(code.packages, address, table);
  const ruleList = new RuleList(address, table.find);
  function show() {
    ruleList.draw();
    treemap.show();
    table.show();
  }
  show();

  // On a reload and on Back, the browser scrolls to where the reader was.
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const { query, owner, state, at } = address.view;
  if (navigation?.type === "navigate" && (query || owner || state || at)) elementOf("code", HTMLElement).scrollIntoView();
}

start().catch(error => {
  elementOf("answer", HTMLElement).textContent = `This browser cannot show the code: ${error}`;
  throw error;
}).finally(() => document.body.ariaBusy = "false");
