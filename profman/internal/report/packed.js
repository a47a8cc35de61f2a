// Reads what packed.go writes.

/** @typedef {{sections: Record<string, [number, number]>, bytes: string}} Packed */

/**
 * @typedef {object} Sections
 * @property {(name: string) => string[]} lines Reads a dictionary.
 * @property {(name: string) => Int32Array} numbers Reads a column.
 */

/**
 * @param {Packed} packed
 * @returns {Promise<Sections>}
 */
async function unpack(packed) {
  const text = atob(packed.bytes), deflated = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) deflated[i] = text.charCodeAt(i);
  const stream = new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate"));
  const all = new Uint8Array(await new Response(stream).arrayBuffer());
  /** @param {string} name */
  const section = name => all.subarray(...packed.sections[name]);
  return {
    lines: name => new TextDecoder("utf-8", { ignoreBOM: true }).decode(section(name)).split("\n").slice(0, -1),
    numbers: name => readColumn(section(name)),
  };
}

/**
 * @param {Uint8Array} bytes Signed varints, each the step from the number before.
 * @returns {Int32Array}
 */
function readColumn(bytes) {
  const numbers = new Int32Array(bytes.length);
  let count = 0, last = 0, step = 0, shift = 0;
  for (let i = 0; i < bytes.length; i++) {
    step |= (bytes[i] & 0x7f) << shift;
    shift += 7;
    if (bytes[i] < 0x80) {
      numbers[count++] = last += step >>> 1 ^ -(step & 1);
      step = shift = 0;
    }
  }
  return numbers.subarray(0, count);
}
