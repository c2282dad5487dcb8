const words = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer).swap16();
const zeros = (count: number) => Array(count).fill(0);
const CORNERS = 4;

/** One outline, through four points that are all on the curve. */
const BOX = Buffer.concat([
  words(1, 0, 0, 500, 700, CORNERS - 1, 0),
  Buffer.alloc(CORNERS, 1),
  words(0, 0, 500, 0, 0, 700, 0, -700),
]);

/** Glyph 0 is empty, and 1 and 2 are the digits of those names. They are kerned. */
const TABLES = {
  cmap: words(0, 1, 3, 1, 0, 12, 4, 32, 0, 4, 4, 1, 0, 0x32, 0xffff, 0, 0x31, 0xffff, -0x30, 1, 0, 0),
  glyf: Buffer.concat([BOX, BOX]),
  head: words(1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000, ...zeros(10), 500, 700, 0, 8, 2, 0, 0),
  hhea: words(1, 0, 800, -200, 0, 600, 0, 0, 500, 1, ...zeros(7), 3),
  hmtx: words(600, 0, 600, 0, 600, 0),
  kern: words(0, 1, 0, 20, 1, 1, 6, 0, 0, 1, 2, -50),
  loca: words(0, 0, BOX.length / 2, BOX.length),
  maxp: words(1, 0, 3, CORNERS, 1, 0, 0, 2, ...zeros(8)),
  name: words(0, 1, 18, 3, 1, 0x409, 1, 2, 0, 0x42),
  post: words(3, ...zeros(15)),
};

/** A TrueType font so small that damage anywhere hits something that is read. */
export function trueTypeFont(): Buffer {
  const tables = Object.entries(TABLES);
  const padded = tables.map(([, table]) => Buffer.concat([table], Math.ceil(table.length / 4) * 4));
  const directory = tables.flatMap(([tag, table], index) => {
    const offset = 12 + 16 * tables.length + Buffer.concat(padded.slice(0, index)).length;
    return [Buffer.from(tag), words(0, 0, 0, offset, 0, table.length)];
  });
  return Buffer.concat([words(1, 0, tables.length, 128, 3, 32), ...directory, ...padded]);
}
